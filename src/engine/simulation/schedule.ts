/** When each event of a story happens, and which moment shows it best. */
import { dialogueOf } from "../dialogue/said";
import type { Occurrence, Script } from "../logic/script";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { actorsIn } from "../world/floor";
import type { Reel } from "./reel";
import { ScriptSimulation } from "./script-simulation";
import type { SimulationOptions } from "./simulation";

export interface Span {
  start: number;
  end: number;
  /** The card that it is, or that it is a move towards. */
  card?: Id;
  beat?: Id;
  isMove: boolean;
  label: string;
  icon?: string;
  caption: string;
  cast: number[];
}

export interface Schedule {
  /** In milliseconds. */
  length: number;
  /** In the order of the script. */
  spans: Span[];
  /** The ending that it comes to, unless an event fails on the way. */
  ending?: Id;
}

/**
 * Timing is the same at every level of detail, whatever agents and crowds do, so the lowest is enough to learn it. Only
 * where people have routines can the story have to wait for them, and then the very same run is made.
 */
export function scheduleOf(world: World, script: Script, options: SimulationOptions): Schedule {
  const hasRoutines = options.life && world.builtIn.location?.isApproximate;
  const quick = { detail: "lowest", navigator: undefined, background: undefined } as const;
  const life = options.life && { ...options.life, population: undefined };
  const simulation = new ScriptSimulation(world, script, {
    ...options,
    ...(hasRoutines ? { life } : quick),
    isEndless: false,
  });
  simulation.advanceTo(Infinity);
  const spanOf = (event: Occurrence, beat: Id | undefined): Span[] => {
    const { operator, cast, card, folded = false } = event;
    const times = simulation.finished.get(event);
    return times?.caption !== undefined
      ? [
          {
            ...times,
            card,
            beat,
            isMove: folded,
            label: (times.caption === "" && dialogueOf(world, event).at(0)?.text) || operator.event.label,
            icon: operator.event.icon,
            caption: times.caption,
            cast,
          },
        ]
      : [];
  };
  return {
    length: simulation.time,
    ending: simulation.status === "success" ? script.ending : undefined,
    spans: script.beats.flatMap(({ events, id }) => events.flatMap((event) => spanOf(event, id))),
  };
}

const SAMPLE_MS = 100;

/**
 * The time that shows an event best: the middle of the last stretch in which most of its cast are acting. Walking
 * spoils a moment, unless going somewhere is what the event does.
 */
export function keyMomentOf(reel: Reel, { start, end, cast }: Span): number {
  let best = { score: 0, from: start + (end - start) * 0.7, to: start + (end - start) * 0.7 };
  for (let time = start + SAMPLE_MS; time < end; time += SAMPLE_MS) {
    const simulation = reel.at(time);
    const { bodies, executor, world, state } = simulation.running;
    const isOn = (span: { start: number; end: number } | undefined): number =>
      Number(span !== undefined && span.start <= time && time < span.end);
    const journeys = [...executor.planned.values()].flatMap(({ plan }) => plan.journeys);
    const score = actorsIn(world, cast, state).reduce((sum, entity) => {
      const { gesture, speech, walk } = bodies.all[entity];
      return (
        sum + 2 * isOn(gesture) + isOn(speech) + (journeys.some(({ who }) => who === entity) ? 3 : -1) * isOn(walk)
      );
    }, 0);
    if (score > 0 && score >= best.score)
      best = { score, from: score === best.score && best.to === time - SAMPLE_MS ? best.from : time, to: time };
  }
  return Math.round(best.from + (best.to - best.from) * 0.45);
}
