/** Generates, and samples what the rules come to. To cancel, the studio ends the worker. */
import { expose } from "comlink";
import { Generator } from "../engine/generation/generator";
import { withAuthorsEdits } from "../engine/generation/keep-edits";
import { cleared, regenerated, rerolled, routeOf } from "../engine/generation/regenerate";
import { questSamples, ruleSamples, type Samples, symbolSamples } from "../engine/generation/samples";
import { survey, type Survey } from "../engine/generation/survey";
import { Storyteller } from "../engine/generation/why";
import type { Cell, GenerationSettings } from "../engine/model/generation";
import { withRuleTexts } from "../engine/model/grammar-rules";
import { type Id, lookup } from "../engine/model/ids";
import { InputError } from "../engine/model/problem";
import type { Project } from "../engine/model/project";
import type { Write } from "../engine/model/records/record";
import { withRow } from "../engine/model/tables";
import { withoutStrangersTranslations } from "../engine/writing/strangers-translations";
import { importPredicates } from "../formats/predicates/read-predicates";
import { writePredicates } from "../formats/predicates/write-predicates";
import { readTracery } from "../formats/tracery";
import { textOf } from "./file-text";
import { project, type Update, update, writesFor } from "./mirror";

export type Job =
  | { type: "enter"; at?: Cell }
  | { type: "explore"; more: number }
  | { type: "regenerate"; settings?: Partial<GenerationSettings> }
  | { type: "reroll"; area: Id }
  | { type: "clear" }
  | { type: "deepen"; statement: string }
  | { type: "tracery" | "predicates"; file: File };

export interface Subject {
  type: "symbol" | "rule" | "template";
  id: string;
}

/** Errors lose their class on the way out of a worker. */
export interface Fault {
  reason: string;
  place: string;
}

export type Report = (done: number, of: number) => void;

const REPORT_MS = 120;

function paced(report: Report, of: number): (done: number) => undefined {
  let next = performance.now() + REPORT_MS;
  return (done) => {
    if (performance.now() < next) return;
    next = performance.now() + REPORT_MS;
    report(done, of);
  };
}

async function orFault<T>(changes: Update, work: (start: Project) => T | Promise<T>): Promise<T | Fault> {
  update(changes);
  try {
    return await work(project());
  } catch (error) {
    if (error instanceof InputError) return { reason: error.reason, place: error.place };
    throw error;
  }
}

async function outcomeOf(start: Project, job: Job, report: Report): Promise<Project> {
  switch (job.type) {
    case "enter": {
      const made = new Generator(start);
      made.enter(job.at ?? made.origin);
      return withAuthorsEdits(start, made.finish());
    }
    case "explore": {
      const made = new Generator(start);
      const known = made.count;
      const onArea = paced(report, job.more);
      made.explore(known + job.more, (entered) => onArea(entered - known));
      return withAuthorsEdits(start, made.finish());
    }
    case "regenerate": {
      const tuned = { ...start, generation: { ...start.generation, ...job.settings } };
      const { length } = routeOf(tuned);
      return length > 0 ? regenerated(tuned, paced(report, length)) : outcomeOf(tuned, { type: "enter" }, report);
    }
    case "reroll":
      return rerolled(start, job.area);
    case "clear":
      return cleared(start);
    case "deepen": {
      const deeper = new Storyteller(start).deepen(job.statement);
      return deeper ? withRow(start, "causes", deeper.id, deeper.cause) : start;
    }
    case "tracery": {
      const grammar = readTracery((await textOf(job.file)).text);
      const added = Object.keys(grammar).flatMap((symbol) =>
        lookup(start.grammar, symbol) ? [] : `grammar.${symbol}`,
      );
      return withoutStrangersTranslations(withRuleTexts(start, grammar), added);
    }
    case "predicates":
      return importPredicates(start, (await textOf(job.file)).text);
  }
}

const generator = {
  run: (changes: Update, job: Job, report: Report): Promise<Write[] | Fault> =>
    orFault(changes, async (start) => writesFor(await outcomeOf(start, job, report))),
  sample: (changes: Update, { type, id }: Subject, round: number): Promise<Samples | Fault> =>
    orFault(changes, (start) =>
      type === "symbol"
        ? symbolSamples(start.grammar ?? {}, id, round)
        : (type === "rule" ? ruleSamples : questSamples)(start, id, round),
    ),
  survey: (changes: Update, seeds: number, areas: number, report: Report): Promise<Survey | Fault> =>
    orFault(changes, (start) => survey(start, seeds, areas, paced(report, seeds))),
  predicates(changes: Update): Blob {
    update(changes);
    return new Blob([writePredicates(project())], { type: "text/plain" });
  },
};

export type GeneratorApi = typeof generator;
expose(generator);
