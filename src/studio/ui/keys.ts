const IS_MAC = /Mac|iPhone|iPad/.test(globalThis.navigator?.userAgent);

const NAMES: Record<string, string> = {
  mod: IS_MAC ? "⌘" : "Ctrl",
  alt: IS_MAC ? "⌥" : "Alt",
  shift: "Shift",
  enter: "Enter",
  escape: "Esc",
  delete: "Del",
  arrowup: "↑",
  arrowdown: "↓",
  arrowleft: "←",
  arrowright: "→",
};

export function showKeys(keys: string): string {
  return keys
    .split("+")
    .map((key) => NAMES[key] ?? key.toUpperCase())
    .join(IS_MAC ? " " : "+");
}

/** The key belongs to an input method. Safari ends the composition first, and tells of it only by this code. */
export const isComposing = ({ isComposing: is, keyCode }: KeyboardEvent): boolean => is || keyCode === 229;

const PUNCTUATION: Partial<Record<string, string>> = { Comma: ",", Period: "." };

/** What the key is called in a shortcut: the character that it types, or failing that the Latin one on the same key. */
function nameOf({ key, code, keyCode, altKey }: KeyboardEvent): string {
  const isNamed = /^[A-Z]\w+$/.test(key) && key !== "Dead";
  if (isNamed || /^[a-z\d,.]$/i.test(key)) return key.toLowerCase();
  // Unlike `code`, this follows the layout, so Option+P is still P on Dvorak.
  if (keyCode >= 65 && keyCode <= 90) return String.fromCharCode(keyCode).toLowerCase();
  if (/^Digit\d$/.test(code)) return code.slice(-1);
  // A Latin layout has all the letters somewhere else.
  if (!altKey && /^[\p{ASCII}\p{Script=Latin}]+$/u.test(key)) return key.toLowerCase();
  return /^Key[A-Z]$/.test(code) ? code.slice(-1).toLowerCase() : (PUNCTUATION[code] ?? key.toLowerCase());
}

/** A key press as a command's `keys` would have it. Empty for one that can only be typing. */
export function keysOf(event: KeyboardEvent, isMac = IS_MAC): string {
  // Firefox also calls a Mac's Option key AltGraph.
  if (isComposing(event) || (!isMac && event.getModifierState("AltGraph"))) return "";
  // On AZERTY it takes Shift to type a digit or a full stop.
  const isShifted = event.shiftKey && !/^[\d,.]$/.test(event.key);
  const modifiers = [(event.ctrlKey || event.metaKey) && "mod", event.altKey && "alt", isShifted && "shift"];
  return [...modifiers.filter(Boolean), nameOf(event)].join("+");
}

/** Escape in such a field takes back the typing, or closes its list of completions, and leaves the dialog open. */
export function leaveEscapeToField(event: KeyboardEvent): void {
  if (event.target instanceof Element && event.target.closest('[data-typed="true"], .cm-content[aria-controls]'))
    event.preventDefault();
}
