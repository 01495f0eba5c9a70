/** What has happened in a playthrough, and why. */
import type { Id } from "../model/ids";

export const ENTRY_TYPES = ["arc", "event", "player", "skip", "repair", "refusal", "rule", "stuck", "ending"] as const;

export interface Entry {
  time: number;
  type: (typeof ENTRY_TYPES)[number];
  text: string;
  /** Of a repair: the events that it adds. */
  steps?: string[];
  /** Of a refusal: what is said to the player, by whom, and the explanation, which is not for them. */
  line?: string;
  speaker?: Id;
  reason?: string;
  arc?: Id;
  beat?: Id;
  card?: Id;
}

const MOST_KEPT = 300;

export class Journal {
  entries: Entry[] = [];
  /** How many there have ever been. */
  count = 0;

  constructor(
    private readonly clock: { readonly time: number },
    private readonly onNote?: (entry: Entry) => unknown,
  ) {}

  note(entry: Omit<Entry, "time">): void {
    this.count++;
    const dated = { time: this.clock.time, ...entry };
    this.onNote?.(dated);
    if (this.entries.push(dated) > MOST_KEPT) this.entries.shift();
  }
}
