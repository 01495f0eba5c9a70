/** Which snapshots are kept. They thin out with age, and named versions are never touched. */
import type { StoredVersion } from "./open";

const MINUTE = 60_000;
const DAY = 86_400_000;

export const SNAPSHOT_MS = 10 * MINUTE;
const LATEST = 12;
const MOST_BYTES = 100_000_000;
/** The last of each day for two weeks, and of each week for a year. */
const TIERS = [
  { span: DAY, count: 14 },
  { span: 7 * DAY, count: 52 },
];

/** `versions` has the latest first. */
export function expired(versions: StoredVersion[]): StoredVersion[] {
  const snapshots = versions.filter(({ name }) => name === undefined);
  const kept = new Set(snapshots.slice(0, LATEST));
  for (const { span, count } of TIERS) {
    const period = (i: number): number => Math.floor((snapshots[i]?.savedAt ?? NaN) / span);
    for (const last of snapshots.filter((_, i) => period(i) !== period(i - 1)).slice(0, count)) kept.add(last);
  }
  let bytes = 0;
  return snapshots.filter((each, i) => !kept.has(each) || ((bytes += each.bytes) > MOST_BYTES && i > 0));
}
