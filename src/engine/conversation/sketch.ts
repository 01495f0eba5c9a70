/**
 * Groups a text's statements into cards, beats and ways, which have no ids yet. A beat takes all that it can: a label,
 * then cards, then where the story goes. But what was in two beats before the edit stays in two.
 */
import { isConditional } from "../model/steering";
import { beginsCard, beginsWay, type Part } from "./statement";

export interface CardSketch {
  heading?: Part;
  lines: Part[];
  effects: Part[];
}

export interface WaySketch {
  /** Absent where the text only implies the way. */
  part?: Part;
  /** The rows of effects with which its body begins. */
  effects: Part[];
  /** A beat, or the jump that names one. */
  to?: BeatSketch | Part;
}

export interface BeatSketch {
  indent?: number;
  act?: Part;
  label?: Part;
  cards: CardSketch[];
  until?: Part;
  /** A call, a return or an end. */
  end?: Part;
  ways?: WaySketch[];
  /** A beat that calls can have no way, so one of its own takes the story on from there. */
  afterCall?: BeatSketch;
  /** All that is written in it. Nothing, in the beat that ends an arc whose last options run off the text. */
  parts: Part[];
}

/** What leads to whichever beat comes next. */
type LooseEnd = WaySketch | BeatSketch;

/** The order of things within a beat. */
const STAGES = ["act", "label", "cards", "until", "steering"] as const;
type Stage = (typeof STAGES)[number];

export const partsOfCard = ({ heading, lines, effects }: CardSketch): Part[] => [
  ...(heading ? [heading] : []),
  ...lines,
  ...effects,
];

function wereApart(beat: BeatSketch, parts: Part[]): boolean {
  const own = new Set(beat.parts.flatMap(({ origin }) => origin?.beat.id ?? []));
  const theirs = parts.flatMap(({ origin }) => origin?.beat.id ?? []);
  return own.size > 0 && theirs.length > 0 && !theirs.some((id) => own.has(id));
}

/** A heading with what is under it, or else a run of lines and then of effects. */
function cardAt(parts: Part[], at: number): { card: CardSketch; length: number } {
  const of = (all: Part[], sort: string): Part[] => all.filter(({ statement }) => statement.sort === sort);
  const first = parts[at];
  if (beginsCard(first.statement))
    return {
      card: { heading: first, lines: of(first.children, "line"), effects: of(first.children, "effect") },
      length: 1,
    };
  const continues = ({ statement: { sort, joins }, followsBlank }: Part, previous: Part): boolean =>
    !followsBlank && !joins && (sort === "effect" || (sort === "line" && previous.statement.sort === "line"));
  let end = at + 1;
  while (end < parts.length && continues(parts[end], parts[end - 1])) end++;
  const run = parts.slice(at, end);
  return { card: { lines: of(run, "line"), effects: of(run, "effect") }, length: run.length };
}

/** The options, the storylets, or the [if] and its [else]s, that begin at `at`. */
function groupAt(parts: Part[], at: number): Part[] {
  const { sort } = parts[at].statement;
  const belongs = ({ statement }: Part): boolean =>
    statement.sort === sort && (sort !== "branch" || statement.isElse === true);
  let end = at + 1;
  while (end < parts.length && belongs(parts[end])) end++;
  return parts.slice(at, end);
}

class Sketcher {
  readonly beats: BeatSketch[] = [];
  loose: LooseEnd[] = [];
  /** The beat that may still take more, and how far it has got. */
  private open?: { beat: BeatSketch; stage: Stage };

  constructor(private readonly faults: Map<number, string>) {}

  begin(indent: number | undefined): BeatSketch {
    const beat: BeatSketch = { indent, cards: [], parts: [] };
    for (const end of this.loose) {
      if (!("cards" in end)) end.to = beat;
      else if (end === this.beats.at(-1)) continue;
      else if (!end.end) end.ways = [{ effects: [], to: beat }];
      else end.afterCall = { indent: end.indent, cards: [], parts: [], ways: [{ effects: [], to: beat }] };
    }
    this.beats.push(beat);
    this.loose = [beat];
    return beat;
  }

  private beatFor(stage: Stage, parts: Part[], indent: number | undefined): BeatSketch {
    const { open } = this;
    const isLater = open !== undefined && STAGES.indexOf(stage) > STAGES.indexOf(open.stage);
    const fits =
      open?.stage === "cards" && stage !== "steering"
        ? parts[0].statement.joins === true
        : isLater && !wereApart(open.beat, parts);
    const beat = open && fits ? open.beat : this.begin(indent);
    for (const part of parts) beat.parts.push(part);
    this.open = stage === "steering" ? undefined : { beat, stage };
    return beat;
  }

  /** Leaves the loose ends of its body. */
  private way(part: Part, depth: number): WaySketch {
    const isOwnEffect = ({ statement, origin, notes }: Part): boolean =>
      statement.sort === "effect" && !origin?.card && notes.length === 0;
    const firstOther = part.children.findIndex((child) => !isOwnEffect(child));
    const effects = firstOther < 0 ? part.children : part.children.slice(0, firstOther);
    const body = part.children.slice(effects.length);
    const way: WaySketch = { part, effects };
    const [only] = body;
    const isJump = body.length === 1 && only.statement.sort === "jump" && only.notes.length === 0;
    const isDirect =
      isJump && (only.row === part.row || !only.origin?.exit) && !only.statement.effects && !only.statement.tags;
    this.loose = isDirect ? [] : [way];
    if (isDirect) way.to = only;
    else this.block(body, depth + 1);
    return way;
  }

  private fork(beat: BeatSketch, group: Part[], depth: number): void {
    const { statement: first, row } = group[0];
    if (first.isElse) this.faults.set(row, "This [else] follows no [if].");
    const loose: LooseEnd[] = [];
    beat.ways = group.map((part) => {
      const way = this.way(part, depth);
      for (const end of this.loose) loose.push(end);
      return way;
    });
    const otherwise: WaySketch[] =
      first.sort === "branch" && isConditional(group[group.length - 1].statement) ? [{ effects: [] }] : [];
    beat.ways.push(...otherwise);
    this.loose = [...loose, ...otherwise];
  }

  block(parts: Part[], depth: number): void {
    let followsFork = false;
    for (let at = 0; at < parts.length;) {
      const part = parts[at];
      const { sort } = part.statement;
      const indent = depth > 0 || followsFork ? depth : undefined;
      let length = 1;
      if (sort === "break") this.open = undefined;
      else if (sort === "act" || sort === "label" || sort === "until") this.beatFor(sort, [part], indent)[sort] = part;
      else if (beginsWay(part.statement)) {
        const group = groupAt(parts, at);
        this.fork(this.beatFor("steering", group, indent), group, depth);
        length = group.length;
      } else if (sort === "jump" || sort === "call" || sort === "return" || sort === "end") {
        const beat = this.beatFor("steering", [part], indent);
        if (sort === "jump") beat.ways = [{ part, effects: [], to: part }];
        else beat.end = part;
        if (sort !== "call") this.loose = [];
      } else {
        const found = cardAt(parts, at);
        this.beatFor("cards", partsOfCard(found.card), indent).cards.push(found.card);
        length = found.length;
      }
      if (sort !== "break") followsFork = beginsWay(part.statement);
      at += length;
    }
    this.open = undefined;
  }
}

export function sketchOf(top: Part[], faults: Map<number, string>): BeatSketch[] {
  const sketcher = new Sketcher(faults);
  sketcher.block(top, 0);
  if (sketcher.loose.some((end) => end !== sketcher.beats.at(-1))) sketcher.begin(undefined).ways = [];
  return sketcher.beats.flatMap((beat) => (beat.afterCall ? [beat, beat.afterCall] : [beat]));
}
