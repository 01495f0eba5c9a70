/** The steps that make the runtime small must not change what any code does. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { withArrows } from "../scripts/compact/arrows.js";
import { reordered } from "../scripts/compact/declaration-order.js";
import { fieldsFor } from "../scripts/compact/field-names.js";
import { rivalFieldsIn } from "../scripts/compact/field-rivals.js";
import { withMembersNumbered } from "../scripts/compact/member-names.js";
import { programOf } from "../scripts/compact/program.js";
import { sealedMembersIn } from "../scripts/compact/sealed-members.js";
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

test("a member may be renamed only if nothing comes to it under another type", { tags: ["slow"] }, () => {
  const sealed = sealedMembersIn(programWith(CLASSES));
  expect([...sealed.values()].flat().map(({ name }) => name.text)).toEqual(["hidden", "alone", "kept", "inherited"]);
});

// A fault here is a use of a member that scripts/compact/sealed-members.js has missed.
test("the engine still type-checks with its members renamed", { tags: ["slow"] }, () => {
  const entries = ["src/engine/index.ts", "src/engine/background.ts"];
  const { texts } = withMembersNumbered(programOf(entries));
  const faults = ts.getPreEmitDiagnostics(programOf(entries, texts));
  expect(faults.map(({ file, messageText }) => [file?.fileName, messageText])).toEqual([]);
});
