// Generating the frontier, an area at a time.
import { loadEngine } from "./engine.js";
import { median, percentile, round, sample, timed } from "./measure.js";

export async function generation() {
  const { Generator, Prover } = await loadEngine();
  const frontier = sample("frontier");
  const { prove } = Prover.prototype;
  let proving = 0;
  Prover.prototype.prove = function (...args) {
    const { result, ms } = timed(() => prove.apply(this, args));
    proving += ms;
    return result;
  };
  function world(seed, count) {
    const generator = new Generator({ ...frontier, generation: { ...frontier.generation, seed } });
    const areas = [];
    const enter = generator.enter.bind(generator);
    generator.enter = (...args) => {
      proving = 0;
      areas.push({ ms: timed(() => enter(...args)).ms, proving });
    };
    return { areas, ms: timed(() => [generator.explore(count), generator.finish()]).ms };
  }
  world(0, 200);
  const rows = [100, 1000].map((count) => {
    const worlds = Array.from({ length: count < 1000 ? 11 : 3 }, (_, i) => world(i + 1, count));
    const areas = worlds.flatMap((each) => each.areas);
    const [times, proved] = [areas, areas.filter((area) => area.proving > 0)].map((some) => some.map(({ ms }) => ms));
    return {
      areas: count,
      ms: round(median(worlds.map(({ ms }) => ms))),
      "an area, mean": round(times.reduce((sum, ms) => sum + ms) / times.length),
      median: round(median(times)),
      "95th": round(percentile(times, 0.95)),
      "with a proof, median": round(median(proved)),
      "its 95th": round(percentile(proved, 0.95)),
      "under 20 ms": `${round((times.filter((ms) => ms < 20).length / times.length) * 100)}%`,
    };
  });
  console.table(rows.map((row) => ({ ...row, "times the first row": round(row.ms / rows[0].ms) })));
}
