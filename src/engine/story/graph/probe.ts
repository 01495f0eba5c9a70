/**
 * Many states, read as if they were one, so that the ordinary evaluator runs on them. The first read of a cell in which they
 * differ is noted, and whoever asked then throws the answer away, splits the states by that cell, and asks again.
 */
import { beliefAbout, depthOf, truthOf } from "../../logic/beliefs";
import { holds } from "../../logic/evaluate";
import type { Literal, Predicate, Value } from "../../logic/formula";
import { ANYTHING, type Interval } from "../../logic/intervals";
import { type Deed, Mind } from "../../logic/mind";
import { type Facts, State } from "../../logic/state";
import { itemAt, type SharedVector } from "../../structures/shared-vector";
import { type Cell, type Cells, type Content, contentIn, isSpan, type Known, NOBODY, spanOf } from "./cells";
import type { FollowedMinds } from "./followed-minds";

export class Probe implements Facts {
  varied?: Cell;
  /** The last cell read that had a span, and whether any had fog. */
  spanned?: Cell;
  isFoggy = false;

  constructor(
    readonly cells: Cells,
    /** Below 0 where the states differ. */
    private readonly codes: SharedVector<number>,
    /** One of those cells, and the code to take it to have. */
    private readonly pinned?: Cell,
    private readonly pin = 0,
  ) {}

  get isExact(): boolean {
    return !this.spanned && !this.isFoggy;
  }

  content(predicate: Predicate, args: number[]): Content {
    const cell = this.cells.find(predicate, args);
    if (!cell) return contentIn(this.cells.start, predicate, args);
    const code = cell === this.pinned ? this.pin : (itemAt(this.codes, cell.index) ?? 0);
    if (code < 0) this.varied ??= cell;
    const content = cell.contents[Math.max(0, code)];
    if (isSpan(content)) this.spanned = cell;
    else this.isFoggy ||= typeof content === "object";
    return content;
  }

  may(predicate: Predicate, args: number[], value: boolean): boolean {
    if (predicate.believed && truthOf(predicate).definition)
      return new ProbedState(this).has(predicate, args) === value;
    const content = this.content(predicate, args);
    const held = predicate.single < 0 ? true : args[predicate.single];
    if (typeof content !== "object") return (content === held) === value;
    return isSpan(content) || (content.options?.some((option) => (option === held) === value) ?? true);
  }

  occupant(predicate: Predicate, args: number[]): number[] | undefined {
    const content = this.content(predicate, args);
    return typeof content === "number" && content !== NOBODY ? args.with(predicate.single, content) : undefined;
  }

  read(predicate: Predicate, args: number[]): Value | undefined {
    const content = this.content(predicate, args);
    return typeof content === "object" || typeof content === "boolean" ? undefined : content;
  }

  interval(predicate: Predicate, args: number[]): Interval {
    return spanOf(this.content(predicate, args));
  }
}

/** The same as a State, for code that tries out changes. Of what is in doubt it shows one possibility. */
export class ProbedState extends State {
  constructor(
    private readonly probe: Probe,
    readonly written = new Map<Cell, Known>(),
    /** With any, it is the world as the first believes that the next believes it to be, and so on. */
    private readonly believers: number[] = [],
  ) {
    super();
  }

  /** The fact under which this state keeps one. */
  private stored(predicate: Predicate, args: number[]): [Predicate, number[]] {
    const { believers } = this;
    const world = believers.length > 0 && this.probe.cells.uses.minds?.world;
    return world
      ? [believers.reduce((inner) => beliefAbout(inner, world), predicate), [...believers, ...args]]
      : [predicate, args];
  }

  private inMindOf(who: number): ProbedState {
    return new ProbedState(this.probe, this.written, [...this.believers, who]);
  }

  private asMind({ world, depth }: FollowedMinds): Mind {
    const find = (who: number): Mind => this.inMindOf(who).asMind({ world, depth: depth - 1, believers: [] });
    return new Mind(world, this, depth, find);
  }

  override happen(deed: Deed, outcome: Literal[]): this {
    const { minds } = this.probe.cells.uses;
    if (!minds) return this.apply(outcome);
    const found: [Cell, Known][] = [];
    const collect = (mind: Mind, believers: number[], depth: number): void => {
      const { state } = mind;
      for (const entry of state instanceof ProbedState ? state.written : [])
        if (depthOf(entry[0].predicate) === believers.length && believers.every((who, i) => entry[0].args[i] === who))
          found.push(entry);
      for (const who of depth > 0 ? minds.believers : []) collect(mind.of(who), [...believers, who], depth - 1);
    };
    collect(this.asMind(minds).after(deed), [], minds.depth);
    for (const entry of found) this.written.set(...entry);
    return this;
  }

  private known(fact: Predicate, participants: number[]): Known {
    const { cells } = this.probe;
    const [predicate, args] = this.stored(fact, participants);
    const cell = cells.find(predicate, args);
    const content = (cell && this.written.get(cell)) ?? this.probe.content(predicate, args);
    if (typeof content !== "object") return content;
    const options = isSpan(content) ? content.filter((end) => !ANYTHING.includes(end)) : content.options;
    return options?.at(0) ?? contentIn(cells.start, predicate, args);
  }

  override has(predicate: Predicate, args: number[]): boolean {
    const { believed } = predicate;
    if (believed) return holds({ op: "atom", predicate: believed, args: args.slice(1) }, [], this.inMindOf(args[0]));
    return this.known(predicate, args) === (predicate.single < 0 ? true : args[predicate.single]);
  }

  override occupant(predicate: Predicate, args: number[]): number[] | undefined {
    const content = this.known(predicate, args);
    if (predicate.single < 0) return content === true ? args : undefined;
    return content === NOBODY ? undefined : args.with(predicate.single, Number(content));
  }

  override read(predicate: Predicate, args: number[]): Value {
    const content = this.known(predicate, args);
    return typeof content === "boolean" ? Number(content) : content;
  }

  override set({ predicate, args, value }: Literal): void {
    if (predicate.believed) return;
    const cell = this.probe.cells.of(...this.stored(predicate, args));
    if (predicate.single < 0) this.written.set(cell, value);
    else if (value) this.written.set(cell, args[predicate.single]);
    else if (this.has(predicate, args)) this.written.set(cell, NOBODY);
  }

  override copy(): ProbedState {
    return new ProbedState(this.probe, new Map(this.written), this.believers);
  }

  /** Both must come from one probe. */
  override changesSince(before: State): Literal[] {
    const cells = new Set([...this.written.keys(), ...(before instanceof ProbedState ? before.written.keys() : [])]);
    return [...cells].flatMap(({ predicate, args }): Literal[] => {
      const now = this.known(predicate, args);
      const was = contentIn(before, predicate, args);
      if (now === was || predicate.believed) return [];
      if (predicate.single < 0) return [{ predicate, args, value: now }];
      return [now, was].flatMap((entity) =>
        entity === NOBODY
          ? []
          : { predicate, args: args.with(predicate.single, Number(entity)), value: entity === now },
      );
    });
  }
}
