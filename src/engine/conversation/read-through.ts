/**
 * An arc played as words alone. It keeps no state: it is told where to start and what the reader has done, and plays
 * that again on the arc as it is now. So stepping back is leaving out a move, and an edit needs no more than asking again.
 */
import { captionOf, labelOf, linesSaid, playOut } from "../dialogue/said";
import { capitalise, describeFormula, describeLiteral, namesOf } from "../logic/describe";
import { holds } from "../logic/evaluate";
import { type Literal, OPEN } from "../logic/formula";
import type { Occurrence, ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import { isTally } from "../logic/tallies";
import type { ValueRange } from "../model/facts";
import type { Id, Table } from "../model/ids";
import { unmetNeed } from "../planner/validate";
import { analysisAt, stateAtBeat } from "../story/analysis";
import { defaultAmong, type Flow, isPlayed, openWays, type Way } from "../story/flow";
import { withinRange } from "../story/play-through";
import { asSentence } from "../writing/sentences";
import { type Variable, variablesOf } from "./arc-variables";

/** With no choice to stop at, it pauses after this many, since a story may go round for ever. */
const BEATS_AT_A_TIME = 100;

type Value = Literal["value"];

/** Where something is in the arc. */
export interface Place {
  beat: Id;
  card?: Id;
  line?: Id;
}

export interface Start {
  /** The arc's beginning by default. With `isAtWays`, the beat's cards are passed over. */
  place?: Place & { isAtWays?: boolean };
  /** By the keys of variables, in place of what the shortest route there leaves. */
  values?: Table<Value>;
}

/** Taking a way, changing a variable, or going on after a pause. */
export type Move = { way: Id } | { key: string; value: Value } | { goesOn: true };

export interface Entry extends Place {
  sort: "line" | "caption" | "choice" | "change" | "fault";
  name?: string;
  text: string;
  tags?: string[];
}

export interface Option {
  way: Id;
  text: string;
  isDefault: boolean;
  after?: number;
}

export interface ShownVariable {
  key: string;
  name: string;
  range?: ValueRange;
  first: Value;
  now: Value;
}

export interface ReadThrough {
  entries: Entry[];
  /** It has come to an `ending` or the arc's end, no way is open, or it waits for the reader. */
  standing: "over" | "stuck" | "choosing" | "paused";
  ending?: Id;
  options: Option[];
  variables: ShownVariable[];
  /** How many of the moves could still be made. */
  moves: number;
}

class Reader {
  readonly entries: Entry[] = [];
  readonly variables = new Map<string, Variable>();
  readonly state: State;
  standing: ReadThrough["standing"] = "paused";
  open: Way[] = [];
  private row: number;
  /** Where the telling begins, until it has been reached. What lies before it in its beat is played unseen. */
  private unseenUntil: Start["place"];

  constructor(
    private readonly flow: Flow,
    { place, values = {} }: Start,
  ) {
    const { world, arc } = flow;
    const row = arc.beats.findIndex(({ id }) => id === place?.beat);
    this.row = Math.max(0, row);
    this.unseenUntil = row < 0 ? undefined : place;
    this.state = stateAtBeat(analysisAt(world, flow, this.row), this.row).copy();
    for (const variable of variablesOf(flow)) this.variables.set(this.keyOf(variable), variable);
    for (const [key, value] of Object.entries(values)) this.set(key, value);
  }

  get beat(): Id {
    return this.flow.arc.beats.at(this.row)?.id ?? "";
  }

  get ending(): Id | undefined {
    return this.standing === "over" ? this.flow.arc.beats.at(this.row)?.ending : undefined;
  }

  private keyOf({ predicate, args }: Variable): string {
    const { tallies, entities } = this.flow.world;
    if (isTally(predicate)) return tallies.keyOf(args[0]);
    return args.length > 0 ? `${predicate.id}(${args.map((entity) => entities[entity].id).join(", ")})` : predicate.id;
  }

  /** Undefined where an edit has taken the variable away, or made it another sort. */
  private set(key: string, wanted: Value): Literal | undefined {
    const variable = this.variables.get(key);
    if (!variable || typeof this.state.valueAt(variable.predicate, variable.args) !== typeof wanted) return undefined;
    const literal = { ...variable, value: withinRange(variable.predicate, wanted) };
    const isMutual = variable.predicate.fact.symmetric === true;
    this.state.apply(isMutual ? [literal, { ...literal, args: literal.args.toReversed() }] : [literal]);
    return literal;
  }

  private tell(event: Occurrence): void {
    const { world, arc } = this.flow;
    const { operator, cast, card } = event;
    const from = this.unseenUntil;
    if (event.isSilent || from?.isAtWays) return;
    const { cards } = arc.beats[this.row];
    if (cards.findIndex(({ id }) => id === card) < cards.findIndex(({ id }) => id === from?.card)) return;
    const written = from?.card === card ? (cards.find(({ id }) => id === card)?.lines ?? []) : [];
    const passed = written.slice(
      0,
      Math.max(
        0,
        written.findIndex(({ id }) => id === from?.line),
      ),
    );
    const add = (entry: Omit<Entry, "beat">): number => this.entries.push({ beat: this.beat, card, ...entry });
    const caption = passed.length > 0 ? "" : captionOf(world, event, this.state);
    if (caption !== "") add({ sort: "caption", text: asSentence(caption, world.source.writtenIn) });
    const need = cast.includes(OPEN) ? undefined : unmetNeed(event, this.state);
    if (need) add({ sort: "fault", text: `Needs: ${describeFormula(world, need, namesOf(world, operator, cast))}` });
    for (const { id, name, text, tags } of linesSaid(world, event, this.state))
      if (!passed.some((line) => line.id === id)) add({ sort: "line", line: id, name, text, tags });
  }

  private play(steps: ScriptBeat[]): void {
    const { world } = this.flow;
    for (const { events, until } of steps) {
      for (const event of events) {
        this.tell(event);
        if (!event.cast.includes(OPEN)) playOut(world, event, this.state);
      }
      if (until && !holds(until, [], this.state))
        this.entries.push({ beat: this.beat, sort: "fault", text: `Needs: ${describeFormula(world, until, [])}` });
    }
  }

  private take(way: Way): void {
    this.play(way.steps);
    this.row = way.to;
  }

  /** From the start of the beat that it is at, or with `isAtWays` from its end, until it has to wait. */
  run(isAtWays = false): void {
    for (let beats = 0; beats < BEATS_AT_A_TIME; beats++) {
      const stop = this.flow.stops.at(this.row);
      if (stop && !(isAtWays && beats === 0) && isPlayed(stop, this.state)) this.play(stop.steps);
      this.unseenUntil = undefined;
      this.open = stop ? openWays(stop, this.state) : [];
      if (this.open.length === 0) this.standing = stop?.ways.length ? "stuck" : "over";
      else if (this.open.some(({ choice }) => choice !== undefined)) this.standing = "choosing";
      else {
        this.take(this.open[0]);
        continue;
      }
      return;
    }
    this.open = [];
    this.standing = "paused";
  }

  textOf = (way: Way): string => labelOf(this.flow.world, way, this.state) || "Say nothing";

  /** False if it can no longer be made. */
  make(move: Move): boolean {
    if ("key" in move) {
      const literal = this.set(move.key, move.value);
      if (literal)
        this.entries.push({
          beat: this.beat,
          sort: "change",
          text: capitalise(describeLiteral(this.flow.world, literal)),
        });
      if (this.standing === "choosing" || this.standing === "stuck") this.run(true);
      return true;
    }
    const way = "way" in move ? this.open.find(({ id }) => id === move.way) : undefined;
    if ("way" in move ? !way : this.standing !== "paused") return false;
    if (way) {
      this.entries.push({ beat: this.beat, sort: "choice", text: this.textOf(way), tags: way.exit?.tags });
      this.take(way);
    }
    this.run();
    return true;
  }
}

export function readThrough(flow: Flow, start: Start, moves: Move[]): ReadThrough {
  const reader = new Reader(flow, start);
  const first = reader.state.copy();
  reader.run();
  let made = 0;
  while (made < moves.length && reader.make(moves[made])) made++;
  const { entries, standing, ending, open, state } = reader;
  const options = open.map((way) => ({
    way: way.id,
    text: reader.textOf(way),
    isDefault: way === defaultAmong(open),
    after: way.exit?.after,
  }));
  const variables = [...reader.variables].map(([key, { predicate, args }]) => ({
    key,
    name: isTally(predicate) ? capitalise(flow.world.tallies.meaningOf(args[0]).replace("the number of ", "")) : key,
    range: predicate.range,
    first: first.valueAt(predicate, args),
    now: state.valueAt(predicate, args),
  }));
  return { entries, standing, ending, options, variables, moves: made };
}
