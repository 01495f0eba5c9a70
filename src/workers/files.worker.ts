import { expose } from "comlink";
import { InputError } from "../engine/model/problem";
import type { Project } from "../engine/model/project";
import { readProject } from "../engine/model/read-project";
import { writeProject } from "../engine/model/write-project";
import type { Source } from "../formats/pddl/expressions";
import { importPddl } from "../formats/pddl/import-pddl";
import { MissingHalf } from "../formats/pddl/sections";
import { checkFileSize, decodeText } from "../formats/text";

/** Errors lose their class on the way out of a worker, so faults in the input come back as results. */
export type Reading = { project: Project; notes?: string[] } | { error: string } | { lacks: "domain" | "problem" };

async function textOf(file: File): Promise<Source> {
  checkFileSize(file.size);
  return { name: file.name, text: decodeText(new Uint8Array(await file.arrayBuffer())) };
}

const isPddl = ({ name, text }: Source): boolean => /\.pddl$/i.test(name) || /^\s*[(;]/.test(text);

const files = {
  /** One project file, or a PDDL domain and problem. */
  async read(given: File[]): Promise<Reading> {
    try {
      const sources = await Promise.all(given.map(textOf));
      if (!sources.some(isPddl)) {
        return sources.length > 1
          ? { error: "Open one project at a time." }
          : { project: readProject(sources[0].text) };
      }
      const { project, notes } = importPddl(sources);
      return { project, notes };
    } catch (error) {
      if (error instanceof MissingHalf) return { lacks: error.half };
      if (error instanceof InputError) return { error: error.place ? `At ${error.message}` : error.message };
      throw error;
    }
  },
  write: (project: Project): Blob => new Blob([writeProject(project)], { type: "application/json" }),
};

export type FilesApi = typeof files;
expose(files);
