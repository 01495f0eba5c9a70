/** Which keys are commands, by where the author is. */

export type Place =
  /** A dialog, a list of choices or a menu. */
  | "dialog"
  /** A field that edits the document, and so has its undo. */
  | "field"
  /** Any other input, such as a search box. */
  | "text"
  /** Among a card's words and lines, but not in one. */
  | "writing"
  /** On a page or in the inspector, but not in a field. */
  | "form"
  | "workspace";

export const DELETING = ["delete", "backspace"];

const SAVING = ["mod+s", "mod+shift+s"];
/** These mean nothing to a text field, so they work from inside one. */
const WHILE_TYPING = [...SAVING, "mod+k", "mod+o", "mod+f", "mod+h", "mod+e", "mod+enter"];
const UNDOING = ["mod+z", "mod+shift+z", "mod+y"];

export function mayRun(keys: string, place: Place): boolean {
  switch (place) {
    case "dialog":
      return SAVING.includes(keys);
    case "field":
      return WHILE_TYPING.includes(keys) || UNDOING.includes(keys);
    case "text":
      return WHILE_TYPING.includes(keys);
    case "writing":
      return !DELETING.includes(keys) && !/^(shift\+)?.$/.test(keys);
    case "form":
      return !DELETING.includes(keys);
    case "workspace":
      return true;
  }
}
