/**
 * Reads the ways on from an arc's beats. Once-only options, storylets, calls and returns all come to plain ways, each with
 * a condition and effects, so nothing that plays, analyses or exports an arc needs to know of them.
 */
import { hasVariation } from "../dialogue/braces";
import { readCounted } from "../dialogue/read-lines";
import type { Counted } from "../dialogue/words";
import { withinBounds } from "../logic/bounds";
import { type Effect, type Formula, TRUE } from "../logic/formula";
import { picking, type Tally, tallyChange, tallyIs } from "../logic/picking";
import { readEffects } from "../logic/resolve";
import { allOf, not } from "../logic/simplify";
import { isPlanners } from "../model/arcs";
import type { Id } from "../model/ids";
import { hashOf } from "../model/new-ids";
import type { Exit } from "../model/play";
import { InputError } from "../model/problem";
import type { Beat } from "../model/project";
import { CalledParts } from "./called-parts";
import type { Counts } from "./counts";

/** `to` is a row, or the number of rows for the arc's end. */
export interface BareWay {
  /** Its own among its beat's. */
  id: Id;
  from: number;
  to: number;
  /** Absent from a way that goes without saying, as to the next beat. */
  exit?: Exit;
  /** As it is written, with its braces. `labelOf` gives what the player reads. */
  choice?: string;
  label?: Counted;
  /** Of a once-only way: 1 after it has been taken. */
  taken?: Tally;
  /** Its written condition, and that what it sets stays within range. */
  own?: Formula;
  /** It is closed unless this holds. */
  when?: Formula;
  effects: Effect[];
}

/** Runs `read`, and turns a fault into a problem at that field of that beat. */
export type Attempt = <T>(row: number, field: string, read: () => T) => T | undefined;

const MOST_SITES = 1e9;

export class WayReader {
  private readonly rows: Map<Id, number>;

  constructor(
    private readonly beats: Beat[],
    private readonly counts: Counts,
    private readonly attempt: Attempt,
  ) {
    this.rows = new Map(beats.map((beat, row) => [beat.id, row]));
  }

  condition(row: number, field: string, text = ""): Formula | undefined {
    return text.trim() === "" ? undefined : this.attempt(row, field, () => this.counts.condition(text));
  }

  private rowOf(from: number, field: string, id: Id): number | undefined {
    return this.attempt(from, field, () => {
      if (!this.rows.has(id)) throw new InputError(`There is no beat called "${id}" in this arc.`);
      return this.rows.get(id);
    });
  }

  /** A variation in it moves on each time that it is chosen. */
  private label(id: string, choice: string): Counted {
    const { counts } = this;
    return readCounted(choice, id, {
      scope: counts.scope(),
      tally: (...names) => counts.tally(...names),
      varies: hasVariation,
    });
  }

  private written(from: number, exit: Exit, field: string): BareWay[] {
    const { id, choice, once, effects = [] } = exit;
    const to = this.rowOf(from, field, exit.to);
    const given = this.condition(from, `${field}.when`, exit.when);
    const sets = effects.flatMap(
      (text, i) => this.attempt(from, `${field}.effects[${i}]`, () => readEffects(text, this.counts.scope())) ?? [],
    );
    if (to === undefined) return [];
    const fits = withinBounds(sets);
    const own = fits === TRUE ? given : allOf([given ?? TRUE, fits]);
    const label = choice === undefined ? undefined : this.label(`${this.beats[from].id}.${id}`, choice);
    const taken = once
      ? this.counts.tally(
          `${this.beats[from].id}.${id}`,
          `the number of times that “${choice ?? "this way"}” was taken`,
        )
      : undefined;
    sets.push(...(label?.counts ?? []), ...(taken ? [tallyChange(taken, "=", 1)] : []));
    const when = taken ? allOf([own ?? TRUE, tallyIs(taken, 0)]) : own;
    return [{ id, from, to, exit, choice, label, taken, own, when, effects: sets }];
  }

  private picked(ways: BareWay[]): BareWay[] {
    const storylets = ways.filter(({ choice }) => choice === undefined);
    const ageOf = ({ id, from }: BareWay): Tally =>
      this.counts.tally(`${this.beats[from].id}.${id}.age`, "how long ago that scene was picked");
    const picks = picking(storylets.map((way) => ({ when: way.when, age: ageOf(way) })));
    return ways.map((way) => {
      const pick = way.choice === undefined ? picks[storylets.indexOf(way)] : undefined;
      return pick ? { ...way, when: pick.when, effects: [...way.effects, ...pick.effects] } : way;
    });
  }

  private plain(from: number): BareWay[] {
    const { exits, ending, picks, calls, returns } = this.beats[from];
    if (
      [exits, ending, calls, returns || undefined].filter((each) => each !== undefined).length > 1 &&
      (calls ?? returns)
    )
      this.attempt(from, calls ? "calls" : "returns", () => {
        throw new InputError("A beat that calls or returns can lead nowhere else.");
      });
    if (ending !== undefined || returns) return [];
    if (calls !== undefined || !exits?.length)
      return [{ id: "", from, to: exits ? this.beats.length : from + 1, effects: [] }];
    const ways = exits.flatMap((exit, i) => this.written(from, exit, `exits[${i}]`));
    return picks ? this.picked(ways) : ways;
  }

  /** Which beat a called part was last called from, or 0 once it has returned. It goes by the author's beat, whatever is put before that. */
  private callerOf(entry: number): Tally {
    const { id, label = id } = this.beats.slice(entry).find((beat) => !isPlanners(beat)) ?? this.beats[entry];
    return this.counts.tally(`${id}.caller`, `where “${label}” was called from`);
  }

  /** The ways are by row. An ending has none. */
  all(): { ways: BareWay[][]; called: CalledParts } {
    const { beats } = this;
    const ways = beats.map((_, row) => this.plain(row));
    const sites = beats.flatMap(({ calls }, row) => {
      const entry = calls === undefined ? undefined : this.rowOf(row, "calls", calls);
      return entry === undefined ? [] : { row, entry };
    });
    const called = new CalledParts(
      beats,
      ways.map((own) => own.map(({ to }) => to)),
      sites,
    );
    for (const site of sites)
      this.attempt(site.row, "calls", () => {
        if (called.isRecursive(site))
          throw new InputError("It calls a part that it is itself within. Lead back to that part instead.");
      });
    for (const { row, entry } of called.innermostFirst()) {
      const { id } = beats[row];
      const number = 1 + (hashOf(id) % MOST_SITES);
      const caller = this.callerOf(entry);
      ways[row] = [{ id: "", from: row, to: entry, effects: [tallyChange(caller, "=", number)] }];
      for (const from of called.returnsIn(entry))
        ways[from].push({
          id,
          from,
          to: row + 1,
          when: tallyIs(caller, number),
          effects: [tallyChange(caller, "=", 0)],
        });
    }
    for (const [from, { returns, ending }] of beats.entries())
      if (returns && ending === undefined) ways[from].push({ id: "", from, to: beats.length, effects: [] });
    return { ways, called };
  }
}

/**
 * For each of a beat's ways, when it can be taken. If the first that is open is no choice, it is the only one. Otherwise
 * they are the open choices, and the first other open way if that is taken after a time.
 */
export function conditionsOf(ways: BareWay[], areExclusive: boolean): Formula[] {
  const noChoice: Formula[] = [];
  const noPlain: Formula[] = [];
  const notForestalled: Formula[] = [];
  return ways.map(({ choice, exit, when = TRUE }) => {
    if (choice !== undefined) {
      noChoice.push(not(when));
      return allOf([when, ...notForestalled]);
    }
    const condition = allOf([when, ...(areExclusive ? [] : noPlain), ...(exit?.after === undefined ? noChoice : [])]);
    notForestalled.push(not(allOf([when, ...noChoice])));
    noPlain.push(not(when));
    return condition;
  });
}
