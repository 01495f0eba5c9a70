import { expose } from "comlink";
import { InputError } from "../engine/model/problem";
import type { Project } from "../engine/model/project";
import { readProject } from "../engine/model/read-project";
import { writeProject } from "../engine/model/write-project";
import { checkFileSize, decodeText } from "../formats/text";

/** Errors lose their class on the way out of a worker, so faults in the input come back as results. */
export type Reading = { project: Project } | { error: string };

const files = {
  async read(file: Blob): Promise<Reading> {
    try {
      checkFileSize(file.size);
      return { project: readProject(decodeText(new Uint8Array(await file.arrayBuffer()))) };
    } catch (error) {
      if (error instanceof InputError) return { error: error.place ? `At ${error.message}` : error.message };
      throw error;
    }
  },
  write: (project: Project): Blob => new Blob([writeProject(project)], { type: "application/json" }),
};

export type FilesApi = typeof files;
expose(files);
