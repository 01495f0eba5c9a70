// How long a file that is just beyond each limit takes to refuse, and in how much memory, beside reading the bank.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { node, round, sample, scratch } from "./measure.js";

const REPORT = "data:text/javascript,process.on('exit',()=>console.error('kB',process.resourceUsage().maxRSS))";
const bank = (more) => JSON.stringify({ ...sample("bank"), ...more });
const table = (count, row) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`row-${i}`, row]));

const FILES = {
  "the bank, which is read": () => bank(),
  size: () => bank({ description: "x".repeat(50_000_000) }),
  nesting: () => "[".repeat(49_000_000),
  "a condition": () => bank({ flags: ["(".repeat(20_000_000)] }),
  values: () => bank().replace("{", `{"more":[${"{},".repeat(16_000_000)}0],`),
  objects: () => bank({ objects: table(200_001, { label: "One", kind: "customer", position: [1, 2] }) }),
  rows: () => bank({ endings: table(500_001, { label: "One" }) }),
  cards: () =>
    bank({ arcs: table(50_001, { label: "One", order: 1, beats: [{ id: "b", cards: [{ id: "c", cast: {} }] }] }) }),
};

const OTHERS = {
  PDDL: [
    () => `(define (domain x) (:predicates ${"(a)".repeat(15_000_000)}))`,
    (path) => ["plan", path, "test/heist-problem.pddl"],
  ],
  "an outline": [() => "chat(?, ?)\n".repeat(4_000_000), (path) => ["complete", "example:bank", "--outline", path]],
  "a sheet": [
    () => `id,translation (x)\n${",\n".repeat(20_000_000)}`,
    (path) => ["translate", "example:bank", path, "-o", `${path}.out`],
  ],
};

export function limits() {
  const path = join(scratch, "limit.story.json");
  const cases = [
    ...Object.entries(FILES).map(([limit, make]) => [limit, [make, () => ["complete", path]]]),
    ...Object.entries(OTHERS),
  ];
  const rows = cases.map(([limit, [make, argumentsFor]]) => {
    writeFileSync(path, make());
    const { status, stderr, ms } = node("--import", REPORT, "dist/cli/main.js", ...argumentsFor(path));
    const answer = stderr
      .split("\n")[0]
      .replace(/^.*story.json[:,] /, "")
      .slice(0, 90);
    return {
      limit,
      exit: status,
      s: round(ms / 1000, 2),
      MB: Math.round(/kB (\d+)/.exec(stderr)[1] / 1000),
      answer: status ? answer : "",
    };
  });
  console.table(rows);
}
