// Short names for the engine's own fields. While the code is put in order, each is spelled as a "mark": one character
// that the code has nowhere else. So it takes up the room that it will in the end, and can still be told from the others.
import { SHORT_NAMES } from "./short-names.js";

const FIRST_MARK = 0x3400;
const MARKS = /[\u3400-\u4db5]/g;

/**
 * A record for each field of some `names`, with its `mark` and its `rivals`: those that cannot have the same name.
 * One that has no entry in `rivalNames` keeps its name. Those `ofLibraries` are rivals of all.
 */
export function fieldsFor(names, rivalNames, ofLibraries) {
  const fields = new Map(
    [...names]
      .filter((name) => rivalNames.has(name))
      .map((original, i) => [original, { original, mark: String.fromCharCode(FIRST_MARK + i), places: [] }]),
  );
  const kept = SHORT_NAMES.filter((name) => names.has(name) && !fields.has(name)).map((name) => ({
    name,
    isFixed: true,
  }));
  for (const [original, field] of fields) {
    const others = new Set(ofLibraries.has(original) ? names : [...rivalNames.get(original), ...ofLibraries]);
    others.delete(original);
    field.rivals = [...kept, ...[...others].flatMap((other) => fields.get(other) ?? [])];
  }
  return [...fields.values()];
}

export const hasMarks = (code) => code.search(MARKS) >= 0;

/** Gives each field that has no name yet the first that its rivals have left. */
export function nameInTurn(fields) {
  for (const field of fields.filter(({ name }) => !name)) {
    const taken = new Set(field.rivals.map(({ name }) => name));
    field.name = SHORT_NAMES.find((name) => !taken.has(name));
  }
}

/** Names the fields that some code marks, and records the `places` of each in the new code. */
export function withFieldsNamed(code, fields) {
  const fieldOf = (mark) => fields[mark.charCodeAt(0) - FIRST_MARK];
  const counts = new Map();
  for (const [mark] of code.matchAll(MARKS)) counts.set(fieldOf(mark), (counts.get(fieldOf(mark)) ?? 0) + 1);
  // A field with many rivals keeps its name from them all, so it must be the commoner to earn a short one.
  const claimOf = (field) => counts.get(field) / (field.rivals.length + 1) ** 1.5;
  nameInTurn([...counts.keys()].sort((a, b) => claimOf(b) - claimOf(a)));
  let growth = 0;
  return code.replace(MARKS, (mark, place) => {
    const { name, places } = fieldOf(mark);
    places.push(place + growth);
    growth += name.length - 1;
    return name;
  });
}
