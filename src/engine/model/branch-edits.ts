/** Edits that make an arc branch, loop and end. Each changes the arc on its board, which is a copy, and returns a beat's id. */
import type { Board } from "./card-edits";
import type { Id } from "./ids";
import type { Exit, Response } from "./play";
import type { Arc, Beat } from "./project";

export function addBeat({ arc, newId }: Board, row: number, fields: Omit<Beat, "id" | "cards">): Id {
  const id = newId();
  arc.beats.splice(row, 0, { id, cards: [], ...fields });
  return id;
}

/** The first of a series of names that no beat has. */
function freeLabel({ beats }: Arc, nth: (n: number) => string): string {
  const taken = new Set(beats.map(({ label }) => label));
  let n = 0;
  while (taken.has(nth(n))) n++;
  return nth(n);
}

const branchLabel = (n: number): string =>
  `Branch ${String.fromCharCode(65 + (n % 26))}${n < 26 ? "" : Math.floor(n / 26) + 1}`;

/** It takes the place of the jump that left its branch, and of a last heading that nothing leads to any longer. */
export function addEndingAt(board: Board, row: number, ending: Id): Id {
  const { arc } = board;
  const id = addBeat(board, row, { ending });
  const isSpare = (at: number): boolean => {
    const beat = arc.beats.at(at);
    const above = arc.beats[at - 1];
    const isLedTo = arc.beats.some(
      ({ exits, calls }) => calls === beat?.id || exits?.some(({ to }) => to === beat?.id),
    );
    return (
      beat?.cards.length === 0 &&
      (beat.until ?? beat.ending ?? beat.act ?? beat.calls ?? beat.returns ?? beat.note) === undefined &&
      !beat.exits?.some(({ effects, tags, note }) => effects ?? tags ?? note) &&
      above.ending !== undefined &&
      !isLedTo
    );
  };
  const { exits, label } = arc.beats.at(row + 1) ?? {};
  if (exits && exits.length <= 1 && exits[0]?.choice === undefined && label === undefined && isSpare(row + 1))
    arc.beats.splice(row + 1, 1);
  const last = arc.beats.length - 1;
  if (last > row && !arc.beats[last].exits && isSpare(last)) arc.beats.pop();
  return id;
}

/** Two empty branches that rejoin. Without `isChoice`, the first is for a condition that has yet to be given. */
export function addFork(board: Board, row: number, isChoice: boolean): Id {
  const { arc, newId } = board;
  const first = addBeat(board, row, { label: freeLabel(arc, branchLabel) });
  const second = addBeat(board, row + 1, { label: freeLabel(arc, branchLabel) });
  const join = addBeat(board, row + 2, { label: freeLabel(arc, (n) => `Together again${n > 0 ? ` ${n + 1}` : ""}`) });
  addBeat(board, row + 1, { exits: [{ id: newId(), to: join }] });
  const exits: Exit[] = [first, second].map((to, i) => ({
    id: newId(),
    to,
    ...(isChoice && { choice: `Choice ${i + 1}` }),
  }));
  return addBeat(board, row, { exits });
}

/** Gives a fork another branch, which rejoins where the others do. */
export function addBranch(board: Board, fork: Id): Id | undefined {
  const { arc, newId } = board;
  const rowOf = (id: Id): number => arc.beats.findIndex((beat) => beat.id === id);
  const exits = arc.beats.at(rowOf(fork))?.exits;
  if (!exits) return undefined;
  const last = Math.max(rowOf(fork), ...exits.map(({ to }) => rowOf(to)));
  const join = arc.beats.slice(rowOf(fork) + 1, last).findLast((beat) => beat.exits?.length === 1)?.exits?.[0].to;
  // It goes at the end of the last branch, or failing that of the arc, where it must not be run into.
  const row = join !== undefined && rowOf(join) > last ? rowOf(join) : arc.beats.length;
  const label = addBeat(board, row, { label: freeLabel(arc, branchLabel) });
  const above = arc.beats[row - 1];
  if (!above.exits && above.ending === undefined && !above.returns)
    addBeat(board, row, { exits: row < arc.beats.length - 1 && join ? [{ id: newId(), to: join }] : [] });
  addExit(
    exits,
    newId(),
    label,
    exits.some(({ choice }) => choice !== undefined),
  );
  return label;
}

/** It goes before the way that is taken when no other is. */
export function addExit(exits: Exit[], id: Id, to: Id, isChoice: boolean): void {
  const fallback = exits.findIndex(({ choice, when }) => choice === undefined && !when);
  const exit = { id, to, ...(isChoice && { choice: `Choice ${exits.length + 1}` }) };
  exits.splice(fallback < 0 ? exits.length : fallback, 0, exit);
}

/** A way back to the nearest named branch above, or else to the beginning, which the player may choose. */
export function addLoop(board: Board, row: number): Id {
  const { arc, newId } = board;
  const named = arc.beats.slice(0, row).findLast(({ label }) => label !== undefined)?.id;
  const onward = addBeat(board, row, { label: "Afterwards" });
  const top = named ?? addBeat(board, 0, { label: "The top" });
  const exits = [
    { id: newId(), to: onward, choice: "Go on" },
    { id: newId(), to: top, choice: "Once more" },
  ];
  return addBeat(board, named === undefined ? row + 1 : row, { exits });
}

export type Answer = Pick<Response, "repair" | "line" | "ending">;

/** Changes the answer of the response at `index`, or else adds one, ahead of any that is wider. No answer removes it. */
export function setResponse(
  { arc, newId }: Board,
  index: number | undefined,
  scope: Omit<Response, keyof Answer | "id">,
  answer?: Answer,
): void {
  const responses = arc.responses ?? [];
  const { repair, line, ending, ...kept } =
    index === undefined ? { id: newId(), ...scope, ...answer } : responses[index];
  responses.splice(index ?? 0, index === undefined ? 0 : 1, ...(answer ? [{ ...kept, ...answer }] : []));
  if (responses.length > 0) arc.responses = responses;
  else delete arc.responses;
}
