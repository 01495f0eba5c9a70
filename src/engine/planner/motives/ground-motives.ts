/** Grounds a script together with all that its characters might imagine. */
import { depthOf, truthOf } from "../../logic/beliefs";
import type { Budget } from "../../logic/grounding/budget";
import { dependingOn, type Literal } from "../../logic/formula";
import { explore, type Met } from "../../logic/grounding/explore";
import { building, type OpBuilder } from "../../logic/grounding/ground";
import { allowedIn, patternsFor, type Scope, type StoryPattern, usefulOperators } from "../../logic/grounding/patterns";
import type { GroundOp, Task } from "../../logic/grounding/task";
import { announcing, historyOf } from "../../logic/history";
import { reactionsIn } from "../../logic/reactions";
import { needingReasons, type Occurrence, type Script } from "../../logic/script";
import type { Operator, World } from "../../logic/world";
import type { Work } from "../../structures/work";

export interface MotiveTask {
  world: World;
  script: Script;
  /** Its ops include the general reactions. More gates are added as they are asked for. */
  task: Task;
  /** The same, with only the gates that its ops read. */
  story: Task;
  builder: OpBuilder;
  met: Met;
  reactions: GroundOp[];
  /** The task starts where the world did. These have happened since. */
  history: GroundOp[];
  /** By character: a spare atom, which none of the ops names. */
  turns: Map<number, number>;
  /** By op: those who need a reason for it. */
  agreeing: number[][];
  /** The characters whose beliefs are followed. */
  thinkers: number[];
}

export const isReaction = ({ operator }: GroundOp): boolean => operator?.event.happens === "by-itself";

export function occurrenceOf(
  { script, task }: Pick<MotiveTask, "script" | "task">,
  op: number,
): Occurrence | undefined {
  const { operator, cast, stage } = task.ops[op];
  if (!operator) return undefined;
  if (stage < 0) return { operator, cast, inserted: true, chosen: [] };
  const { beat, place } = task.stages[stage];
  return { ...script.beats[beat].events[place], cast };
}

function patternOf(operator: Operator, cast?: Set<number>): StoryPattern {
  const candidates = operator.roles.map(({ domain }) =>
    cast ? new Set(domain.members.filter((entity) => cast.has(entity))) : domain.has,
  );
  return { operator, candidates, needs: operator.needs, reluctances: [], instances: [], firstHand: false };
}

/** As if it were an event, so that what only some believe at the start counts as possible. */
const imagining = (literals: Literal[]): Operator =>
  announcing(
    literals.map(({ predicate, args, value }) => ({
      predicate: truthOf(predicate),
      args: args.slice(depthOf(predicate)),
      value,
    })),
  ).operator;

/** Any event may matter by being seen, so only a smaller cast leaves out those that serve neither the story nor a want. */
function operatorsFor(world: World, script: Script, scope: Scope): Operator[] {
  const allowed = allowedIn(world, scope);
  if (!scope.cast) return allowed;
  const wants = [...new Set([...world.wants.values()].flat())];
  const beats = [...script.beats, ...wants.map(({ amount }) => ({ events: [], until: dependingOn(amount) }))];
  const useful = usefulOperators(world, { ...script, beats }, [...allowed, ...world.reactions]);
  return allowed.filter((operator) => useful.includes(operator));
}

/** With `asksBeliefs`, some condition may ask about anyone's. With `explainsCards`, anyone's reasons may be asked for. */
export function* groundingMotives(
  world: World,
  script: Script,
  scope: Scope,
  asksBeliefs: boolean,
  budget: Budget,
  explainsCards = false,
): Work<MotiveTask> {
  const { mistakes, secrets } = world;
  const { origin: start, deeds } = historyOf(world);
  const { general } = reactionsIn(world);
  const { insertable, authored } = patternsFor(world, script, {
    ...scope,
    operators: operatorsFor(world, script, scope),
  });
  insertable.push(...general.map((reaction) => patternOf(reaction)));
  const imagined = [
    imagining([...mistakes, ...secrets.flatMap(({ cover }) => cover)]),
    ...world.reactions.filter((reaction) => !general.includes(reaction)),
  ].map((operator) => patternOf(operator, scope.cast));
  const past = deeds.map(({ operator, cast }) => ({
    ...patternOf(operator),
    candidates: operator.roles.map((_, slot) => new Set([cast[slot]])),
    needs: [],
  }));
  const met = yield* explore(world, start, [...past, ...insertable, ...authored.flat(), ...imagined], budget);
  const doers = [...world.wants.keys()].filter((who) => scope.cast?.has(who) ?? true);
  const turns = new Map(doers.map((who) => [who, met.atoms.intern(world.tallies.predicate, [who], [])]));
  const from = { ...scope, met, start };
  const { task, builder } = yield* building(world, script, { insertable, authored }, from, budget);
  const count = task.ops.length;
  for (const pattern of past) yield* builder.addAll(pattern, -1, budget);
  const history = task.ops.splice(count);
  const agreeing = task.ops.map((_, op) => {
    const event = occurrenceOf({ script, task }, op);
    return event ? needingReasons(world, event) : [];
  });
  const characters = world.entities.flatMap(({ index, character }) =>
    character && (scope.cast?.has(index) ?? true) ? index : [],
  );
  const thinkers = asksBeliefs ? characters : [...new Set([...agreeing.flat(), ...(explainsCards ? doers : [])])];
  const story = { ...task, gates: task.gates.slice() };
  return {
    world,
    script,
    task,
    story,
    builder,
    met,
    turns,
    history,
    reactions: task.ops.filter(isReaction),
    agreeing,
    thinkers,
  };
}
