import { expect, test } from "vitest";
import { halt, tick } from "./tree";
import { nextWake } from "./runs";

/** A leaf is a name, and how long it takes or how it ends. Given a list, it ends in the next way each time. */
const leaf = (name, ...answers) => ({ type: "leaf", leaf: { name, answers } });
const of = (type, ...children) => ({ type, children });
const parallel = (until, ...children) => ({ type: "parallel", until, children });
const loop = (until, child) => ({ type: "loop", until, child });

function play(tree, stopAt = 100) {
  const log = [];
  const host = {
    now: 0,
    holds: (truth) => truth,
    start: ({ name, answers }) => (log.push(`${name}@${host.now}`), answers.length > 1 ? answers.shift() : answers[0]),
    halt: ({ name }) => log.push(`halt ${name}`),
  };
  let run = {};
  let status = tick(tree, run, host);
  while (status === "running" && nextWake(run) <= stopAt) {
    // A running tree is plain data, so it must survive being saved and loaded.
    run = JSON.parse(JSON.stringify(run));
    host.now = nextWake(run);
    status = tick(tree, run, host);
  }
  if (status === "running") halt(tree, run, host);
  return [...log, `${status}@${host.now}`].join(", ");
}

test.each([
  [
    "a sequence runs in turn",
    of("sequence", leaf("a", 2), { type: "wait", ms: 3 }, leaf("b", 1)),
    "a@0, b@5, success@6",
  ],
  ["a sequence stops at a failure", of("sequence", { type: "condition", test: false }, leaf("a", 1)), "failure@0"],
  [
    "a selector stops at a success",
    of("selector", leaf("a", "failure"), leaf("b", 2), leaf("c", 1)),
    "a@0, b@0, success@2",
  ],
  ["parallel-all waits for the slowest", parallel("all", leaf("a", 2), leaf("b", 5)), "a@0, b@0, success@5"],
  [
    "parallel-all halts the rest on a failure",
    parallel("all", leaf("a", 9), leaf("b", "failure"), leaf("c", 1)),
    "a@0, b@0, halt a, failure@0",
  ],
  [
    "parallel-any halts the rest on a success",
    parallel("any", leaf("a", 9), leaf("b", 2), leaf("c", "failure")),
    "a@0, b@0, c@0, halt a, success@2",
  ],
  ["a loop runs N times", loop(3, leaf("a", 2)), "a@0, a@2, a@4, success@6"],
  ["a loop runs until failure", loop("failure", leaf("a", 2, 2, "failure")), "a@0, a@2, a@4, success@4"],
  [
    "a loop runs until success",
    loop("success", of("sequence", { type: "wait", ms: 1 }, leaf("a", "failure", "success"))),
    "a@1, a@2, success@2",
  ],
  ["a loop runs for ever, until it is halted", loop("forever", leaf("a", 60)), "a@0, a@60, halt a, running@60"],
  ["a loop that takes no time does not hang", loop("forever", leaf("a", "success")), "a@0, running@0"],
  [
    "only what is running is halted",
    of("sequence", leaf("a", 1), parallel("all", leaf("b", 1), leaf("c", 500)), leaf("d", 1)),
    "a@0, b@1, c@1, halt c, running@2",
  ],
])("%s", (_, tree, expected) => {
  expect(play(tree)).toBe(expected);
});
