import { expose } from "comlink";
import { type Difference, differences } from "../engine/editing/differences";
import { mergeProjects } from "../engine/merging/merge";
import { InputError } from "../engine/model/problem";
import { LIMITS } from "../engine/model/limits";
import { type Asset, FORMAT_VERSION, type Project } from "../engine/model/project";
import { readDocument } from "../engine/model/read-project";
import type { Pack } from "../engine/model/tables";
import { writePack, writeProject } from "../engine/model/write-project";
import { readSavedGame, type SavedGame } from "../engine/play/saved-game";
import { readReplay, type Replay } from "../engine/play/saved-replay";
import type { NamedBytes } from "../formats/gltf/gather";
import type { ImportedModel } from "../formats/gltf/read-model";
import type { Source } from "../formats/pddl/expressions";
import { importProblem } from "../formats/import-problem";
import { isSabre } from "../formats/sabre/read-sabre";
import { MissingHalf } from "../formats/pddl/sections";
import { salvageProject } from "../formats/salvage";
import { refusal, textOf } from "./file-text";
import { type Loaded, loadStored } from "./load-stored";

/** Errors lose their class on the way out of a worker, so faults in the input come back as results. */
export type Reading =
  | { project: Project; notes?: string[]; origin: "sound" | "damaged" | "pddl" }
  | { pack: Pack }
  | { error: string }
  | { lacks: "domain" | "problem" };

export type AssetReading = { asset: Asset } & Pick<ImportedModel, "notes" | "missing">;

const isPddl = ({ name, text }: Source): boolean => /\.pddl$/i.test(name) || /^\s*[(;]/.test(text);

function documentIn(text: string): Reading {
  try {
    const read = readDocument(text);
    return "pack" in read ? read : { ...read, origin: "sound" };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...salvageProject(text, error), origin: "damaged" };
  }
}

declare const FileReaderSync: new () => { readAsDataURL(blob: Blob): string };

const canShow = (bytes: Uint8Array): Promise<boolean> =>
  createImageBitmap(new Blob([bytes.slice()])).then(
    (picture) => (picture.close(), true),
    () => false,
  );

async function modelOf(given: File[]): Promise<ImportedModel> {
  const { readModel } = await import("../formats/gltf/read-model");
  return readModel(
    await Promise.all(
      given.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
    ),
    canShow,
  );
}

const PORTRAIT_PIXELS = 128;

/** The middle square of a picture, made small. */
async function portraitOf(file: File): Promise<NamedBytes> {
  const picture = await createImageBitmap(file).catch(() => undefined);
  if (!picture) throw new InputError("This is not a PNG, JPEG, WebP or GIF picture.");
  const { width, height } = picture;
  const side = Math.min(width, height);
  const canvas = new OffscreenCanvas(PORTRAIT_PIXELS, PORTRAIT_PIXELS);
  const context = canvas.getContext("2d");
  if (context) context.imageSmoothingQuality = "high";
  context?.drawImage(
    picture,
    (width - side) / 2,
    (height - side) / 2,
    side,
    side,
    0,
    0,
    PORTRAIT_PIXELS,
    PORTRAIT_PIXELS,
  );
  return {
    name: file.name.replace(/\.\w+$/, ""),
    bytes: new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer()),
  };
}

const files = {
  /** One project file, a PDDL domain and problem, or a Sabre problem. */
  async read(given: File[]): Promise<Reading> {
    try {
      const sources = await Promise.all(given.map(textOf));
      if (!sources.some((source) => isPddl(source) || (!/^\s*[{[]/.test(source.text) && isSabre(source)))) {
        return sources.length > 1 ? { error: "Open one project at a time." } : documentIn(sources[0].text);
      }
      const { project, notes } = importProblem(sources);
      return { project, notes, origin: "pddl" };
    } catch (error) {
      if (error instanceof MissingHalf) return { lacks: error.half };
      return refusal(error);
    }
  },
  /** A model with the files that go with it, or a picture. */
  async readAsset(type: Asset["type"], given: File[]): Promise<AssetReading | { error: string }> {
    try {
      if (given.reduce((sum, { size }) => sum + size, 0) > LIMITS.modelBytes)
        throw new InputError(`A ${type} may be at most ${LIMITS.modelBytes / 1e6} MB.`);
      const { name, bytes, notes, missing } =
        type === "model" ? await modelOf(given) : { ...(await portraitOf(given[0])), notes: [], missing: [] };
      const data = new FileReaderSync().readAsDataURL(new Blob([bytes])).replace(/^.*?,/, "");
      return { asset: { label: name, type, data }, notes, missing };
    } catch (error) {
      return refusal(error);
    }
  },
  async readGame(file: File): Promise<SavedGame | { error: string }> {
    try {
      return readSavedGame((await textOf(file)).text);
    } catch (error) {
      return refusal(error);
    }
  },
  async readReplay(file: File): Promise<Replay | { error: string }> {
    try {
      return readReplay((await textOf(file)).text);
    } catch (error) {
      return refusal(error);
    }
  },
  /** From a version to the project as it is. */
  async compare(version: File, project: Project): Promise<Difference[] | { error: string }> {
    const reading = await files.read([version]);
    return "project" in reading
      ? differences(reading.project, project)
      : { error: "error" in reading ? reading.error : "It is not a project." };
  },
  async load(key: string): Promise<Loaded | { error: string } | undefined> {
    return loadStored(key).catch(refusal);
  },
  merge: mergeProjects,
  async isNewer(file: File): Promise<boolean> {
    const { text } = await textOf(file).catch(() => ({ text: "" }));
    return Number(/"version"\s*:\s*(\d+)/.exec(text)?.[1]) > FORMAT_VERSION;
  },
  writePack: (pack: Pack): Blob => new Blob([writePack(pack)], { type: "application/json" }),
  write: (project: Project): Blob => new Blob([writeProject(project)], { type: "application/json" }),
};

export type FilesApi = typeof files;
expose(files);
