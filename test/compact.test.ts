/** The steps that make the runtime small must not change what any code does. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { withArrows } from "../scripts/compact/arrows.js";
import { reordered } from "../scripts/compact/declaration-order.js";
import { freeFamiliesIn } from "../scripts/compact/field-families.js";
import { fieldsFor } from "../scripts/compact/field-names.js";
import { rivalFieldsIn } from "../scripts/compact/field-rivals.js";
import { withoutIdleFields } from "../scripts/compact/idle-fields.js";
import { withMembersNumbered } from "../scripts/compact/member-names.js";
import { programOf } from "../scripts/compact/program.js";
import { inWorkingOrder, statementsOf } from "../scripts/compact/statements.js";
import { withoutUnusedMethods } from "../scripts/compact/unused-methods.js";
import { withRepeatingNames } from "../scripts/compact/variable-names.js";

const AWKWARD = `
let early = twice(2), table = new Map(), { size } = table;
for (let e of [1, 2]) table.set(e, twice(e));
let listed = [...table], lazily = () => factor;
function twice(e) { return 2 * e; }
function counted() { return arguments.length; }
function own() { return (() => this.own)(); }
function* each(e) { yield e; }
let factor = 3, scaled = lazily(), Base = class { get base() { return factor; } }, Derived = class extends Base {};
function scopes(e, { t, n = e }) {
  class r { self() { return r; } }
  { let i = t; { var a; } e += i; }
  try { throw n; } catch (o) { let s = 1; e += s; }
  return [{ e, t }, a, new r().self() === r, [1].map(function (i) { return i + e + n; })];
}
let result = [early, size, listed, scaled, counted(1, 2), own.call({ own: 1 }), [...each(1)], new Derived().base, scopes(1, { t: 2 })];
`;
const resultOf = (code) => new Function(`"use strict";${code};return result`)();
const backwards = (code) =>
  inWorkingOrder(statementsOf(code).reverse())
    .map(({ text }) => text)
    .join("");

test.each([
  ["writing functions as arrows", withArrows],
  ["putting like with like", (code) => reordered(withArrows(code))],
  ["asking for the worst order", (code) => backwards(withArrows(code))],
  ["renaming variables", withRepeatingNames],
])("%s changes the text and not the result", (_, step) => {
  expect(step(AWKWARD)).not.toBe(AWKWARD);
  expect(resultOf(step(AWKWARD))).toEqual(resultOf(AWKWARD));
});

test("fields that are rivals never come to share a name, or take one that is kept", () => {
  const rivals = new Map([
    ["first", ["second"]],
    ["second", ["first"]],
    ["alone", []],
  ]);
  const fields = fieldsFor(new Set(["first", "second", "alone", "e"]), rivals, new Set());
  const [first, second, alone] = fields.map(({ mark }) => mark);
  const code = `let a = { ${first}: 1, ${second}: 2, e: 3 }, b = { ${alone}: 4, e: 5 };
    let result = [a.${first}, a.${second}, a.e, b.${alone}, b.e];`;
  expect(resultOf(withRepeatingNames(code, fields))).toEqual([1, 2, 3, 4, 5]);
});

test("a method is left out only if its name is the engine's own and no chunk uses it", () => {
  const core = "class A{unused(){}called(){}asked(){}elsewhere(){}outer(){}}a.called(`asked`in a)";
  const own = new Set(["unused", "called", "asked", "elsewhere"]);
  expect(withoutUnusedMethods([core, "a.elsewhere()"], own)).toBe(core.replace("unused(){}", ""));
});

test("a field that nothing reads or nothing writes is left out, but not what working it out does", () => {
  const core = `let log = [];
    class A { unread = 1; asked = 1; constructor() { this.stored = { log, at: log.push(1) }; this.counted = 0; } }
    let a = new A(), b = { first: 1, noisy: log.push(2), taken: 2, elsewhere: 3, outer: 4, last: a.asked };
    let { taken } = b;
    ({ taken: a.filled } = b);
    a.counted++;
    let result = [log, "asked" in a, taken, a.filled, a.counted, a.unwritten?.(log.push(3)), b.unwritten ?? 5, a.outer?.absent(6)];`;
  const idle = ["unread", "stored", "first", "last", "unwritten"];
  const free = new Set([...idle, "asked", "counted", "noisy", "taken", "filled", "elsewhere", "absent"]);
  const [lean] = withoutIdleFields([core, "b.elsewhere"], free);
  expect(resultOf(lean)).toEqual(resultOf(core));
  expect([...free, "outer"].filter((name) => !new RegExp(`[ .]${name}`).test(lean))).toEqual(idle);
});

function programWith(text) {
  const folder = mkdtempSync(join(tmpdir(), "beatwright-"));
  writeFileSync(join(folder, "module.ts"), text);
  const program = programOf([join(folder, "module.ts")]);
  rmSync(folder, { recursive: true });
  return program;
}

const OBJECTS = `
export const wide = { shown: 1, hidden: 2 };
export const read = (view: { shown: number; maybe?: number }) => view.maybe;
export const copy = (view: { shown: number }) => ({ added: 1, ...view });
export const readCopy = (view: { added: number; later?: number }) => view.later;
export const isTested = (view: { shown: number }) => "tested" in view;
export const choose = (either: { left: number } | { right: number }) => either;
export const apart = { stranger: 1 };
`;

test("fields are rivals if one object could have both, even where its type hides one", { tags: ["slow"] }, () => {
  const names = ["shown", "hidden", "maybe", "added", "later", "tested", "left", "right", "stranger"];
  const rivals = rivalFieldsIn(programWith(OBJECTS), new Set(names));
  const rivalsOf = (name) => names.filter((other) => other !== name && rivals.get(name).has(other));
  expect(rivalsOf("hidden")).toEqual(["shown", "maybe", "added", "later", "tested"]);
  expect(rivalsOf("left")).toEqual(["right"]);
  expect(rivalsOf("stranger")).toEqual([]);
});

const CLASSES = `
interface Host { report(): void; halt?(): void }
export class Hosted { private hidden = 1; report() {} halt() {} alone() {} toString() { return "" + this.hidden; } }
export const host: Host = new Hosted();
export class Copied { private kept = 1; copied = this.kept; }
export const text = JSON.stringify(new Copied());
export class Imitated { imitated = 1; }
export const imitation: Imitated = { imitated: 2 };
export class Base { inherited = 1; overridden() {} }
export class Derived extends Base { override overridden() {} }
`;

/** Each family that is free to be renamed, as its name and the lines that declare or mention it. */
function freeFamiliesOf(text) {
  const lineOf = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line;
  return freeFamiliesIn(programWith(text)).map(
    (family) => `${family[0].name.text} ${[...new Set(family.map(lineOf))].join(" ")}`,
  );
}

test("a member is renamed together with all that come to it under another type", { tags: ["slow"] }, () => {
  expect(freeFamiliesOf(CLASSES)).toEqual([
    "report 1 2",
    "halt 1 2",
    "hidden 2",
    "alone 2",
    "imitated 6 7",
    "inherited 8",
    "overridden 8 9",
  ]);
});

// Every field here is optional where it is read, so the type checker would not notice one that was renamed apart.
const FLOWS = `
const wide = { shown: 1, hidden: 2 }, narrow: { shown: number } = wide;
export const again: { shown: number; hidden?: number } = narrow;
const bounded = <T extends { bound?: number }>(each: T) => each.bound;
bounded({ bound: 1 });
const hear = (listener: (news: { heard: number }) => void) => listener;
hear((news: { heard?: number }) => news.heard);
const listed = new Map([[1, { deep: 1 }]]);
export const pairs: Iterable<[number, { deep?: number }]> = listed;
const base: { spread?: number } = {};
export const copy = { spread: 1, ...base };
export const namesake = { hidden: 1 };
`;

test("fields with one name are a family if one value may pass from one to the other", { tags: ["slow"] }, () => {
  expect(freeFamiliesOf(FLOWS)).toEqual([
    "shown 1 2",
    "hidden 1 2",
    "bound 3 4",
    "heard 5 6",
    "deep 7 8",
    "spread 9 10",
    "hidden 11",
  ]);
});

const ESCAPES = `
const state = { saved: 1, within: [{ inner: 1 }] };
export const save = (): unknown => state;
export const either = (other: unknown) => [other ? { absorbed: 1 } : other];
export const fill = (all: unknown[]) => all.push({ pushed: 1 });
export const parsed: { read: number } = JSON.parse("");
const row = { tabled: 1 };
export const table: Record<string, number> = row;
export const entries = (each: { listed: number }) => Object.entries(each);
export const pick = (each: { picked: number }, key: "picked") => each[key];
export const blind = { guessed: 1, tested: 1 }, guess = (each: any, other: object) => each.guessed ?? "tested" in other;
export const options: Intl.PluralRulesOptions = { type: "ordinal" };
export const piece = (): object | undefined => ({ given: 1 });
export const free = { saved: 1, type: 1 };
`;

test("a field keeps its name where the type checker loses sight of it, and only there", { tags: ["slow"] }, () => {
  expect(freeFamiliesOf(ESCAPES)).toEqual(["saved 13", "type 13"]);
});

// A fault here is a flow that scripts/compact/flows.js has missed, or a mention that mentions.js has.
test("the engine still type-checks with its members renamed", { tags: ["slow"] }, () => {
  const entries = ["src/engine/index.ts", "src/engine/background.ts"];
  const { texts } = withMembersNumbered(programOf(entries));
  const faults = ts.getPreEmitDiagnostics(programOf(entries, texts));
  expect(faults.map(({ file, messageText }) => [file?.fileName, messageText])).toEqual([]);
});
