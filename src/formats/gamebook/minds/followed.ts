/** The facts and the minds that bear on what a story reads of beliefs and reactions. */
import { beliefAbout, beliefsIn, depthOf, truthOf } from "../../../engine/logic/beliefs";
import {
  type Atom,
  factsIn,
  type Formula,
  inputsOf,
  type Literal,
  type Predicate,
} from "../../../engine/logic/formula";
import type { Mind } from "../../../engine/logic/mind";
import { conditionsOf, decidersOf } from "../../../engine/logic/reactions";
import { isTally } from "../../../engine/logic/tallies";
import { noticingIn, witnessingIn } from "../../../engine/logic/witnesses";
import type { Operator, World } from "../../../engine/logic/world";
import type { Flow } from "../../../engine/story/flow";
import { mindsFollowedIn } from "../../../engine/story/graph/followed-minds";

function talliesIn(formula: Formula): Atom[] {
  if (formula.op !== "compare")
    return ("of" in formula ? [formula.of] : "parts" in formula ? formula.parts : []).flatMap(talliesIn);
  const { values, conditions } = inputsOf(formula.left, formula.right);
  return [...values.filter(({ predicate }) => isTally(predicate)), ...conditions.flatMap(talliesIn)];
}

/** All of a fact, whoever believes it, but only one of the story's own counts. */
const partOf = ({ predicate, args }: Atom): Predicate | number =>
  isTally(truthOf(predicate)) ? args[args.length - 1] : truthOf(predicate);

export class Followed {
  private readonly parts: Set<Predicate | number>;
  private readonly predicates: Predicate[];
  private readonly believers: number[] = [];
  private readonly depth: number = 0;

  /** `asked` is what the story reads, and `operators` are all that happens in it. */
  constructor(
    private readonly world: World,
    flows: Flow[],
    asked: Atom[],
    operators: Operator[],
  ) {
    this.parts = new Set(asked.map(partOf));
    const inArcs = flows.flatMap((flow) => mindsFollowedIn(flow) ?? []);
    const believers = asked.flatMap(({ predicate, args }) => args.slice(0, depthOf(predicate)));
    const happening = [...operators, ...world.reactions];
    for (let size = 0; size < this.parts.size;) {
      size = this.parts.size;
      const bearing = this.conditionsBearing(operators, believers.length + this.depth > 0);
      for (const predicate of factsIn(bearing)) if (!isTally(predicate)) this.parts.add(truthOf(predicate));
      for (const tally of bearing.flatMap(talliesIn)) this.parts.add(partOf(tally));
      if (believers.length + beliefsIn(bearing).length === 0) continue;
      // A witness weighs an event in their own mind, so an event that asks about beliefs asks one mind deeper there.
      const margin = happening.some((each) => beliefsIn([...conditionsOf(each), witnessingIn(world)(each)]).length > 0);
      const depths = [...asked.map(({ predicate }) => depthOf(predicate)), ...inArcs.map(({ depth }) => depth)];
      if (this.depth === 0) size = 0;
      this.depth = Math.max(1, ...depths) + Number(margin);
      this.believers = [...new Set([...believers, ...inArcs.flatMap((minds) => minds.believers)])];
    }
    this.predicates = world.predicates.filter((each) => each.changes && (isTally(each) || this.parts.has(each)));
  }

  has = (atom: Atom): boolean => this.parts.has(partOf(atom));

  /** What decides how the facts that are followed so far change, and with `hasMinds` what is believed of them. */
  private conditionsBearing(operators: Operator[], hasMinds: boolean): Formula[] {
    const { world, parts, has } = this;
    const reactions = [...world.reactions, ...(hasMinds ? noticingIn(world) : [])];
    const isSeen = ({ effects, needs }: Operator): boolean =>
      hasMinds && (effects.some(has) || [...factsIn(needs)].some((predicate) => parts.has(truthOf(predicate))));
    return [
      ...reactions.filter(({ effects }) => effects.some(has)).flatMap(conditionsOf),
      ...operators.flatMap(({ effects }) => effects.filter(has).flatMap(decidersOf)),
      ...operators.filter(isSeen).flatMap((operator) => [...operator.needs, witnessingIn(world)(operator)]),
    ];
  }

  /** How what is followed differs between two minds: the facts first, and then the beliefs. */
  changes(earlier: Mind, later: Mind, depth = this.depth): Literal[] {
    const inner = (depth > 0 ? this.believers : []).flatMap((who) =>
      this.changes(earlier.of(who), later.of(who), depth - 1).map(({ predicate, args, value }) => ({
        predicate: beliefAbout(predicate, this.world),
        args: [who, ...args],
        value,
      })),
    );
    return [...later.state.changesSince(earlier.state, this.predicates).filter(this.has), ...inner];
  }
}
