/** What the run says of its people, a few times a second. */
import { create } from "zustand";
import type { Resident, TownReport } from "../../../workers/run/town-report";
import { askSimulator, keepAsking } from "../../run/asking";
import { usePlayback } from "../../run/playback";
import { useRun } from "../../run/run";
import { useSight } from "../../stage/run-stage";
import { useView } from "../../view/view";

/** By level: the people there, and the turns that they took in each minute of town time since the sample before. */
export interface Sample {
  time: number;
  people: number[];
  turns: number[];
  /** Of processor time, for each hour of town time. */
  ms: number;
}

const REPORT_MS = 300;
const MOST_SAMPLES = 240;
/** Over a shorter stretch of town time, the turns taken are mostly chance. */
const SAMPLE_MS = 5000;

export const useCensus = create<{ report?: TownReport; history: Sample[] }>(() => ({ history: [] }));

/** The report that the next sample counts from. */
let sampled: TownReport | undefined;

useRun.subscribe(({ starts, loads }, before) => {
  if (loads !== before.loads) sampled = undefined;
  if (starts !== before.starts) useCensus.setState({ report: undefined, history: [] });
});

function chosen(): Resident | undefined {
  const ref = useView.getState().picked.play.at(-1);
  return ref?.table === "objects" ? { id: ref.id, copy: useSight.getState().copy } : undefined;
}

function withSample(history: Sample[], report: TownReport): Sample[] {
  const { time, people, work, ms } = report;
  if (time < (sampled?.time ?? 0)) sampled = undefined;
  const before = (sampled ??= report);
  const span = time - before.time;
  const past = history.filter((sample) => sample.time <= time);
  const first = past.at(0)?.time ?? time;
  const last = past.at(-1)?.time ?? time;
  if (span < Math.max(SAMPLE_MS, (last - first) / MOST_SAMPLES)) return past;
  sampled = report;
  const turns = work.map((count, level) => ((count - before.work[level]) / span) * 60_000);
  const kept = past.length < MOST_SAMPLES ? past : past.filter((_, i) => i % 2 === 0);
  return [...kept, { time, people, turns, ms: ((ms - before.ms) / span) * 3_600_000 }];
}

async function ask(): Promise<void> {
  const { copy } = usePlayback.getState();
  const report = await askSimulator((remote) => remote.townReport(copy, chosen()));
  if (report && !useRun.getState().isLoading)
    useCensus.setState(({ history }) => ({ report, history: withSample(history, report) }));
}

/** Keeps asking until the returned function is called. */
export function followCensus(): () => void {
  const stops = [
    keepAsking(REPORT_MS, ask),
    useView.subscribe(({ picked }, before) => picked.play !== before.picked.play && void ask()),
  ];
  return () => {
    stops.forEach((stop) => stop());
    useCensus.setState({ report: undefined });
  };
}
