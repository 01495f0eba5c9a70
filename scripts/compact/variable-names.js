// Chooses the letters of variables and fields so that the code repeats itself as much as it can, which is what gzip rewards.
// One letter of a name can change without moving any other text, so a change is tried in place and undone if it is worse.
import { Visitor } from "vite";
import { withFieldsNamed } from "./field-names.js";
import { Repeats } from "./repeats.js";
import { LETTERS } from "./short-names.js";
import { edited, parse, scopesOf } from "./syntax.js";

/** For a local variable, rarer letters hardly ever win, and each takes time to try. */
const LOCAL_LETTERS = LETTERS.slice(0, 18);
const KEYWORDS = ["as", "do", "if", "in", "of"];
/** In the first rounds a small loss may be accepted, so as not to stop at the first arrangement that no one change improves. */
const TOLERANCES = [3, 2.5, 2, 1.6, 1.3, 1, 0.5, 0];
const MOST_SWAPPED = 6;

/** Each variable, with the places where it is spelled, and its `rivals`: those that cannot have the same name. */
function variablesOf(code) {
  const scopes = scopesOf(parse(code));
  // A declared class is a variable both outside itself and within, so a variable is known by its declaration.
  const variables = new Map();
  const recordsOf = (list) => list.flatMap((each) => variables.get(each?.identifiers[0]) ?? []);
  for (const scope of scopes)
    for (const { name, identifiers, references } of scope.variables) {
      if (identifiers.length === 0) continue;
      const known = variables.get(identifiers[0]) ?? {
        name,
        isTopLevel: scope.type === "module",
        places: [],
        rivals: [],
      };
      const places = [...identifiers, ...references.map(({ identifier }) => identifier)].map(({ start }) => start);
      known.places = [...new Set([...known.places, ...places])].sort((a, b) => a - b);
      variables.set(identifiers[0], known);
    }
  for (const scope of scopes.filter(({ type }) => type !== "module")) {
    const own = recordsOf(scope.variables);
    const visible = recordsOf([
      ...scope.through.map(({ resolved }) => resolved),
      ...scope.variableScope.variables.filter(({ defs }) => defs[0]?.parent?.kind === "var"),
      ...(scope.upper?.type === "catch" ? scope.upper.variables : []),
    ]);
    for (const variable of own) variable.rivals.push(...own, ...visible);
    for (const variable of visible) variable.rivals.push(...own);
  }
  for (const variable of variables.values())
    variable.rivals = [...new Set(variable.rivals)].filter((rival) => rival !== variable);
  // A top-level name that a local variable also has stays taken when it is given up.
  const localNames = new Set([...variables.values()].flatMap(({ isTopLevel, name }) => (isTopLevel ? [] : name)));
  for (const variable of variables.values()) variable.hasNamesake = localNames.has(variable.name);
  return [...variables.values()];
}

const rivalsCalled = (name, { rivals }) => rivals.filter((rival) => rival.name === name);

/** Gives a local variable or a field a letter, and its own to any rivals that had that one, if that gains more than `least`. */
function tryLetter(repeats, variable, letter, least) {
  const { name } = variable;
  const swapped = rivalsCalled(letter, variable);
  if (letter === name || swapped.length > MOST_SWAPPED) return;
  if (swapped.some((rival) => rival.isTopLevel || rival.isFixed || rivalsCalled(name, rival).length > 1)) return;
  const places = [variable, ...swapped].flatMap((each) => each.places).sort((a, b) => a - b);
  if (!repeats.trySwap(places, name, letter, least)) return;
  variable.name = letter;
  for (const rival of swapped) rival.name = name;
}

/** Changes one of the two letters of a top-level name, if the new name is not `taken` and that gains more than `least`. */
function tryInPair(repeats, variable, { at, letter }, least, taken) {
  const { name } = variable;
  const other = at === 0 ? letter + name[1] : name[0] + letter;
  if (taken.has(other)) return;
  const places = variable.places.map((place) => place + at);
  if (!repeats.trySwap(places, name[at], letter, least)) return;
  variable.name = other;
  if (!variable.hasNamesake) taken.delete(name);
  taken.add(other);
  variable.hasNamesake = false;
}

/** Numbers between 0 and 1, which are the same in every build. */
function randomNumbers() {
  let state = 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** `{ a }` as `{ a: a }` or `{ a as a }`, so that the variable can change while the field or the export does not. */
function withoutShorthand(code) {
  const edits = [];
  const Property = ({ shorthand, key, start }) => shorthand && edits.push({ start, end: start, text: `${key.name}:` });
  const ExportSpecifier = ({ local, start, end }) =>
    local.end === end && edits.push({ start, end: start, text: `${local.name} as ` });
  new Visitor({ Property, ExportSpecifier }).visit(parse(code));
  return edited(code, edits);
}

/** Each name that may change, with the `place` around which a change is judged, and the letters to try. */
function choicesAmong(variables, fields) {
  const middleOf = ({ places }) => places[places.length >> 1];
  const locals = variables.filter(({ isTopLevel, name }) => !isTopLevel && name.length === 1);
  const topLevel = variables.filter(({ isTopLevel, name }) => isTopLevel && name.length === 2);
  const shortFields = fields.filter(({ name }) => name?.length === 1);
  return [
    ...locals.map((named) => ({ named, place: named.places[0], letters: LOCAL_LETTERS })),
    ...shortFields.map((named) => ({ named, place: middleOf(named), letters: LETTERS })),
    ...topLevel.map((named) => ({ named, place: middleOf(named), letters: LETTERS })),
  ].sort((a, b) => a.place - b.place);
}

function search(code, choices, taken) {
  const repeats = new Repeats(code);
  const random = randomNumbers();
  for (const tolerance of TOLERANCES) {
    const least = () => tolerance * Math.log(random());
    repeats.rewind();
    for (const { named, place, letters } of choices) {
      repeats.advanceTo(place);
      for (const letter of letters)
        if (named.isTopLevel) for (const at of [0, 1]) tryInPair(repeats, named, { at, letter }, least(), taken);
        else tryLetter(repeats, named, letter, least());
    }
  }
}

/** Each of the `fields` that the code marks is left with the `name` that was chosen for it. */
export function withRepeatingNames(minified, fields = []) {
  const code = withFieldsNamed(withoutShorthand(minified), fields);
  const variables = variablesOf(code);
  const choices = choicesAmong(variables, fields);
  search(code, choices, new Set([...KEYWORDS, ...variables.map(({ name }) => name)]));
  const renamed = edited(
    code,
    choices.flatMap(({ named: { name, places } }) =>
      places.map((start) => ({ start, end: start + name.length, text: name })),
    ),
  );
  const bindingsOf = (all) => all.map(({ places }) => places).join(" ");
  if (bindingsOf(variablesOf(renamed)) !== bindingsOf(variables)) throw new Error("A new name has hidden another.");
  return renamed;
}
