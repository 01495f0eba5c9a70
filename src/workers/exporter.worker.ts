/** Exports a story, and reads translations. To cancel, the studio ends the worker. */
import { expose } from "comlink";
import { exportProject, type Order } from "../exports/export";
import { Unfinished } from "../exports/formats";
import { importSheet, MissingLanguage } from "../formats/csv";
import { refusal, textOf } from "./file-text";
import { project, type Update, update } from "./mirror";

export type Exported = { file: Blob; notes: string[] } | { error: string; isUnfinished?: boolean };
export type Translated = ReturnType<typeof importSheet> | { error: string } | { lacks: "language" };

const exporter = {
  async export(
    changes: Update,
    order: Order,
    player = "",
    report?: (phase: string, share?: number) => void,
  ): Promise<Exported> {
    update(changes);
    try {
      const { contents, notes } = await exportProject(project(), order, { player: async () => player, report });
      return { file: new Blob([contents]), notes };
    } catch (error) {
      return error instanceof Unfinished ? { error: error.message, isUnfinished: true } : refusal(error);
    }
  },
  async translate(changes: Update, file: File, language?: string): Promise<Translated> {
    update(changes);
    try {
      return importSheet(project(), (await textOf(file)).text, language);
    } catch (error) {
      return error instanceof MissingLanguage ? { lacks: "language" } : refusal(error);
    }
  },
};

export type ExporterApi = typeof exporter;
expose(exporter);
