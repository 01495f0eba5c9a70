/**
 * What an event does beyond its effects: what witnesses come to believe, and what reacts. None of that is worked out here.
 * The engine's minds play each event in every situation that can lead to it, and the results are written as assignments.
 */
import { depthOf } from "../../../engine/logic/beliefs";
import { outcomeOf } from "../../../engine/logic/evaluate";
import { type Atom, atomKey, type Term, valueOf } from "../../../engine/logic/formula";
import { historyOf } from "../../../engine/logic/history";
import type { Deed } from "../../../engine/logic/mind";
import { reactionsIn } from "../../../engine/logic/reactions";
import type { World } from "../../../engine/logic/world";
import { LIMITS } from "../../../engine/model/limits";
import { InputError } from "../../../engine/model/problem";
import type { Flow } from "../../../engine/story/flow";
import { cached, getOrAdd } from "../../../engine/structures/cached";
import { type Assignment, type Expression, type Variable, variablesIn } from "../expressions";
import { assignmentsIn, everyStep, type Passage, type Step, waysOf } from "../passage";
import type { Scripting } from "../scripting";
import { decide, type Input } from "./decide";
import { Followed } from "./followed";
import { type Chart, type Known, type Situation, valueIn, walk } from "./walk";

/** Adds to the steps of an event. `site` is where in the story it stands, and is the same each time that is written. */
export type Consequences = <S extends Step>(site: object, deed: Deed, steps: S[]) => (S | Assignment)[];

export const NO_CONSEQUENCES: Consequences = (_site, _deed, steps) => steps;

export type Write = (consequences: Consequences) => { passages: Passage[]; progress: Set<Variable> };

/** Neither language has a number that is unsure. This stands for one that is only told apart from others. */
const UNSURE_MARK = -999_999_999;
const MARK: Variable = { op: "variable", words: "", meaning: "", start: false };

const written = (value: Known): Known => (Number.isNaN(value) ? UNSURE_MARK : value);
const set = (variable: Variable, value: Expression): Assignment => ({ variable, value, when: true });

/** What an event leads to, from each situation in which it can be met. */
class Table {
  private readonly values = new Map<Variable, Expression | undefined>();

  constructor(
    private readonly scripting: Scripting,
    private readonly deed: Deed,
    readonly rows: [before: Situation, after: Situation][],
  ) {}

  private readonly inputs = cached((rows: Table["rows"]): Map<string, Input> => {
    const atoms = new Map(rows.flatMap(([{ changes }]) => [...changes]));
    const inOrder = [...atoms].sort(([, a], [, b]) => depthOf(a.predicate) - depthOf(b.predicate));
    return new Map(
      inOrder.map(([key, atom]) => {
        const values = rows.map(([{ mind }]) => written(valueIn(mind, atom)));
        return [key, { values, read: () => this.scripting.reading(atom) }];
      }),
    );
  });

  /** Whether the event's own effects, as they are written anyway, leave it right. */
  private isPlain(atom: Atom, results: Known[]): boolean {
    const { operator, cast } = this.deed;
    const mayBeTheirs = ([who]: Term[]): boolean => (valueOf(who, cast) ?? atom.args[0]) === atom.args[0];
    const isSet = operator.effects.some(
      ({ predicate, args }) => predicate === atom.predicate && (!predicate.believed || mayBeTheirs(args)),
    );
    if (isSet && atom.predicate.believed) return false;
    return this.rows.every(([{ mind }], i) => {
      const state = isSet && mind.state.copy().apply(outcomeOf(operator.effects, [...cast], mind));
      return results[i] === written(state ? state.valueAt(atom.predicate, atom.args) : valueIn(mind, atom));
    });
  }

  /** From the variables as they are before the event. Nothing where it needs no putting right. */
  valueOf(variable: Variable, atom: Atom): Expression | undefined {
    if (this.values.has(variable)) return this.values.get(variable);
    const results = this.rows.map(([, { mind }]) => written(valueIn(mind, atom)));
    const inputs = this.inputs(this.rows);
    const own = inputs.get(atomKey(atom));
    const value = this.isPlain(atom, results)
      ? undefined
      : decide([...(own ? [own] : []), ...inputs.values()], results);
    this.values.set(variable, value);
    return value;
  }
}

/** The values read the state before `steps`, so one that reads what has been set by then is worked out beforehand. */
function withCorrections<S extends Step>(
  scripting: Scripting,
  steps: S[],
  corrections: Assignment[],
): (S | Assignment)[] {
  const isCorrected = (step: Step): boolean =>
    "variable" in step && corrections.some(({ variable }) => variable === step.variable);
  const kept = steps.slice(0, steps.findLastIndex((step) => !isCorrected(step)) + 1);
  const changed = new Set(everyStep(kept).flatMap((step) => ("variable" in step ? step.variable : [])));
  const before: Assignment[] = [];
  const after: Assignment[] = [];
  for (const { variable, value } of corrections) {
    const isStale = [...variablesIn([value])].some((read) => changed.has(read));
    const next =
      isStale &&
      scripting.own(`next ${variable.words}`, `after the present event, ${variable.meaning}`, variable.start);
    if (next) before.push(set(next, value));
    if (next || value !== variable) after.push(set(variable, next || value));
    changed.add(variable);
  }
  return [...before, ...kept, ...after];
}

/** What decides which way the story goes. */
function steeringIn(passages: Passage[], bookmarks: Variable[]): Set<Variable> {
  return variablesIn([
    ...passages.flatMap(waysOf).map(({ when }) => when),
    ...passages.flatMap(({ options }) => options.flatMap(({ once }) => once ?? [])),
    ...passages.flatMap(assignmentsIn).flatMap(({ variable, when }) => (bookmarks.includes(variable) ? when : [])),
  ]);
}

/** `scripting` must have a variable for all that the story reads. Throws an InputError where it cannot be followed. */
export function consequencesIn(world: World, flows: Flow[], scripting: Scripting, write: Write): Consequences {
  const { atoms } = scripting;
  const reacting = new Set(
    reactionsIn(world).general.flatMap(({ effects }) => effects.map(({ predicate }) => predicate)),
  );
  const asked = [...atoms].filter(([, { predicate }]) => predicate.believed ?? reacting.has(predicate));
  if (asked.length === 0) return NO_CONSEQUENCES;

  const deeds = new Map<object, Deed>();
  const marks: Chart["marks"] = new Map();
  const { passages, progress } = write((site, deed, steps) => {
    const mark = set(MARK, true);
    marks.set(
      mark,
      getOrAdd(deeds, site, () => deed),
    );
    // Any event may turn out to set these, and so to begin an arc.
    return [...steps, mark, ...asked.map(([variable]) => set(variable, variable))];
  });
  const operators = [...new Set([...deeds.values()].map(({ operator }) => operator))];
  const bookmarks = [...progress];
  const chart = { first: passages[0], marks, atoms, bookmarks };
  function follow(more: Atom[]): [Followed, ReturnType<typeof walk>] {
    const followed = new Followed(world, flows, [...asked.map(([, atom]) => atom), ...more], operators);
    return [followed, walk(chart, followed, historyOf(world).mind)];
  }
  let [followed, outcomes] = follow([]);
  // A loop that seemed endless may be ended by something that was not followed.
  if (!outcomes)
    [followed, outcomes] = follow([...steeringIn(passages, bookmarks)].flatMap((each) => atoms.get(each) ?? []));
  if (!outcomes)
    throw new InputError(
      `The story asks whether ${asked[0][0].meaning}, and what bears on its beliefs and reactions can stand in too many ways ` +
        `to write out in this format (over ${LIMITS.exportedMinds}). ` +
        "Give any number that a loop raises a most, or export it as html.",
    );

  const tables = new Map([...outcomes].map(([deed, rows]) => [deed, new Table(scripting, deed, [...rows])]));
  for (const [{ meaning }, atom] of asked)
    for (const [{ operator }, { rows }] of tables)
      if (rows.some(([, { mind }]) => Number.isNaN(valueIn(mind, atom))))
        throw new InputError(
          `The story asks whether ${meaning}, and a witness of “${operator.event.label}” can be left unsure of that number. ` +
            "This format has no unsure numbers: export it as html.",
          `events.${operator.id}`,
        );
  return (site, deed, steps) => {
    const table = tables.get(deeds.get(site) ?? deed);
    const corrections = [...atoms].flatMap(([variable, atom]) => {
      const value = followed.has(atom) ? table?.valueOf(variable, atom) : undefined;
      return value === undefined ? [] : set(variable, value);
    });
    return withCorrections(scripting, steps, corrections);
  };
}
