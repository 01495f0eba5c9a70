/** Reads a glTF model, with any files that go with it, into one binary file that refers to nothing outside itself. */
import { type Document, getBounds, type GLTF, type JSONDocument, Logger, WebIO } from "@gltf-transform/core";
import { LIMITS } from "../../engine/model/limits";
import { parseJson } from "../../engine/model/parse-json";
import { InputError } from "../../engine/model/problem";
import { decodeText } from "../text";

export interface NamedBytes {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

const GLB_MAGIC = 0x46546c67;
const GLB_HEAD = 20;
/** The sizes, in metres, that are taken at their word. A model outside them was made in other units. */
const SMALLEST = 0.05;
const LARGEST = 30;
const USUAL = 1.5;

const isGltf = (json: unknown): json is GLTF.IGLTF => typeof json === "object" && json !== null && "asset" in json;

function unpack({ bytes }: NamedBytes): { json: unknown; binary?: Uint8Array<ArrayBuffer> } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length < GLB_HEAD || view.getUint32(0, true) !== GLB_MAGIC) {
    const text = decodeText(bytes);
    if (!/^\s*\{/.test(text))
      throw new InputError(text.trim() === "" ? "The file is empty." : "This is not a glTF model.");
    return { json: parseJson(text) };
  }
  const end = GLB_HEAD + view.getUint32(12, true);
  if (view.getUint32(8, true) > bytes.length || end > bytes.length)
    throw new InputError("The file stops before it is finished. It may have been cut short.");
  return { json: parseJson(decodeText(bytes.subarray(GLB_HEAD, end))), binary: bytes.slice(end + 8) };
}

const baseName = (path: string): string => (path.split(/[\\/]/).at(-1) ?? "").normalize().toLowerCase();

function gather(model: NamedBytes, files: NamedBytes[]): JSONDocument {
  const { json, binary } = unpack(model);
  if (!isGltf(json) || !String(json.asset.version).startsWith("2")) throw new InputError("This is not a glTF 2 model.");
  const [extension] = json.extensionsRequired ?? [];
  if (extension)
    throw new InputError(`It needs the extension ${extension}. Export it again without compression or extensions.`);
  const resources: JSONDocument["resources"] = binary ? { "@glb.bin": binary } : {};
  for (const { uri } of [...(json.buffers ?? []), ...(json.images ?? [])]) {
    if (uri === undefined || uri.startsWith("data:")) continue;
    const file = files.find(({ name }) =>
      [uri, decodeURIComponent(uri)].some((path) => baseName(path) === baseName(name)),
    );
    if (!file)
      throw new InputError(`It refers to “${uri}”. Choose that file together with it, or export a single .glb.`);
    resources[uri] = file.bytes;
  }
  // Counted before anything is made of them, since an accessor can claim any size without having the bytes.
  const numbers = (json.accessors ?? []).reduce((sum, { count }) => sum + count, 0);
  if (!(numbers <= LIMITS.modelTriangles * 30))
    throw new InputError(`A model may have at most ${LIMITS.modelTriangles} triangles.`);
  return { json, resources };
}

/** Stands the model on the ground at the origin, at a likely size. */
function standUp(document: Document): void {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  let triangles = 0;
  scene?.traverse((node) => {
    for (const part of node.getMesh()?.listPrimitives() ?? [])
      triangles += ((part.getIndices() ?? part.getAttribute("POSITION"))?.getCount() ?? 0) / 3;
  });
  if (triangles > LIMITS.modelTriangles)
    throw new InputError(
      `A model may have at most ${LIMITS.modelTriangles} triangles, and this has ${Math.round(triangles)}.`,
    );
  const { min, max } = scene && triangles > 0 ? getBounds(scene) : { min: [0, 0, 0], max: [0, 0, 0] };
  const size = Math.max(...max.map((high, axis) => high - min[axis]));
  if (!scene || !(size > 0 && size < Infinity)) throw new InputError("There is nothing in it to draw.");
  const scale = size < SMALLEST || size > LARGEST ? USUAL / size : 1;
  const stand = document.createNode("stand").setScale([scale, scale, scale]);
  stand.setTranslation([(-(min[0] + max[0]) / 2) * scale, -min[1] * scale, (-(min[2] + max[2]) / 2) * scale]);
  for (const child of scene.listChildren()) stand.addChild(child);
  root.setDefaultScene(scene.addChild(stand));
}

export async function readModel(files: NamedBytes[]): Promise<NamedBytes> {
  const model = files.find(({ name }) => /\.(glb|gltf)$/i.test(name)) ?? files[0];
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  try {
    const document = await io.readJSON(gather(model, files));
    standUp(document);
    const [buffer, ...others] = document.getRoot().listBuffers();
    for (const accessor of document.getRoot().listAccessors()) accessor.setBuffer(buffer);
    for (const other of others) other.dispose();
    return { name: model.name.replace(/\.\w+$/, ""), bytes: await io.writeBinary(document) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `Its meshes or their data are damaged, so export it again. (${error instanceof Error ? error.message : String(error)})`,
    );
  }
}
