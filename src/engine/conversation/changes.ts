/** Changes to a text, as an editor takes them. */
import { longestAscending } from "../model/records/order";

export interface TextChange {
  from: number;
  to: number;
  insert: string;
}

/** The changes are in order, and do not overlap. */
export function withChanges(text: string, changes: TextChange[]): string {
  const pieces = changes.map(({ from, insert }, i) => text.slice(changes[i - 1]?.to ?? 0, from) + insert);
  return pieces.join("") + text.slice(changes.at(-1)?.to ?? 0);
}

/** Where the words of each row begin, for the rows that no other is like. */
function uniqueRows(text: string): Map<string, number> {
  const places = new Map<string, number>();
  const repeated = new Set<string>();
  for (const { 0: words, index } of text.matchAll(/\S.*/g)) {
    if (places.has(words)) repeated.add(words);
    places.set(words, index);
  }
  for (const words of repeated) places.delete(words);
  return places;
}

/** Changes that leave alone the rows which both texts have, so that a caret in one of those stays where it is. */
export function changesBetween(before: string, after: string): TextChange[] {
  const old = uniqueRows(before);
  const shared = [...uniqueRows(after)].flatMap(([words, now]) => {
    const was = old.get(words);
    return was === undefined ? [] : { was, now, length: words.length };
  });
  const inOrder = longestAscending(shared.map(({ was }) => `${was}`.padStart(12, "0")));
  const kept = [...shared.filter((_, i) => inOrder.has(i)), { was: before.length, now: after.length, length: 0 }];
  return kept.flatMap(({ was, now }, i): TextChange[] => {
    const above = kept[i - 1] ?? { was: 0, now: 0, length: 0 };
    let from = above.was + above.length;
    let start = above.now + above.length;
    let to = was;
    let end = now;
    for (; from < to && start < end && before[from] === after[start]; start++) from++;
    for (; from < to && start < end && before[to - 1] === after[end - 1]; end--) to--;
    return from === to && start === end ? [] : [{ from, to, insert: after.slice(start, end) }];
  });
}
