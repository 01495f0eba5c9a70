/**
 * Reads a glTF model, with any files that go with it, into one binary file that refers to nothing outside itself.
 * Whatever is compressed is unpacked here, once, so that nothing which draws or exports a model needs a decoder.
 */
import type { Document, Scene } from "@gltf-transform/core";
import { listOf } from "../../engine/logic/describe";
import { LIMITS } from "../../engine/model/limits";
import { InputError } from "../../engine/model/problem";
import { modelIo } from "./documents";
import { extract } from "./extract";
import { gather, type NamedBytes } from "./gather";
import { boundsOf, countDrawn } from "./measure";
import { MOST_ELEMENTS, needsOf, parse, tooLarge, tooManyTriangles } from "./parse";
import { type PictureTest, preparePictures } from "./pictures";

export interface ImportedModel extends NamedBytes {
  /** What was left out or changed. */
  notes: string[];
  /** The pictures that it refers to, and that were not among the files. */
  missing: string[];
}

/** The sizes, in metres, that are taken at their word. A model outside them was made in other units. */
const SMALLEST = 0.05;
const LARGEST = 30;
const USUAL = 1.5;

const LEFT_OUT: Partial<Record<string, string>> = {
  KHR_lights_punctual: "Its lights are left out, as the stage has its own.",
  KHR_materials_variants: "Its other sets of materials are left out.",
  KHR_animation_pointer: "Its animations of materials, lights and cameras are left out.",
};

/** Stands the model on the ground at the origin, at a likely size. Returns a note if its size had to change. */
function standUp(document: Document, scene: Scene): string[] {
  const { triangles, vertices } = countDrawn(scene);
  if (triangles > LIMITS.modelTriangles) throw tooManyTriangles(triangles);
  if (vertices > MOST_ELEMENTS) throw tooManyTriangles();
  const { min, max } = boundsOf(scene);
  const size = Math.max(...max.map((high, axis) => high - min[axis]));
  if (!(triangles > 0 && size > 0 && size < Infinity)) throw new InputError("There is nothing in it to draw.");
  const scale = size < SMALLEST || size > LARGEST ? USUAL / size : 1;
  const stand = document.createNode("stand").setScale([scale, scale, scale]);
  stand.setTranslation([(-(min[0] + max[0]) / 2) * scale, -min[1] * scale, (-(min[2] + max[2]) / 2) * scale]);
  for (const child of scene.listChildren()) stand.addChild(child);
  scene.addChild(stand);
  return scale === 1
    ? []
    : [`It measured ${Number(size.toPrecision(3))} m, so it was taken to be in other units, and is now ${USUAL} m.`];
}

/** Mixamo calls every clip after itself, and it is the file that has the motion's name. */
function nameLoneClip(document: Document, name: string): void {
  const nameless = document
    .getRoot()
    .listAnimations()
    .filter((clip) => clip.getName().includes("mixamo.com"));
  if (nameless.length === 1) nameless[0].setName(name);
}

export async function readModel(files: NamedBytes[], canShow: PictureTest = async () => true): Promise<ImportedModel> {
  const [model = files[0], ...others] = files.filter(({ name }) => /\.(glb|gltf)$/i.test(name));
  const name = model.name.replace(/\.\w+$/, "");
  /** The extensions that it says it cannot do without, and that three lacks. It is tried without them all the same. */
  let lacking: string[] = [];
  try {
    const gathered = gather(model, files);
    const { known, unknown } = needsOf(gathered.json);
    lacking = unknown.filter((each) => gathered.json.extensionsRequired?.includes(each));
    const { document, scene, notes } = extract(await parse(gathered, known));
    notes.push(...standUp(document, scene));
    notes.push(...unknown.map((each) => LEFT_OUT[each] ?? `The extension ${each} cannot be drawn, and is left out.`));
    if (others.length > 0)
      notes.push(`One model is imported at a time. Left out: ${listOf(others.map((other) => `“${other.name}”`))}.`);
    nameLoneClip(document, name);
    const pictures = await preparePictures(document, gathered.absent, canShow);
    const bytes = await modelIo().writeBinary(document);
    if (bytes.length > LIMITS.modelBytes) throw tooLarge();
    return { name, bytes, notes: [...pictures.notes, ...notes], missing: pictures.missing };
  } catch (error) {
    const cause =
      error instanceof InputError
        ? error
        : new InputError(
            `Its meshes or their data are damaged, so export it again. (${error instanceof Error ? error.message : String(error)})`,
          );
    if (lacking.length === 0) throw cause;
    throw new InputError(
      `It needs the extension ${listOf(lacking)}, which cannot be drawn. Without it: ${cause.message}`,
    );
  }
}
