/** Random stories of two cards in the bank, and what more bystanders cost. */
import { loadEngine } from "./engine.js";
import { median, percentile, round, sample, timed, warm } from "./measure.js";

const { compileWorld, completeArc, readProject } = await loadEngine();
const bank = readProject(JSON.stringify(sample("bank")));

const STORIES = 200;
const TARGET_MS = 2000;
const MOST_MS = 10_000;

/** Any two events but walks and accidents. Each acting role is cast at random 8 times in 10, and each other role half of the time. */
export function randomStories(world, count, seed = 3) {
  let state = seed;
  const below = (bound) => ((state = (Math.imul(state, 1103515245) + 12345) >>> 0) >>> 8) % bound;
  const operators = [...world.operators.values()].filter(({ event }) => !event.move && !event.happens);
  function card(id) {
    const { id: event, roles } = operators[below(operators.length)];
    const cast = {};
    for (const [slot, role] of roles.entries()) {
      const fitting = role.domain.members
        .filter((entity) => entity !== world.player)
        .map((entity) => world.entities[entity].id);
      const free = fitting.filter((each) => !Object.values(cast).includes(each));
      if (below(10) < (slot === 0 ? 8 : 5) && free.length > 0) cast[role.id] = free[below(free.length)];
    }
    return { id, event, cast };
  }
  return Array.from({ length: count }, () => ({
    label: "Two cards",
    order: 0,
    beats: [1, 2].map((n) => ({ id: `beat-${n}`, cards: [card(`card-${n}`)] })),
  }));
}

function answer(world, arc) {
  const until = performance.now() + MOST_MS;
  const { result, ms } = timed(() => completeArc(world, "", arc, { onProgress: () => performance.now() > until }));
  return { status: result.status, ms };
}

export function twoCards() {
  const world = compileWorld(bank);
  warm(() => completeArc(world, "ending", bank.arcs.ending));
  const answers = randomStories(world, STORIES).map((arc) => answer(world, arc));
  const rows = ["complete", "impossible", "undecided"].map((status) => {
    const times = answers.flatMap((each) => (each.status === status ? each.ms : []));
    return [
      status,
      {
        stories: times.length,
        "under 2 s": times.filter((ms) => ms < TARGET_MS).length,
        "median ms": round(median(times) ?? 0, 0),
        "95th percentile ms": round(percentile(times, 0.95) ?? 0, 0),
      },
    ];
  });
  console.table(Object.fromEntries(rows));
}

export function bystanders() {
  const customers = Object.entries(bank.objects).filter(([, { kind }]) => kind === "customer");
  const copies = [2, 3, 4, 5, 6, 7, 8, 9, 10].flatMap((n) => customers.map(([id, object]) => [`${id}-${n}`, object]));
  const crowded = { ...bank, objects: { ...bank.objects, ...Object.fromEntries(copies) } };
  const rows = ["heist", "ending", "have-a-go-hero"].map((id) => {
    const [few, many] = [bank, crowded].map((project) => {
      const world = compileWorld(project);
      const { status } = completeArc(world, id, bank.arcs[id]);
      if (status !== "complete") throw new Error(`${id} is ${status}.`);
      return warm(() => completeArc(world, id, bank.arcs[id]));
    });
    return [
      id,
      {
        [`${customers.length} customers, ms`]: round(few),
        "ten times as many": round(many),
        ratio: round(many / few, 2),
      },
    ];
  });
  console.table(Object.fromEntries(rows));
}
