// Chooses the letters of local variables so that the code repeats itself as much as it can, which is what gzip rewards.
// A name of one letter can change without moving any other text, so a change is tried in place and undone if it is worse.
import { Visitor } from "vite";
import { Repeats } from "./repeats.js";
import { edited, parse, scopesOf } from "./syntax.js";

/** The commonest in minified code. Rarer ones hardly ever win, and each takes time to try. */
const LETTERS = [..."etnriaoscludfp"];
/** In the first rounds a small loss may be accepted, so as not to stop at the first arrangement that no one change improves. */
const TOLERANCES = [4, 3.5, 3, 2.5, 2, 1.75, 1.5, 1.25, 1, 0.5, 0, 0];
const MOST_SWAPPED = 3;

/** Each variable, with the places where it is spelled, and its `rivals`: those that cannot have the same name. */
function variablesOf(code) {
  const scopes = scopesOf(parse(code));
  // A declared class is a variable both outside itself and within, so a variable is known by its declaration.
  const variables = new Map();
  const recordsOf = (list) => list.flatMap((each) => variables.get(each?.identifiers[0]) ?? []);
  for (const scope of scopes)
    for (const { name, identifiers, references } of scope.variables) {
      if (identifiers.length === 0) continue;
      const known = variables.get(identifiers[0]) ?? { name, isLocal: scope.type !== "module", places: [], rivals: [] };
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
  return [...variables.values()];
}

const rivalsCalled = (name, { rivals }) => rivals.filter((rival) => rival.name === name);

/** Gives a variable a letter, and its own to any rivals that had that one, if that gains more than `least`. */
function tryLetter(repeats, variable, letter, least) {
  const { name } = variable;
  const swapped = rivalsCalled(letter, variable);
  if (letter === name || swapped.length > MOST_SWAPPED) return;
  if (swapped.some((rival) => !rival.isLocal || rivalsCalled(name, rival).length > 1)) return;
  const places = [variable, ...swapped].flatMap((each) => each.places).sort((a, b) => a - b);
  if (repeats.swap(places, name, letter) <= least) {
    repeats.swap(places, name, letter);
    return;
  }
  variable.name = letter;
  for (const rival of swapped) rival.name = name;
}

/** Numbers between 0 and 1, which are the same in every build. */
function randomNumbers() {
  let state = 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** `{ a }` as `{ a: a }`, so that the variable can change while the field does not. */
function withoutShorthand(code) {
  const edits = [];
  const Property = ({ shorthand, key, start }) => shorthand && edits.push({ start, end: start, text: `${key.name}:` });
  new Visitor({ Property }).visit(parse(code));
  return edited(code, edits);
}

export function withRepeatingNames(minified) {
  const code = withoutShorthand(minified);
  const variables = variablesOf(code);
  const locals = variables
    .filter(({ isLocal, name }) => isLocal && name.length === 1)
    .sort((a, b) => a.places[0] - b.places[0]);
  const repeats = new Repeats(code);
  const random = randomNumbers();
  for (const tolerance of TOLERANCES) {
    repeats.rewind();
    for (const variable of locals) {
      repeats.advanceTo(variable.places[0]);
      for (const letter of LETTERS) tryLetter(repeats, variable, letter, tolerance * Math.log(random()));
    }
  }
  const renamed = edited(
    code,
    locals.flatMap(({ name, places }) => places.map((start) => ({ start, end: start + 1, text: name }))),
  );
  const bindingsOf = (all) => all.map(({ places }) => places).join(" ");
  if (bindingsOf(variablesOf(renamed)) !== bindingsOf(variables)) throw new Error("A new name has hidden another.");
  return renamed;
}
