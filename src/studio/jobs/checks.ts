/** The project's problems, found afresh in a worker a moment after every edit. */
import { create } from "zustand";
import { useShallow } from "zustand/shallow";
import type { SlowProblem } from "../../engine/checks/arcs";
import { WORLD_PARTS } from "../../engine/logic/world";
import { branches } from "../../engine/model/arcs";
import { isEqual } from "../../engine/model/equal";
import type { Id } from "../../engine/model/ids";
import type { Problem } from "../../engine/model/problem";
import type { Write } from "../../engine/model/records/record";
import { keyOf, type Ref, refAt } from "../../engine/model/tables";
import type { CheckerApi, Findings } from "../../workers/checker.worker";
import { useDocument } from "../document/document";
import { editsPaused } from "../document/pause";
import { PacedJob } from "./paced-job";
import { WorkerLink, WorkerStopped } from "./worker-link";

interface Checks extends Findings {
  /** By the key of the row that they are in. */
  byRow: ReadonlyMap<string, Problem[]>;
  /** Those that Complete could not mend, or not in time. They come after a pause, and are among the problems too. */
  deadEnds: SlowProblem[];
  /** What no route reaches, in arcs too intricate for the review to say. They come last. */
  unreached: SlowProblem[];
  failure?: string;
}

const NONE: Problem[] = [];
const PARTS = [
  ...WORLD_PARTS,
  "arcs",
  "endings",
  "assets",
  "detail",
  "life",
  "play",
  "languages",
  "history",
  "generation",
  "conflicts",
] as const;

export const useChecks = create<Checks>(() => ({
  problems: NONE,
  notes: [],
  unlisted: 0,
  byRow: new Map(),
  deadEnds: [],
  unreached: [],
}));

/** The slow checks have yet to answer. */
export const useIsSearching = create(() => false);

export const useProblemsIn = (ref: Ref): Problem[] => useChecks(({ byRow }) => byRow.get(keyOf(ref)) ?? NONE);

const isAbout =
  (arc: Id, id: Id) =>
  (problem: SlowProblem): boolean =>
    problem.about.arc === arc && problem.about.ids.includes(id);

export const useDeadEndAt = (arc: Id, id: Id): SlowProblem | undefined =>
  useChecks(({ deadEnds }) => deadEnds.find(isAbout(arc, id)));

export const useLateWarningsAt = (arc: Id, id: Id): string[] =>
  useChecks(useShallow(({ unreached }) => unreached.filter(isAbout(arc, id)).map(({ message }) => message)));

const mayHideDeadEnd = ({ place, sort, severity }: Problem): boolean =>
  place.startsWith("arcs.") && (sort === "gap" || severity === "error");

const start = (): Worker => new Worker(new URL("../../workers/checker.worker.ts", import.meta.url), { type: "module" });
const checker = new WorkerLink<CheckerApi>(start);
/** A search may take seconds, so it has a worker of its own, which the next edit ends. */
const searcher = new WorkerLink<CheckerApi>(start);
let found: Findings = { problems: NONE, notes: [], unlisted: 0 };

function publish(findings: Findings, slow: Partial<Pick<Checks, "deadEnds" | "unreached">>): void {
  const known = useChecks.getState();
  const { deadEnds = known.deadEnds, unreached = known.unreached } = slow;
  const problems = [...deadEnds, ...findings.problems, ...unreached];
  found = findings;
  if (!known.failure && isEqual(problems, known.problems) && isEqual(findings.notes, known.notes)) return;
  const byRow = new Map<string, Problem[]>();
  for (const problem of problems) {
    const ref = refAt(problem.place);
    if (ref) byRow.set(keyOf(ref), [...(byRow.get(keyOf(ref)) ?? []), problem]);
  }
  useChecks.setState({ ...findings, problems, byRow, deadEnds, unreached }, true);
}

async function search(): Promise<void> {
  const { project } = useDocument.getState();
  const isLatest = (): boolean => project === useDocument.getState().project;
  async function ask(question: "deadEnds" | "unreached", isWorthAsking: boolean): Promise<void> {
    const changes = isWorthAsking ? searcher.updateFor([...WORLD_PARTS, "arcs"]) : undefined;
    const answer = changes ? await searcher.call((remote) => remote[question](changes)) : [];
    if (isLatest()) publish(found, { [question]: answer });
  }
  await editsPaused();
  if (!isLatest() || useIsSearching.getState()) return;
  useIsSearching.setState(true);
  await ask("deadEnds", found.problems.some(mayHideDeadEnd))
    .then(() => ask("unreached", Object.values(project.arcs).some(branches)))
    .catch(noteFailure);
  useIsSearching.setState(false);
}

function noteFailure(error: unknown): void {
  if (!(error instanceof WorkerStopped))
    useChecks.setState({ failure: error instanceof Error ? error.message : String(error) });
}

async function check(): Promise<void> {
  try {
    // Of an imported file, only that it is there matters.
    const { isFresh, writes } = checker.updateFor(PARTS);
    const light = writes.map(([key, record]): Write =>
      record?.within === "assets" ? [key, { ...record, value: { ...Object(record.value), data: "" } }] : [key, record],
    );
    const findings = await checker.call<Findings>((remote) => remote.check({ isFresh, writes: light }));
    // Until the next search, a dead end stays for as long as the gaps of its arc are the same.
    const gapsOf = ({ problems }: Findings, arc: Id): Problem[] =>
      problems.filter(({ place }) => place.startsWith(`arcs.${arc}.`));
    const stays = ({ about }: SlowProblem): boolean => isEqual(gapsOf(findings, about.arc), gapsOf(found, about.arc));
    publish(findings, { deadEnds: useChecks.getState().deadEnds.filter(stays) });
    void search();
  } catch (error) {
    checker.stop();
    noteFailure(error);
  }
}

/** Checks the open project until the returned function is called. */
export function keepChecking(): () => void {
  let isStopped = false;
  const job = new PacedJob(() => (isStopped ? undefined : check()));
  const stop = useDocument.subscribe(({ project }, before) => {
    if (useIsSearching.getState() && project !== before.project) searcher.stop();
    job.soon();
  });
  job.soon();
  return () => {
    isStopped = true;
    stop();
    checker.stop();
    searcher.stop();
    found = { problems: NONE, notes: [], unlisted: 0 };
    useChecks.setState(useChecks.getInitialState(), true);
  };
}
