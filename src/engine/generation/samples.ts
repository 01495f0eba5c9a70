/** A few examples of what a symbol, a history rule or a quest template comes to, for their editors. */
import { compileWorld } from "../logic/compile";
import { capitalise } from "../logic/describe";
import type { Grammar } from "../model/generation";
import { type Id, lookup, rows } from "../model/ids";
import type { Project } from "../model/project";
import { reviewArc } from "../story/review";
import { seeded } from "../structures/random";
import { Expander } from "./grammar";
import { withoutMap } from "./regenerate";
import { withBackstories, generateWorld } from "./survey";
import { describeStatement } from "./why";

export interface Sample {
  title: string;
  note?: string;
  lines: { text: string; isInserted?: boolean; isHeading?: boolean }[];
}

export interface Samples {
  summary?: string;
  samples: Sample[];
}

const EXPANSIONS = 12;
const FIRINGS = 4;
const QUESTS = 2;
const WORLDS = 8;
const AREAS = 8;

/** `round` chooses among the many that there are. Each throws an InputError where generating would. */
export function symbolSamples(grammar: Grammar, symbol: string, round: number): Samples {
  const expand = (i: number): string => new Expander(grammar, seeded(round, `${i}`)).expand(`#${symbol}#`);
  return { samples: Array.from({ length: EXPANSIONS }, (_, i) => ({ title: expand(i), lines: [] })) };
}

export function ruleSamples(project: Project, id: Id, round: number): Samples {
  const blank = withoutMap(project);
  const samples = new Array<Sample>();
  let worlds = 0;
  let firings = 0;
  while (worlds < WORLDS && samples.length < FIRINGS) {
    const world = generateWorld(blank, { seed: round * WORLDS + ++worlds, first: undefined }, AREAS);
    const made = lookup(project.history, id)?.stage === "backstory" ? withBackstories(world) : world;
    const causes = Object.values(made.causes).filter(({ rule }) => rule === id);
    const setting = compileWorld(made);
    firings += causes.length;
    for (const { label, area, gives, hint } of causes.slice(0, Math.min(2, FIRINGS - samples.length))) {
      const said = hint ? [`${setting.entityById.get(hint.who)?.label} says: “${hint.text}”`] : [];
      const lines = [...gives.map((statement) => describeStatement(setting, statement)), ...said];
      samples.push({
        title: label,
        note: capitalise(made.areas[area].label),
        lines: [...new Set(lines)].map((text) => ({ text: capitalise(text) })),
      });
    }
  }
  const times = firings === 0 ? "never fired" : firings === 1 ? "fired once" : `fired ${firings} times`;
  return { summary: `It ${times} in ${worlds * AREAS} areas.`, samples };
}

export function questSamples(project: Project, first: Id, round: number): Samples {
  const blank = withoutMap(project);
  const samples = Array.from({ length: QUESTS }, (_, i): Sample[] => {
    const made = generateWorld(blank, { seed: round * QUESTS + i + 1, first });
    const world = compileWorld(made);
    const quests = rows(made.arcs).filter(([id, { quest }]) => quest?.template === first && !lookup(blank.arcs, id));
    return quests.slice(0, 1).map(([id, arc]) => {
      const { cards } = reviewArc(world, id, arc);
      const places = Object.values(arc.quest?.cast ?? {}).filter((name) => lookup(made.areas, name)?.tile);
      return {
        title: arc.label,
        note: [...new Set(places)].map((name) => capitalise(made.areas[name].label)).join(" → "),
        lines: arc.beats.flatMap(({ label, cards: own }) => [
          ...(label === undefined ? [] : [{ text: label, isHeading: true }]),
          ...own.map(({ id: card, origin }) => ({
            text: capitalise(cards.get(card)?.sentence ?? ""),
            isInserted: origin !== undefined,
          })),
        ]),
      };
    });
  });
  return { samples: samples.flat() };
}
