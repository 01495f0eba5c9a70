// What a key costs the page's main thread, read from Chromium's trace: up to the frame that shows it, and afterwards.
import { median, round } from "./measure.js";

/** How long nothing must happen. Those for work and for stills are longer than the pauses that the studio makes before them. */
const QUIET_MS = { saving: 100, work: 400, stills: 1400 };
const CATEGORIES = ["disabled-by-default-devtools.timeline", "blink.user_timing"];

/** Runs in the page before the studio does. It marks a key and the frame after it, and follows the calls to workers. */
export function watchPage() {
  const calls = new Map();
  const post = Worker.prototype.postMessage;
  const terminate = Worker.prototype.terminate;
  let answeredAt = 0;
  let name;
  let wait;
  const isAwaited = ({ method }) =>
    wait === "stills" || ["store", "layOut"].includes(method) || (wait === "work" && method !== "still");
  function onAnswer({ data }) {
    if (calls.has(data.id) && isAwaited(calls.get(data.id))) answeredAt = performance.now();
    // The board shows an edit once it has been laid out.
    if (name && calls.get(data.id)?.method === "layOut") requestAnimationFrame(() => performance.mark("frame"));
    calls.delete(data.id);
  }
  Worker.prototype.postMessage = function (message, ...rest) {
    this.addEventListener("message", onAnswer);
    calls.set(message.id, { worker: this, method: message.path?.[0] });
    post.call(this, message, ...rest);
  };
  Worker.prototype.terminate = function () {
    for (const [id, { worker }] of calls) if (worker === this) calls.delete(id);
    terminate.call(this);
  };
  function onInput({ type, key }) {
    if (!name || ["Control", "Alt"].includes(key)) return;
    if (type === "keydown") performance.mark(`key ${name}`);
    requestAnimationFrame(() => performance.mark("frame"));
  }
  for (const type of ["keydown", "input"]) addEventListener(type, onInput, true);
  window.bench = {
    expect: (next) => void (name = next),
    async settle(until, quietMs) {
      const start = performance.now();
      wait = until;
      const isBusy = () =>
        [...calls.values()].some(isAwaited) || performance.now() - Math.max(start, answeredAt) < quietMs;
      do await new Promise((resolve) => setTimeout(resolve, 50));
      while (isBusy());
      await new Promise(requestAnimationFrame);
      if (name) performance.mark("settled");
      name = undefined;
    },
  };
}

/** Waits for "saving" alone, for all "work" but stills, or for "stills" too, which take seconds each with no graphics card. */
export function settle(page, until = "stills") {
  return page.evaluate((args) => window.bench.settle(...args), [until, QUIET_MS[until]]);
}

async function traced(page, work) {
  const protocol = await page.context().newCDPSession(page);
  const events = [];
  protocol.on("Tracing.dataCollected", ({ value }) => {
    for (const event of value) if (event.name === "RunTask" || event.cat === "blink.user_timing") events.push(event);
  });
  await protocol.send("Tracing.start", { traceConfig: { includedCategories: CATEGORIES, excludedCategories: ["*"] } });
  await work();
  await Promise.all([
    new Promise((resolve) => protocol.once("Tracing.tracingComplete", resolve)),
    protocol.send("Tracing.end"),
  ]);
  await protocol.detach();
  return events.sort((a, b) => a.ts - b.ts);
}

/** For each key in a trace, the processor time of every task of the main thread, before its frame is done and after. */
function keysIn(events) {
  const marks = events.filter(({ cat }) => cat === "blink.user_timing");
  const keys = marks.filter(({ name }) => name.startsWith("key "));
  const tasks = events.filter(({ name, pid, tid }) => name === "RunTask" && pid === keys[0].pid && tid === keys[0].tid);
  return keys.map((key) => {
    const end = marks.find(({ name, ts }) => name === "settled" && ts > key.ts).ts;
    const frame = marks.findLast(({ name, ts }) => name === "frame" && ts < end).ts;
    const own = tasks.filter(({ ts, dur }) => ts + dur >= key.ts && ts <= end);
    const costs = (some) => some.map(({ tdur = 0 }) => tdur / 1000);
    return {
      name: key.name.slice("key ".length),
      toPaint: costs(own.filter(({ ts }) => ts <= frame)),
      later: costs(own.filter(({ ts }) => ts > frame)),
    };
  });
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

async function goRound(page, cycle, until) {
  await cycle(async (name, keys) => {
    await page.evaluate((next) => window.bench.expect(next), name);
    await page.keyboard.press(keys);
    await settle(page, until);
  });
}

/**
 * For each subject, by name, what each key cost in each round. A subject is a page and its `cycle`, which is given
 * `press(name, keys)` for the keys that count. They take turns, since a shared machine's speed drifts from minute to minute.
 */
async function tracedRounds(subjects, rounds, until) {
  const costs = subjects.map(() => ({}));
  for (let i = 0; i < rounds; i++)
    for (const [turn, { page, cycle }] of subjects.entries()) {
      for (const key of keysIn(await traced(page, () => goRound(page, cycle, until))))
        (costs[turn][key.name] ??= []).push(key);
      if (subjects.length > 1) await settle(page);
    }
  return costs.map(Object.entries);
}

/** For each subject, the medians from key to paint. The next key does not wait for the workers, as an author's would not. */
export async function costsToPaint(subjects, warmUp = 6, rounds = 11) {
  for (const { page, cycle } of subjects) {
    for (let i = 0; i < warmUp; i++) await goRound(page, cycle, "saving");
    await settle(page);
  }
  return (await tracedRounds(subjects, rounds, "saving")).map((costs) =>
    Object.fromEntries(costs.map(([name, keys]) => [name, round(median(keys.map(({ toPaint }) => sum(toPaint))))])),
  );
}

/** What follows the paint: the medians of its sum and of its longest task, and the longest task of any round. */
export async function laterCosts(page, cycle, until, rounds = 3) {
  const [costs] = await tracedRounds([{ page, cycle }], rounds, until);
  await settle(page);
  return Object.fromEntries(
    costs.map(([name, keys]) => {
      const longest = keys.map(({ later }) => Math.max(0, ...later));
      const all = median(keys.map(({ later }) => sum(later)));
      return [name, { all: round(all), longest: round(median(longest)), worst: round(Math.max(...longest)) }];
    }),
  );
}
