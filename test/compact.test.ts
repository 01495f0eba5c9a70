/** The steps that make the runtime small must not change what any code does. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { withArrows } from "../scripts/compact/arrows.js";
import { reordered } from "../scripts/compact/declaration-order.js";
import { withMembersNumbered } from "../scripts/compact/member-names.js";
import { programOf } from "../scripts/compact/program.js";
import { sealedMembersIn } from "../scripts/compact/sealed-members.js";
import { inWorkingOrder, statementsOf } from "../scripts/compact/statements.js";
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
  const folder = mkdtempSync(join(tmpdir(), "beatwright-"));
  writeFileSync(join(folder, "classes.ts"), CLASSES);
  const sealed = sealedMembersIn(programOf([join(folder, "classes.ts")]));
  rmSync(folder, { recursive: true });
  expect([...sealed.values()].flat().map(({ name }) => name.text)).toEqual(["hidden", "alone", "kept", "inherited"]);
});

// A fault here is a use of a member that scripts/compact/sealed-members.js has missed.
test("the engine still type-checks with its members renamed", { tags: ["slow"] }, () => {
  const entries = ["src/engine/index.ts", "src/engine/background.ts"];
  const { texts } = withMembersNumbered(programOf(entries));
  const faults = ts.getPreEmitDiagnostics(programOf(entries, texts));
  expect(faults.map(({ file, messageText }) => [file?.fileName, messageText])).toEqual([]);
});
