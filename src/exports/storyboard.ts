/** An arc as a storyboard to print: a panel for each card, in sections that keep its branches apart. */
import { describeFormula, namesOf } from "../engine/logic/describe";
import { eventsIn, type Occurrence } from "../engine/logic/script";
import type { World } from "../engine/logic/world";
import type { Id } from "../engine/model/ids";
import type { Ending } from "../engine/model/play";
import type { Arc, Project } from "../engine/model/project";
import { flowOf, type Stop, type Way } from "../engine/story/flow";
import { captionOf, dialogueOf } from "../engine/writing/dialogue";
import { endingCalled } from "../engine/writing/endings";
import { asSentence } from "../engine/writing/sentences";

export interface Panel {
  /** A beat that is only a condition has none. */
  card?: Id;
  /** Its beat's number on the board. */
  beat: number;
  /** It is played only if this holds. */
  condition?: string;
  caption: string;
  lines: { name?: string; text: string; condition?: string }[];
}

/** A way between two sections. */
export interface Turn {
  from: number;
  /** Undefined where it leads out of the arc. */
  to?: number;
  choice?: string;
  condition?: string;
  /** It is taken when none of those before it is. */
  isOtherwise: boolean;
}

/** Beats that always follow one another. */
export interface Section {
  /** Its first beat's number. */
  beat: number;
  act?: string;
  /** It has one where it can be come to by a turn. */
  title?: string;
  arrivals: Turn[];
  panels: Panel[];
  departures: Turn[];
  ending?: Ending;
}

type Source = Pick<Project, "endings" | "writtenIn">;

function panelsOf({ writtenIn }: Source, world: World, { steps, when }: Stop, beat: number): Panel[] {
  const condition = when && describeFormula(world, when, []);
  const panelOf = (event: Occurrence): Panel => ({
    card: event.card,
    beat,
    condition,
    caption: asSentence(captionOf(world, event), writtenIn),
    lines: dialogueOf(world, event).map(({ name, text, when: test }) => ({
      name,
      text,
      condition: test && describeFormula(world, test, namesOf(world, event.operator, event.cast)),
    })),
  });
  const conditions = steps.flatMap(({ until }) =>
    until ? { beat, condition, caption: asSentence(`by now, ${describeFormula(world, until, [])}`), lines: [] } : [],
  );
  return [...eventsIn(steps).flatMap((event) => (event.folded ? [] : panelOf(event))), ...conditions];
}

export function storyboardOf(source: Source, world: World, id: Id, arc: Arc): Section[] {
  const { stops } = flowOf(world, id, arc);
  const turnOf = (row: number, { to, choice, when }: Way, i: number): Turn => ({
    from: row + 1,
    to: to < stops.length ? to + 1 : undefined,
    choice,
    condition: when && describeFormula(world, when, []),
    isOtherwise: i > 0 && choice === undefined && !when,
  });
  const turns = stops.flatMap(({ beat, ways }, row) => (beat.exits ? ways.map((way, i) => turnOf(row, way, i)) : []));
  const sections: Section[] = [];
  let open: Section | undefined;
  for (const [row, stop] of stops.entries()) {
    const { act, label, exits, ending } = stop.beat;
    const beat = row + 1;
    const arrivals = turns.filter(({ to }) => to === beat);
    const isBranch = arrivals.length > 0 || label !== undefined || (!open && row > 0);
    if (!open || isBranch || act !== undefined) {
      // What runs on into a branch has to say so, or a reader would take it to stop there.
      const onward = open && isBranch ? [{ from: row, to: beat, isOtherwise: false }] : [];
      open?.departures.push(...onward);
      const title = isBranch ? label || `Beat ${beat}` : undefined;
      open = { beat, act, title, arrivals: [...onward, ...arrivals], panels: [], departures: [] };
      sections.push(open);
    }
    open.panels.push(...panelsOf(source, world, stop, beat));
    open.departures.push(...turns.filter(({ from }) => from === beat));
    open.ending = ending === undefined ? undefined : endingCalled(source.endings, ending);
    if (exits ?? ending) open = undefined;
  }
  return sections;
}
