/**
 * Runs a tree on formulas in place of a state, to find when it succeeds and what it sets.
 *
 * An effect on one branch becomes conditional on that branch being
 * taken. One that turns on timing, as in a race or an endless loop, is doubtful: the planner is never promised a maybe.
 */
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import { type Effect, type Expression, FALSE, type Formula, TRUE } from "./formula";
import type { Regression, Write } from "./regress";
import { allOf, anyOf, not, Simplifier } from "./simplify";
import type { Routine } from "./world";

/** When a node is sure to succeed, to fail, and to run until it is stopped. Where none holds, nothing is known. */
interface Ending {
  succeeds: Formula;
  fails: Formula;
  lasts: Formula;
}

interface Branch extends Ending {
  /** Everything that it could set, and what it does if it is left to run. */
  effects: Effect[];
  own: Write[];
  keeps(effect: Effect): boolean;
}

const SUCCEEDS: Ending = { succeeds: TRUE, fails: FALSE, lasts: FALSE };

export function leavesOf(tree: Routine): Extract<Routine, { type: "leaf" }>["leaf"][] {
  if (tree.type === "leaf") return [tree.leaf];
  return "children" in tree ? tree.children.flatMap(leavesOf) : "child" in tree ? leavesOf(tree.child) : [];
}

const effectsIn = (tree: Routine): Effect[] =>
  leavesOf(tree).flatMap((leaf) => (leaf.type === "set" ? leaf.effects : []));

export const unlessTrue = (formula: Formula): Formula | undefined => (formula === TRUE ? undefined : formula);

/** Rewrites the conditions of some effects, and drops those that can then never apply. */
export function rewritten<T extends Effect>(effects: T[], rewrite: (when: Formula) => Formula): T[] {
  return effects.flatMap((effect) => {
    const guard = rewrite(effect.when ?? TRUE);
    return guard === FALSE ? [] : [{ ...effect, when: unlessTrue(guard) }];
  });
}

export class Derivation {
  writes: Write[] = [];
  readonly simplifier = new Simplifier();
  /** What the branches that run beside this one may set, at any moment. */
  private meddling: Write[] = [];
  private batches = 0;
  private nodes = 0;

  constructor(private readonly regression: Regression) {}

  /** Where a test of the state so far is sure to pass, and where it may, on the way through the tree where `path` holds. */
  private test(formula: Formula, path: Formula): { surely: Formula; possibly: Formula } {
    if (formula === TRUE) return { surely: TRUE, possibly: TRUE };
    const writes = [...this.writes, ...this.meddling];
    const restate = (wanted: boolean): Formula => {
      const restated = this.regression.before(formula, wanted, writes);
      return restated === formula ? formula : this.simplifier.assuming(path)(restated);
    };
    const surely = restate(true);
    return { surely, possibly: writes.some(({ isDoubtful }) => isDoubtful) ? restate(false) : surely };
  }

  /** What an expression comes to by now, in terms of the starting state. */
  valueOf(expression: Expression): Expression {
    return this.regression.valueBefore(expression, this.writes);
  }

  private doubts(effects: Effect[], when: Formula): Write[] {
    const batch = ++this.batches;
    return when === FALSE ? [] : effects.map((effect) => ({ ...effect, when, batch, isDoubtful: true }));
  }

  set(effects: Effect[], path: Formula): void {
    if (effects.length === 0) return;
    const doubts = effects.flatMap((effect) => {
      const { surely, possibly } = this.test(effect.when ?? TRUE, path);
      return surely === possibly
        ? []
        : this.doubts([effect], this.simplifier.assuming(TRUE)(allOf([path, not(surely), possibly])));
    });
    const batch = ++this.batches;
    const sure = rewritten(effects, (when) => allOf([path, this.test(when, path).surely])).map((effect) => ({
      ...effect,
      change: effect.change && { ...effect.change, amount: this.valueOf(effect.change.amount) },
      batch,
    }));
    this.writes.push(...sure.filter(({ value }) => !value), ...sure.filter(({ value }) => value), ...doubts);
  }

  condition(test: Formula, path: Formula): Ending {
    const { surely, possibly } = this.test(test, path);
    return surely === TRUE ? SUCCEEDS : { succeeds: surely, fails: not(possibly), lasts: FALSE };
  }

  run(tree: Routine, path: Formula): Ending {
    if (++this.nodes > LIMITS.treeNodes * 2)
      throw new InputError("This changes facts in too many rounds of a loop to work out.");
    switch (tree.type) {
      case "sequence":
        return this.inTurn(tree.children, "succeeds", "fails", path);
      case "selector":
        return this.inTurn(tree.children, "fails", "succeeds", path);
      case "parallel":
        return tree.until === "all" ? this.together(tree.children, path) : this.race(tree.children, path);
      case "loop":
        return this.loop(tree, path);
      case "condition":
        return this.condition(tree.test, path);
      default:
        if (tree.type === "leaf" && tree.leaf.type === "set") this.set(tree.leaf.effects, path);
        return SUCCEEDS;
    }
  }

  private inTurn(children: Routine[], goOn: "succeeds" | "fails", stop: "succeeds" | "fails", path: Formula): Ending {
    const whole: Ending = { succeeds: FALSE, fails: FALSE, lasts: FALSE, [goOn]: TRUE };
    for (const child of children) {
      const reached = whole[goOn];
      if (reached === FALSE) break;
      const ending = this.run(child, allOf([path, reached]));
      if (ending === SUCCEEDS && goOn === "succeeds") continue;
      whole[stop] = anyOf([whole[stop], allOf([reached, ending[stop]])]);
      whole.lasts = anyOf([whole.lasts, allOf([reached, ending.lasts])]);
      whole[goOn] = allOf([reached, ending[goOn]]);
    }
    return whole;
  }

  private loop({ child, until }: Extract<Routine, { type: "loop" }>, path: Formula): Ending {
    const effects = effectsIn(child);
    if (typeof until === "number")
      return this.inTurn(Array(effects.length > 0 ? until : 1).fill(child), "succeeds", "fails", path);
    if (until === "failure" && effects.length > 0) {
      throw new InputError(
        "A loop that changes facts cannot go on until it fails, as nobody could tell what it leaves. Give it a count.",
      );
    }
    const first = until === "forever" ? undefined : this.run(child, path);
    if (first && until === "failure")
      return { succeeds: first.fails, fails: FALSE, lasts: anyOf([first.succeeds, first.lasts]) };
    this.writes.push(...this.doubts(effects, allOf([path, not(first?.succeeds ?? FALSE)])));
    return { succeeds: first?.succeeds ?? FALSE, fails: FALSE, lasts: first ? FALSE : TRUE };
  }

  /** Runs each branch on its own. `keeps` says whether an effect is sure to stand when that branch has succeeded. */
  private branches(children: Routine[], path: Formula): Branch[] {
    const { writes, meddling } = this;
    const effects = children.map(effectsIn);
    const branches = children.map((child, i) => {
      const others = [...meddling, ...this.doubts(effects.filter((_, j) => j !== i).flat(), path)];
      this.writes = [...writes];
      this.meddling = others;
      const ending = this.run(child, path);
      const after = [...this.writes, ...others];
      const keeps = ({ predicate, args, value }: Effect): boolean =>
        this.simplifier.assuming(allOf([path, ending.succeeds]))(
          this.regression.before({ op: "atom", predicate, args }, value, after),
        ) === (value ? TRUE : FALSE);
      return { ...ending, own: this.writes.slice(writes.length), effects: effects[i], keeps };
    });
    this.writes = writes;
    this.meddling = meddling;
    return branches;
  }

  /** Keeps a branch's writes where it runs its whole course. Elsewhere, and where another's cross them, they are doubtful. */
  private merge(branches: Branch[], isWhole: (branch: Branch) => Formula, path: Formula): void {
    const doubts = branches.flatMap((branch) => {
      const whole = isWhole(branch);
      this.writes.push(...rewritten(branch.own, (when) => allOf([when, whole])));
      const isContested = ({ predicate }: Effect): boolean =>
        branches.some((other) => other !== branch && other.effects.some((effect) => effect.predicate === predicate));
      return [
        ...this.doubts(branch.effects, allOf([path, not(whole)])),
        ...this.doubts(branch.effects.filter(isContested), path),
      ];
    });
    this.writes.push(...doubts);
  }

  private together(children: Routine[], path: Formula): Ending {
    const branches = this.branches(children, path);
    const noneFails = allOf(branches.map(({ succeeds, lasts }) => anyOf([succeeds, lasts])));
    this.merge(branches, () => noneFails, path);
    return {
      succeeds: allOf(branches.map(({ succeeds }) => succeeds)),
      fails: anyOf(branches.map(({ fails }) => fails)),
      lasts: allOf([noneFails, anyOf(branches.map(({ lasts }) => lasts))]),
    };
  }

  private race(children: Routine[], path: Formula): Ending {
    const branches = this.branches(children, path);
    const noneWins = (among: Branch[]): Formula => allOf(among.map(({ fails, lasts }) => anyOf([fails, lasts])));
    const succeeds = anyOf(branches.map((branch) => branch.succeeds));
    this.merge(
      branches,
      (branch) => allOf([branch.succeeds, noneWins(branches.filter((other) => other !== branch))]),
      path,
    );
    const runners = branches.filter((branch) => noneWins([branch]) !== TRUE);
    const isCertain = runners.every(
      (branch) => this.simplifier.assuming(path)(anyOf([branch.succeeds, noneWins([branch])])) === TRUE,
    );
    const shared = (isCertain && runners.length > 1 ? runners[0].effects : []).filter(
      (effect) =>
        !effect.when && effect.each.length === 0 && !effect.change && runners.every(({ keeps }) => keeps(effect)),
    );
    this.set(shared, allOf([path, succeeds]));
    return {
      succeeds,
      fails: allOf(branches.map(({ fails }) => fails)),
      lasts: allOf([noneWins(branches), anyOf(branches.map(({ lasts }) => lasts))]),
    };
  }
}
