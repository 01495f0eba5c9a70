/** Waiting for the author to stop editing, for work that the next edit would make useless. */
import { startTransition, useEffect, useState } from "react";
import { onDiff } from "./document";

const PAUSE_MS = 1000;

let editedAt = -Infinity;
onDiff(() => (editedAt = performance.now()));

/** Resolves at once if there has been no edit lately. */
export async function editsPaused(): Promise<void> {
  const rest = (): number => editedAt + PAUSE_MS - performance.now();
  while (rest() > 0) await new Promise((resolve) => setTimeout(resolve, rest()));
}

/** The value as it was at the last pause, drawn in the background. Undefined at first. */
export function useAtPause<T extends object>(value: T): T | undefined {
  const [kept, keep] = useState<T>();
  useEffect(() => {
    let isLatest = true;
    void editsPaused().then(() => isLatest && startTransition(() => keep(value)));
    return () => void (isLatest = false);
  }, [value]);
  return kept;
}
