/**
 * Writes a story's arcs as passages. Where more than one arc can begin, a passage called the director does what ours does:
 * it begins those whose triggers hold, and goes on with the highest from where that had got to.
 */
import { numbersIn } from "../../engine/dialogue/numbers";
import { captionOf, labelOf } from "../../engine/dialogue/said";
import { type Playbook, priorityOf, responseTo } from "../../engine/interaction/playbook";
import { capitalise } from "../../engine/logic/describe";
import { holds } from "../../engine/logic/evaluate";
import { conjuncts } from "../../engine/logic/formula";
import { isPlayersDeed } from "../../engine/logic/player";
import { tallyChange } from "../../engine/logic/picking";
import { eventsIn } from "../../engine/logic/script";
import { withoutEscorts } from "../../engine/interaction/players-deeds";
import { lifeHelps } from "../../engine/logic/passing-time";
import { stockWord } from "../../engine/model/stock-words";
import type { Flow, Stop, Way } from "../../engine/story/flow";
import { interactionsFor } from "../../engine/story/interactions";
import { turnsAt } from "../../engine/story/reads";
import { endingCalled } from "../../engine/writing/endings";
import { captionIn, stepsOf } from "./events";
import { allOf, anyOf, type Assignment, type Expression, not, type Variable, variablesIn } from "./expressions";
import {
  assignmentsIn,
  everyStep,
  type Gamebook,
  type Passage,
  type Phrase,
  possible,
  type Route,
  waysOf,
} from "./passage";
import { Scripting } from "./scripting";
import { addWays, setBy } from "./ways";

const set = (variable: Variable, value: Expression, when: Expression = true): Assignment => ({ variable, value, when });
const is = (left: Variable, right: number): Expression => ({ op: "=", left, right });

const runsOn = ({ beat }: Stop): boolean => (beat.exits ?? beat.ending ?? beat.calls) === undefined && !beat.returns;

class Writer {
  readonly passages: Passage[] = [];
  private readonly endings = new Map<string, Passage>();
  /** For each arc, the passages at which it can be taken up, numbered from 1. */
  private readonly bookmarks = new Map<Flow, Passage[]>();
  private readonly director?: Passage;
  private readonly watched: Set<Variable>;
  private readonly openings: Passage["options"] = [];
  private readonly journeys: Passage["options"] = [];

  constructor(
    private readonly playbook: Playbook,
    private readonly scripting: Scripting,
  ) {
    const { triggered } = playbook;
    const triggers = triggered.map(({ trigger }) => scripting.condition(trigger));
    this.watched = variablesIn(triggers);
    if (triggers.length > 1 || triggers[0] !== true) this.director = this.passage("Director");
    for (const flow of triggered) this.addOpening(flow);
    for (const flow of triggered) this.addArc(flow);
    if (this.director) this.direct(this.director, triggers);
  }

  private passage(title: string): Passage {
    const passage: Passage = { title, steps: [], diverts: [], options: [], fallbacks: [] };
    this.passages.push(passage);
    return passage;
  }

  private placeIn = ({ id, arc }: Flow): Variable =>
    this.scripting.own(`place in ${id}`, `where “${arc.label}” goes on from, or 0 while it is not under way`, 0);

  private bookmark(flow: Flow, passage: Passage): number {
    return this.bookmarks.get(flow)?.push(passage) ?? 0;
  }

  private ending(id: string): Passage {
    const known = this.endings.get(id);
    if (known) return known;
    const { label, text } = endingCalled(this.playbook.endings, id);
    const passage = Object.assign(this.passage(`Ending: ${label}`), { ending: id });
    passage.steps.push({ text: [label] }, ...(text ? [{ text: [text] }] : []));
    this.endings.set(id, passage);
    return passage;
  }

  /** What the player can do to begin an arc: one interaction, or else going somewhere. */
  private addOpening({ trigger, id, arc }: Flow): void {
    const { world, settings } = this.playbook;
    const { scripting, director } = this;
    if (!director || holds(trigger, [], world.start)) return;
    const isNew = arc.repeats ? not(scripting.condition(trigger)) : not(this.hasBegun(id, arc.label));
    const add = (
      list: Passage["options"],
      title: string,
      label: Phrase,
      when: Expression,
      steps: Passage["steps"],
    ): unknown =>
      list.some((other) => other.to.title === title) ||
      list.push({
        label,
        when: allOf([isNew, when]),
        to: Object.assign(this.passage(title), { steps, diverts: [{ when: true, to: director }] }),
      });
    const [deed, ...more] = interactionsFor(world, trigger, world.start) ?? [];
    if (deed && more.length === 0) {
      const event = { ...deed, inserted: false, chosen: [] };
      const needs = allOf(deed.operator.needs.map((need) => scripting.condition(need, [...deed.cast], true)));
      const title = capitalise(captionOf(world, event));
      add(this.openings, title, captionIn(world, scripting, event), needs, stepsOf(world, scripting, event, false));
    }
    for (const part of conjuncts(trigger))
      if (part.op === "atom" && part.predicate === world.builtIn.location && part.args[0] === world.player) {
        const { predicate, args } = part;
        const effects = [{ predicate, args, value: true, each: [] }];
        const label = stockWord(settings, "go-to").replaceAll("{place}", () => world.entities[args[1]].label);
        add(this.journeys, label, [label], true, scripting.assignments(effects, []));
      }
  }

  private hasBegun = (id: string, label: string): Variable =>
    this.scripting.own(`begun ${id}`, `“${label}” has begun`, false);

  private addArc(flow: Flow): void {
    const { stops, arc } = flow;
    const choices = new Map(
      stops.flatMap(({ ways }) => ways.flatMap((way) => (way.label ? [[way.to, way] as const] : []))),
    );
    function titleOf(row: number): string {
      const chosen = labelOf(flow.world, choices.get(row) ?? {});
      return `${arc.label}: ${stops.at(row)?.beat.label || (row < stops.length ? chosen || `beat ${row + 1}` : "over")}`;
    }
    const heads = new Map<number, Passage>();
    const head = (row: number): Passage => {
      const passage = heads.get(row) ?? this.passage(titleOf(row));
      heads.set(row, passage);
      return passage;
    };
    const targets = new Set(stops.flatMap((stop) => (runsOn(stop) ? [] : stop.ways.map(({ to }) => to))));
    this.bookmarks.set(flow, [head(0)]);
    let open: Passage | undefined = head(0);
    for (const [row, stop] of stops.entries()) {
      if (row > 0 && (!open || targets.has(row) || stop.beat.act !== undefined)) {
        open?.diverts.push({ when: true, to: head(row) });
        open = head(row);
      }
      open = this.leave(flow, stop, this.play(flow, stop, open ?? head(row), titleOf(row)), head);
    }
    const last = heads.get(stops.length);
    if (open && last && open !== last) open.diverts.push({ when: true, to: last });
    const end = last ?? open;
    if (end && this.director) {
      end.steps.push(set(this.placeIn(flow), 0));
      end.diverts.push({ when: true, to: this.director });
    }
  }

  /** Answers with the passage that it goes on in. */
  private play(flow: Flow, { beat, steps, when }: Stop, start: Passage, title: string): Passage {
    const { world, settings } = this.playbook;
    const { director } = this;
    const shown = new Set(eventsIn(withoutEscorts(world, steps)));
    const guard = when && steps.length > 0 ? this.scripting.condition(when) : true;
    let passage = start;
    const visits = flow.counts.visited.get(beat.id);
    let stirs = false;
    if (visits) start.steps.push(...this.scripting.assignments([tallyChange(visits, "+=", 1)], []));
    if (guard !== true) start.diverts.push({ when: guard, to: (passage = this.passage(title)) });
    for (const event of eventsIn(steps)) {
      const isAsked = shown.has(event) && isPlayersDeed(world, event);
      if (isAsked) {
        const asking = passage;
        const ending = responseTo(world, flow, beat.id)?.ending;
        asking.options.push({
          label: captionIn(world, this.scripting, event),
          when: true,
          to: (passage = this.passage(title)),
        });
        if (ending !== undefined)
          asking.options.push({ label: [stockWord(settings, "do-nothing")], when: true, to: this.ending(ending) });
      }
      const own = stepsOf(world, this.scripting, event, shown.has(event) && !isAsked);
      passage.steps.push(...own);
      stirs ||= everyStep(own).some((step) => "variable" in step && this.watched.has(step.variable));
    }
    if (guard === true && !(stirs && director)) return passage;
    const after = this.passage(`${title}, after`);
    if (stirs && director) passage.steps.push(set(this.placeIn(flow), this.bookmark(flow, after)));
    passage.diverts.push({ when: true, to: (stirs && director) || after });
    if (guard !== true) start.diverts.push({ when: true, to: after });
    return after;
  }

  /** A way that sets what an arc's trigger reads goes by way of the director. */
  private routeOf(flow: Flow, way: Way, to: Passage): Route {
    const sets = setBy(flow, this.scripting, way);
    if (!this.director || !sets.some(({ variable }) => this.watched.has(variable))) return { sets, to };
    return { sets: [...sets, set(this.placeIn(flow), this.bookmark(flow, to))], to: this.director };
  }

  /** Answers with the passage again if it runs on into the next beat. */
  private leave(flow: Flow, stop: Stop, from: Passage, head: (row: number) => Passage): Passage | undefined {
    const { beat, ways } = stop;
    if (beat.ending !== undefined) return void from.diverts.push({ when: true, to: this.ending(beat.ending) });
    if (runsOn(stop)) return from;
    let passage = from;
    const isOpenToMore = this.openings.length > 0 && ways.some(({ choice }) => choice !== undefined);
    if (isOpenToMore) {
      from.diverts.push({ when: true, to: (passage = this.passage(`${from.title}, the choice`)) });
      passage.steps.push(set(this.placeIn(flow), this.bookmark(flow, passage)));
    }
    addWays(passage, flow, this.scripting, ways, {
      routeOf: (way) => this.routeOf(flow, way, head(way.to)),
      isAlone: !isOpenToMore,
    });
    if (isOpenToMore) passage.options.push(...this.openings);
    return undefined;
  }

  private direct(director: Passage, triggers: Expression[]): void {
    const { triggered } = this.playbook;
    const turn = (flow: Flow): Variable =>
      this.scripting.own(`turn of ${flow.id}`, `how many arcs had begun when “${flow.arc.label}” did`, 0);
    const rivalsOf = (flow: Flow): Flow[] =>
      triggered.filter((other) => other !== flow && priorityOf(other) === priorityOf(flow));
    for (const [i, flow] of triggered.entries()) {
      const begun = this.hasBegun(flow.id, flow.arc.label);
      const place = this.placeIn(flow);
      const begins = allOf([triggers[i], not(begun), ...(flow.arc.repeats ? [is(place, 0)] : [])]);
      if (flow.arc.repeats) director.steps.push(set(begun, false, not(triggers[i])));
      if (rivalsOf(flow).length > 0) {
        const count = this.scripting.own("arcs begun", "how many arcs have begun", 0);
        director.steps.push(set(count, { op: "+", left: count, right: 1 }, begins), set(turn(flow), count, begins));
      }
      director.steps.push(
        set(place, 1, begins),
        set(begun, true, allOf([triggers[i], flow.arc.repeats ? is(place, 1) : true])),
      );
      // Of two that are as high, the one that began first goes on.
      const isFirst = allOf(
        rivalsOf(flow).map((other) =>
          anyOf([is(this.placeIn(other), 0), { op: "<", left: turn(flow), right: turn(other) }]),
        ),
      );
      const resume = this.passage(`${flow.arc.label}: go on`);
      resume.diverts.push(...(this.bookmarks.get(flow) ?? []).map((to, n) => ({ when: is(place, n + 1), to })));
      director.diverts.push({ when: allOf([not(is(place, 0)), isFirst]), to: resume });
    }
    director.options.push(...this.openings, ...this.journeys);
  }
}

function notesOn({ world, triggered, flows }: Playbook, scripting: Scripting): string[] {
  const responses = [...flows.values()].flatMap(({ arc }) => arc.responses ?? []);
  const isKept = ({ interaction, ending }: (typeof responses)[number]): boolean =>
    interaction === undefined && ending !== undefined;
  const notes = {
    "The scene, staging and timing are left out, and events in one beat are told one after another.": true,
    "No time passes, so no fact runs out and no routine changes one. An arc or a way that waits for that never comes.":
      [...flows.values()].some((flow) => [flow.trigger, ...turnsAt(flow)].some((turn) => lifeHelps(world, turn))),
    "Only the interactions that begin an arc are offered, as choices. Nothing is repaired, so a condition reads the facts as the cards leave them.":
      world.interactions.size > 0,
    "The author's responses are left out, but for an ending that follows from doing nothing.": !responses.every(isKept),
    "Arcs that would run side by side take turns, and one interrupts another only between beats.": triggered.length > 1,
    "A condition on whether there is a way somewhere always holds.": scripting.hasAssumedRoutes,
    "A line that draws on the grammar has the one wording that the board shows.": Object.values(
      world.source.events,
    ).some(({ lines }) => lines?.some(({ text }) => /#[^\s#{}]+#/.test(text))),
  };
  return Object.entries(notes).flatMap(([note, applies]) => (applies ? note : []));
}

export function gamebookOf(playbook: Playbook): Gamebook {
  const scripting = new Scripting(playbook.world);
  let passages: Passage[] = [];
  let known: number = -1;
  // A later condition may read what an earlier event sets, so it is written again until no variable is new.
  while (known < scripting.variables.size) {
    known = scripting.variables.size;
    ({ passages } = new Writer(playbook, scripting));
  }
  scripting.keepOnly(new Set(passages.flatMap(assignmentsIn).map(({ variable }) => variable)));
  ({ passages } = new Writer(playbook, scripting));
  for (const passage of passages) {
    passage.diverts = possible(passage.diverts);
    const isLeft = passage.diverts.at(-1)?.when === true;
    passage.options = isLeft ? [] : passage.options.filter(({ when }) => when !== false);
    passage.fallbacks = isLeft ? [] : possible(passage.fallbacks);
    passage.steps = passage.steps.filter((step) => !("when" in step) || step.when !== false);
  }
  const reached = new Set([passages[0]]);
  for (const passage of reached) for (const { to } of waysOf(passage)) reached.add(to);
  return {
    title: playbook.name,
    variables: [...scripting.variables.values()],
    passages: passages.filter((passage) => reached.has(passage)),
    language: numbersIn(playbook.world.source.writtenIn).tag,
    notes: notesOn(playbook, scripting),
  };
}
