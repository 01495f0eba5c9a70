/** Something wrong with a project, and where. An error stops the part that it names from being used. */
export interface Problem {
  severity: "error" | "warning";
  /** A path into the document, such as `events.unlock.needs[1]`. */
  place: string;
  message: string;
  /** Of a warning: it is work for Complete, or a limit was reached before it was known whether there is an error. */
  sort?: "gap" | "undecided";
}

export const errorAt = (place: string, message: string): Problem => ({ severity: "error", place, message });

/** Input that cannot be read at all. The message is written for the user; `place` is a line and column, or a path. */
export class InputError extends Error {
  constructor(
    readonly reason: string,
    readonly place = "",
  ) {
    super(place ? `${place}: ${reason}` : reason);
    this.name = "InputError";
  }
}

/** A file that may be sound, but is beyond a limit, or from a later version. There is nothing in it to salvage. */
export class OutOfReach extends InputError {}

/** What `attempt` answers, or where it throws an InputError, what `otherwise` makes of that. */
export function unlessFaulty<T, Else = undefined>(attempt: () => T, otherwise?: (fault: InputError) => Else): T | Else;
export function unlessFaulty(attempt: () => unknown, otherwise?: (fault: InputError) => unknown): unknown {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof InputError) return otherwise?.(error);
    throw error;
  }
}

export function lineAndColumn(text: string, offset: number): string {
  let line = 1;
  let lineStart = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) {
    line++;
    lineStart = at + 1;
  }
  return `line ${line}, column ${offset - lineStart + 1}`;
}
