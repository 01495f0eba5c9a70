/**
 * States with beliefs, for the search. A mind is a packed state that ends with the number of each thinker's mind, so it is a
 * tree, whose leaves have LEAF there. Equal minds are stored once. Most are shared, since most things are known to all,
 * and what follows from one is worked out once.
 */
import { changed } from "../../logic/arithmetic";
import type { Literal, Value } from "../../logic/formula";
import type { Budget } from "../../logic/grounding/budget";
import { ALWAYS } from "../../logic/grounding/circuit";
import type { Gate, GroundOp } from "../../logic/grounding/task";
import { endlessReaction } from "../../logic/reactions";
import type { CompiledSecret, Operator } from "../../logic/world";
import { LIMITS } from "../../model/limits";
import { InputError } from "../../model/problem";
import { getOrAdd } from "../../structures/cached";
import { StatePool } from "../state-pool";
import { type Packed, Stepper } from "../stepper";
import type { MotiveTask } from "./ground-motives";
import { type GroundNoticing, type News, NewsDesk } from "./news";

const LEAF = -1;
const BYTES_A_MIND = 400;
const BYTES_A_SEQUEL = 60;

/** News whose conditions and amounts have been read. */
type Report = Pick<News, "believers" | "index" | "isSo" | "sign"> & { value?: Value };

interface Reacted {
  next: number;
  reaction: Operator;
  place: number;
}

const heldBy = (who: number, reports: Report[]): Report[] =>
  reports.flatMap((report) => (report.believers[0] === who ? { ...report, believers: report.believers.slice(1) } : []));

export class Minds extends Stepper {
  readonly desk: NewsDesk;
  readonly states: Packed[] = [];
  /** That of the mind that `start` gives. */
  depth = 0;
  private readonly first: number;
  private readonly words = new Map<number, number>();
  private readonly pool: StatePool;
  private readonly sequels = new Map<GroundOp, Map<number, number>>();
  private sequelCount = 0;
  private readonly atRest: number[] = [];
  private readonly shallower: number[] = [];
  private readonly depths: number[] = [];

  constructor(
    private readonly problem: MotiveTask,
    private readonly budget: Budget,
  ) {
    super(problem.task, problem.thinkers.length);
    this.desk = new NewsDesk(problem);
    this.first = this.width - problem.thinkers.length;
    this.pool = new StatePool(this.width);
    problem.thinkers.forEach((who, i) => this.words.set(who, this.first + i));
  }

  /** The state must not be changed afterwards. */
  private stored(state: Packed): number {
    const id = this.pool.intern(state);
    this.budget.spend(this.width + 20);
    if (id < this.states.length) return id;
    this.states.push(state);
    this.atRest.push(-1);
    this.shallower.push(-1);
    this.depths.push(this.isLeaf(state) ? 0 : this.depths[state[this.first]] + 1);
    if (
      id % 1024 === 0 &&
      this.pool.bytes * 2.5 + id * BYTES_A_MIND + this.sequelCount * BYTES_A_SEQUEL > this.budget.memoryBytes
    )
      this.budget.outOfMemory("What everyone believes could not be followed");
    return id;
  }

  /** The mind that a state of the story's search is, whatever its stage. */
  idOf(state: Packed): number {
    return this.stored(state.slice().fill(0, 0, 1));
  }

  private isLeaf(state: Packed): boolean {
    return this.first === this.width || state[this.first] === LEAF;
  }

  depthOf(mind: number): number {
    return this.depths[mind];
  }

  /** The world as a thinker sees it. In a leaf, everyone sees it the same. */
  of(mind: number, who: number): number {
    const inner = this.states[mind][this.words.get(who) ?? this.width] ?? LEAF;
    return inner === LEAF ? mind : inner;
  }

  protected override mindOf(state: Packed, who: number): Packed {
    return this.states[state[this.words.get(who) ?? this.width]] ?? state;
  }

  protected override believes(belief: NonNullable<Gate["belief"]>, state: Packed): boolean {
    return "who" in belief
      ? this.holds(belief.literal, this.mindOf(state, belief.who))
      : this.values.passes(belief, state);
  }

  /** For a literal that may also be ALWAYS or NEVER. */
  isSo(literal: number, mind: number): boolean {
    return literal < 0 ? literal === ALWAYS : this.holds(literal, this.states[mind]);
  }

  /** Without its deepest layer. It must have one. */
  cut(mind: number): number {
    if (this.shallower[mind] >= 0) return this.shallower[mind];
    const state = this.states[mind].slice();
    for (let word = this.first; word < this.width; word++)
      state[word] = this.depths[mind] > 1 ? this.cut(state[word]) : LEAF;
    return (this.shallower[mind] = this.stored(state));
  }

  private reportsOf(news: News[], state: Packed): Report[] {
    return news.flatMap((each) =>
      this.allHold(each.when, state) ? { ...each, value: each.amount && this.values.amountOf(each.amount, state) } : [],
    );
  }

  private write(state: Packed, reports: Report[]): void {
    const clear = (atom: number): number => (state[(atom >> 5) + 1] &= ~(1 << (atom & 31)));
    for (const { believers, index, isSo } of reports) if (believers.length === 0 && !isSo) clear(index);
    for (const { believers, index, isSo, sign, value } of reports) {
      if (believers.length > 0 || !isSo) continue;
      if (sign && value !== undefined)
        this.values.write(index, changed(this.values.read(index, state), sign, value), state);
      else {
        this.problem.builder.rivals.get(index)?.forEach(clear);
        state[(index >> 5) + 1] |= 1 << (index & 31);
      }
    }
  }

  /** Changes a state, and the minds in it. */
  private inform(state: Packed, reports: Report[]): Packed {
    if (reports.length === 0) return state;
    this.write(state, reports);
    for (const [who, word] of this.isLeaf(state) ? [] : this.words)
      if (reports.some(({ believers }) => believers[0] === who))
        state[word] = this.told(state[word], who, heldBy(who, reports));
    return state;
  }

  /** The same mind, with one thing otherwise. */
  supposing(mind: number, literal: Literal): number {
    const state = this.states[mind].slice();
    const reports = this.reportsOf(this.desk.statement(literal), state);
    for (const word of this.isLeaf(state) ? [] : this.words.values())
      state[word] = this.supposing(state[word], literal);
    return this.settled(this.stored(this.inform(state, reports)));
  }

  /** Whoever comes to believe something also believes that they do. */
  private told(mind: number, who: number, reports: Report[]): number {
    const state = this.states[mind].slice();
    const word = this.words.get(who) ?? 0;
    if (!this.isLeaf(state)) state[word] = this.told(state[word], who, reports);
    return this.stored(this.inform(state, reports));
  }

  private surprised(mind: number, op: GroundOp, truth: Packed): number {
    const news = this.desk.surpriseOf(op).filter(({ unless }) => unless === undefined || !this.isSo(unless, mind));
    return this.stored(this.inform(this.states[mind].slice(), this.reportsOf(news, truth)));
  }

  private applied(mind: number, op: GroundOp, isSeen: boolean): number {
    const from = this.states[mind];
    const state = this.blank();
    super.apply(op, from, state);
    state[0] = 0;
    if (this.isLeaf(from)) return this.stored(state);
    const { possible, seen, told } = this.desk.perceptionOf(op);
    for (let i = 0; isSeen && i < seen.length; i++) {
      if (!this.isSo(seen[i], mind)) continue;
      const witness = from[this.first + i];
      const isSurprise = !this.isSo(possible, witness) && this.isSo(possible, mind);
      state[this.first + i] = this.justAfter(isSurprise ? this.surprised(witness, op, from) : witness, op);
    }
    this.budget.spend(seen.length * 10);
    return this.stored(this.inform(state, this.reportsOf(told, from)));
  }

  private justAfter(mind: number, op: GroundOp): number {
    const known = getOrAdd(this.sequels, op, () => new Map());
    let next = known.get(mind);
    if (next === undefined) {
      known.set(mind, (next = this.applied(mind, op, true)));
      this.sequelCount++;
    }
    return next;
  }

  /** Whether or not it was possible, and once every reaction is over. */
  after(mind: number, op: GroundOp): number {
    this.budget.spend(10);
    return this.settled(this.justAfter(mind, op));
  }

  override apply(op: GroundOp, from: Packed, to: Packed): void {
    to.set(this.states[this.after(this.idOf(from), op)]);
    to[0] = op.stage >= 0 ? op.stage + 1 : from[0];
  }

  private withMindsSettled(mind: number): number {
    const from = this.states[mind];
    let state = from;
    for (let word = this.first; word < this.width && from[word] !== LEAF; word++) {
      const inner = this.settled(from[word]);
      if (inner !== from[word]) (state = state === from ? from.slice() : state)[word] = inner;
    }
    return state === from ? mind : this.stored(state);
  }

  /** The first of some reactions that comes before another, and changes the mind. */
  private earlier(known: Reacted | undefined, mind: number, noticings: GroundNoticing[]): Reacted | undefined {
    const state = this.states[mind];
    for (const { reaction, place, needs, news } of noticings) {
      if (known && place >= known.place) break;
      const next = this.allHold(needs, state)
        ? this.stored(this.inform(state.slice(), this.reportsOf(news, state)))
        : mind;
      if (next !== mind) return { next, reaction, place };
    }
    return known;
  }

  /** The first reaction that changes a mind. */
  private reacted(mind: number): Reacted | undefined {
    const { desk, problem, budget } = this;
    const state = this.states[mind];
    let first: Reacted | undefined;
    budget.spend(problem.reactions.length * 2);
    for (const op of problem.reactions) {
      const next = this.allHold(op.needs, state) ? this.applied(mind, op, false) : mind;
      if (next === mind || !op.operator) continue;
      first = { next, reaction: op.operator, place: problem.world.reactions.indexOf(op.operator) };
      break;
    }
    if (this.isLeaf(state)) return first;
    for (const [who, own] of this.words) {
      const held = this.states[state[own]];
      let found = this.earlier(first, mind, desk.noticingBy(who, -1));
      for (let word = 1; word < this.values.first; word++)
        for (let bits = state[word] ^ held[word]; bits !== 0; bits &= bits - 1) {
          found = this.earlier(found, mind, desk.noticingBy(who, word * 32 - 1 - Math.clz32(bits & -bits)));
          budget.spend(10);
        }
      // What one person notices is nothing to another.
      if (found !== first) return found;
    }
    return first;
  }

  /** Reactions happen from the outside in: first here, and then within each mind. */
  private settled(start: number): number {
    let mind = start;
    for (let count = 0; this.atRest[mind] < 0;) {
      const found = this.reacted(mind);
      if (found && ++count > LIMITS.reactions) throw new InputError(endlessReaction(found.reaction));
      const next = found?.next ?? this.withMindsSettled(mind);
      if (next === mind) this.atRest[mind] = mind;
      mind = next;
    }
    return (this.atRest[start] = this.atRest[mind]);
  }

  override start(): Packed {
    const { desk, problem } = this;
    const { secrets, mistakes } = problem.world;
    const truth = super.start().fill(LEAF, this.first);
    const shared = new Map<string, number>();
    const mindWith = (known: CompiledSecret[], errors: Report[], deeper: Report[], left: number): number => {
      const own = [...errors, ...deeper.filter(({ believers }) => believers.length === 0)];
      const make = (): number => {
        const state = truth.slice();
        for (const secret of secrets)
          if (!known.includes(secret))
            this.write(
              state,
              this.reportsOf(
                secret.cover.flatMap((each) => desk.statement(each)),
                truth,
              ),
            );
        for (const report of own) this.write(state, [report]);
        for (const [who, word] of left > 0 ? this.words : [])
          state[word] = mindWith(
            known.filter(({ knownBy }) => knownBy.has(who)),
            own,
            heldBy(who, deeper),
            left - 1,
          );
        return this.stored(state);
      };
      const key = JSON.stringify([left, known.map(({ id }) => id), own, deeper]);
      return getOrAdd(shared, key, make);
    };
    const all = this.reportsOf(
      mistakes.flatMap((mistake) => desk.statement(mistake)),
      truth,
    );
    const origin = this.settled(mindWith(secrets, [], all, this.depth));
    return this.states[problem.history.reduce((mind, op) => this.after(mind, op), origin)].slice();
  }
}
