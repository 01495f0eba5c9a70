/** The project's problems, found afresh in a worker a moment after every edit. */
import { create } from "zustand";
import { WORLD_PARTS } from "../../engine/logic/world";
import { isEqual } from "../../engine/model/equal";
import type { Problem } from "../../engine/model/problem";
import type { Write } from "../../engine/model/records/record";
import { keyOf, type Ref, refAt } from "../../engine/model/tables";
import type { CheckerApi, Findings } from "../../workers/checker.worker";
import { useDocument } from "../document/document";
import { PacedJob } from "./paced-job";
import { WorkerLink, WorkerStopped } from "./worker-link";

interface Checks extends Findings {
  /** By the key of the row that they are in. */
  byRow: ReadonlyMap<string, Problem[]>;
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

export const useChecks = create<Checks>(() => ({ problems: NONE, unlisted: 0, byRow: new Map() }));

export const useProblemsIn = (ref: Ref): Problem[] => useChecks(({ byRow }) => byRow.get(keyOf(ref)) ?? NONE);

const checker = new WorkerLink<CheckerApi>(
  () => new Worker(new URL("../../workers/checker.worker.ts", import.meta.url), { type: "module" }),
);

function publish(findings: Findings): void {
  const known = useChecks.getState();
  if (!known.failure && isEqual(findings.problems, known.problems)) return;
  const byRow = new Map<string, Problem[]>();
  for (const problem of findings.problems) {
    const ref = refAt(problem.place);
    if (ref) byRow.set(keyOf(ref), [...(byRow.get(keyOf(ref)) ?? []), problem]);
  }
  useChecks.setState({ ...findings, byRow }, true);
}

async function check(): Promise<void> {
  try {
    // Of an imported file, only that it is there matters.
    const { isFresh, writes } = checker.updateFor(PARTS);
    const light = writes.map(([key, record]): Write =>
      record?.within === "assets" ? [key, { ...record, value: { ...Object(record.value), data: "" } }] : [key, record],
    );
    publish(await checker.call<Findings>((remote) => remote.check({ isFresh, writes: light })));
  } catch (error) {
    checker.stop();
    if (!(error instanceof WorkerStopped))
      useChecks.setState({ failure: error instanceof Error ? error.message : String(error) });
  }
}

/** Checks the open project until the returned function is called. */
export function keepChecking(): () => void {
  let isStopped = false;
  const job = new PacedJob(() => (isStopped ? undefined : check()));
  const stop = useDocument.subscribe(() => job.soon());
  job.soon();
  return () => {
    isStopped = true;
    stop();
    checker.stop();
    useChecks.setState(useChecks.getInitialState(), true);
  };
}
