import { expect, test } from "vitest";
import { bank, bears, heist } from "../../../test/worlds";
import { compileSetting } from "../../engine/logic/compile";
import { refsIn, rowAt } from "../../engine/model/tables";
import { fieldInWords, fieldName } from "./row-in-words";

const setting = compileSetting(heist);

test.each([
  ["events", "unlock", "roles", ["a (person)", "d (door)"]],
  ["events", "unlock", "needs", ["the a is awake", "the a holds the key", "the d is locked"]],
  ["events", "unlock", "effects", ["the d is open"]],
  ["objects", "guard", "facts", ["the guard holds the key", "the guard knows the code"]],
  ["objects", "guard", "kind", ["Person"]],
  ["kinds", "person", "character", ["yes"]],
  ["kinds", "door", "character", []],
])("%s.%s.%s is put in the story's words", (table, id, field, words) => {
  expect(fieldInWords(heist, setting, { table, id }, field)).toEqual(words);
});

test("so are the time that a fact lasts, what follows, and the event that a response answers", () => {
  const locked = {
    ...heist.facts.locked,
    roles: [{ id: "d", kind: "door" }],
    lasts: 90,
    afterwards: ["not locked(d)"],
  };
  const responses = [{ interaction: "unlock" }];
  const project = { ...heist, facts: { ...heist.facts, locked }, arcs: { main: { responses } } };
  const told = (table, id, field) => `${fieldName(field)}: ${fieldInWords(project, setting, { table, id }, field)}`;
  expect(told("facts", "locked", "lasts")).toBe("Lasts for: 90 s");
  expect(told("facts", "locked", "afterwards")).toBe("When it runs out: the d is open");
  expect(told("arcs", "main", "responses")).toBe("Responses: interaction: Unlock");
});

test("no field of a sample reads as code", () => {
  for (const project of [bank, bears]) {
    const own = compileSetting(project);
    const words = refsIn(project).flatMap((ref) =>
      Object.keys(rowAt(project, ref)).flatMap((field) => [
        fieldName(field),
        ...fieldInWords(project, own, ref, field),
      ]),
    );
    expect(words.filter((text) => /undefined|\[object|[a-z][A-Z]|[a-z]\(/.test(text))).toEqual([]);
  }
});
