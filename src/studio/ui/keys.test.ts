import { expect, test } from "vitest";
import { keysOf } from "./keys";

const press = (key, code, keyCode, ...held) => ({
  key,
  code,
  keyCode,
  isComposing: held.includes("composing"),
  ...Object.fromEntries(["ctrl", "meta", "alt", "shift"].map((name) => [`${name}Key`, held.includes(name)])),
  getModifierState: (name) => held.includes(name),
});

test.each([
  ["QWERTY", press("Z", "KeyZ", 90, "ctrl", "shift"), "mod+shift+z"],
  ["Cyrillic", press("я", "KeyZ", 90, "ctrl"), "mod+z"],
  ["Cyrillic, with no key code", press("ы", "KeyS", 0, "ctrl"), "mod+s"],
  ["Cyrillic, for a full stop", press("ю", "Period", 190), "."],
  ["AZERTY, whose Z is on the W key", press("z", "KeyW", 90, "ctrl"), "mod+z"],
  ["AZERTY, for a digit", press("&", "Digit1", 49, "alt"), "alt+1"],
  ["AZERTY, which shifts for a digit", press("1", "Digit1", 49, "alt", "shift"), "alt+1"],
  ["AZERTY, which shifts for a full stop", press(".", "Comma", 190, "shift"), "."],
  ["Dvorak", press("s", "Semicolon", 83, "ctrl"), "mod+s"],
  ["AltGr, which only types", press("€", "KeyE", 69, "ctrl", "alt", "AltGraph"), ""],
  ["an input method", press("Enter", "Enter", 13, "composing"), ""],
  ["Safari's input method", press("Enter", "Enter", 229), ""],
])("a key is known on %s", (_, event, keys) => expect(keysOf(event, false)).toBe(keys));

test.each([
  [press("π", "KeyP", 80, "alt"), "alt+p"],
  [press("¡", "Digit1", 49, "alt", "AltGraph"), "alt+1"],
  [press("Dead", "KeyE", 69, "alt"), "alt+e"],
])("a Mac's Option key does not hide the key (%#)", (event, keys) => expect(keysOf(event, true)).toBe(keys));
