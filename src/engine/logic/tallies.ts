import type { Predicate } from "./formula";

/** No id of a user's has a space in it. */
export const TALLY = "story tally";

export const isTally = ({ id }: Predicate): boolean => id === TALLY;

/**
 * Counts that belong to the story and not to the world, such as the visits to a beat. They are one hidden value, whose
 * argument is the number of a key and not an entity.
 */
export class Tallies {
  readonly predicate: Predicate;
  private readonly numbers = new Map<string, number>();
  private readonly entries: { key: string; meaning: string }[] = [];

  constructor(index: number) {
    this.predicate = {
      index,
      id: TALLY,
      fact: { sentence: "{tally} is {amount}", roles: [{ id: "tally" }], counter: {} },
      domains: [{ label: "Tally", character: false, members: [], has: new Set() }],
      single: -1,
      changes: true,
      range: { type: "number", step: 1, initial: 0 },
    };
  }

  /** `meaning` is a phrase, such as "the number of visits to “Hub”". Without one, it keeps what it has. */
  numberOf(key: string, meaning?: string): number {
    const number = this.numbers.get(key) ?? this.entries.length;
    this.numbers.set(key, number);
    this.entries[number] = { key, meaning: meaning ?? this.entries.at(number)?.meaning ?? key };
    return number;
  }

  keyOf(number: number): string {
    return this.entries[number].key;
  }

  meaningOf(number: number): string {
    return this.entries[number].meaning;
  }
}
