/** Finds a model among the chosen files, with the data and the pictures that it refers to. */
import { GLB_BUFFER, type GLTF, type JSONDocument } from "@gltf-transform/core";
import { parseJson } from "../../engine/model/parse-json";
import { InputError } from "../../engine/model/problem";
import { decodeText } from "../text";

export interface NamedBytes {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Gathered extends JSONDocument {
  /** The addresses of the pictures that were not among the files. Each has no bytes in its place. */
  absent: string[];
}

const GLB_MAGIC = 0x46546c67;
const GLB_HEAD = 20;
/** The extensions by which a texture names a picture in another format. Its own `source` is then a fallback. */
export const PICTURE_EXTENSIONS = ["EXT_texture_webp", "EXT_texture_avif", "KHR_texture_basisu"];

const isGltf = (json: unknown): json is GLTF.IGLTF => typeof json === "object" && json !== null && "asset" in json;

function unpack({ bytes }: NamedBytes): { json: unknown; binary?: Uint8Array<ArrayBuffer> } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length < GLB_HEAD || view.getUint32(0, true) !== GLB_MAGIC) {
    const text = decodeText(bytes);
    if (!/^\s*\{/.test(text))
      throw new InputError(text.trim() === "" ? "The file is empty." : "This is not a glTF model.");
    return { json: parseJson(text) };
  }
  if (view.getUint32(4, true) !== 2) throw new InputError("This is not a glTF 2 model.");
  const end = GLB_HEAD + view.getUint32(12, true);
  if (view.getUint32(8, true) > bytes.length || end > bytes.length)
    throw new InputError("The file stops before it is finished. It may have been cut short.");
  return { json: parseJson(decodeText(bytes.subarray(GLB_HEAD, end))), binary: bytes.slice(end + 8) };
}

/** Some exporters escape nothing, so "100%.png" is an address too. */
export function pathOf(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** A browser tells the names of chosen files, and not their folders. */
export const baseName = (path: string): string => (path.split(/[\\/]/).at(-1) ?? "").normalize().toLowerCase();

export const isOutside = (uri: string | undefined): uri is string => uri !== undefined && !uri.startsWith("data:");

/** Leaves each texture with one picture: the first that is at hand of those that it offers. */
function choosePictures(json: GLTF.IGLTF, absent: string[]): void {
  for (const texture of json.textures ?? []) {
    const others = PICTURE_EXTENSIONS.map((name) => (texture.extensions?.[name] as GLTF.ITexture | undefined)?.source);
    const offered = [...others, texture.source].filter((source) => source !== undefined);
    texture.source = offered.find((source) => !absent.includes(json.images?.[source].uri ?? "")) ?? offered.at(0);
    texture.source ??= (json.images ??= []).push({ name: texture.name, uri: "data:;base64," }) - 1;
    delete texture.extensions;
  }
}

export function gather(model: NamedBytes, files: NamedBytes[]): Gathered {
  const { json, binary } = unpack(model);
  if (!isGltf(json) || !String(json.asset.version).startsWith("2")) throw new InputError("This is not a glTF 2 model.");
  const resources: JSONDocument["resources"] = binary ? { [GLB_BUFFER]: binary } : {};
  const find = (uri: string): NamedBytes | undefined =>
    files.find(({ name }) => [uri, pathOf(uri)].some((path) => baseName(path) === baseName(name)));
  for (const buffer of json.buffers ?? []) {
    // A buffer that only stands in for compressed data is never read, and is seldom shipped.
    const isFallback = Object.values(buffer.extensions ?? {}).some((each) => Object(each).fallback === true);
    if (isFallback) delete buffer.uri;
    if (!isOutside(buffer.uri)) continue;
    const file = find(buffer.uri);
    if (!file) throw new InputError(`It refers to “${buffer.uri}”, which holds its meshes. Choose the two together.`);
    if (file.bytes.length < buffer.byteLength)
      throw new InputError(`“${file.name}” is shorter than the model says. It may be cut short, or another model's.`);
    resources[buffer.uri] = file.bytes;
  }
  const absent: string[] = [];
  for (const { uri } of json.images ?? []) {
    if (!isOutside(uri)) continue;
    const file = find(uri);
    resources[uri] = file?.bytes ?? new Uint8Array();
    if (!file) absent.push(uri);
  }
  choosePictures(json, absent);
  // A later 2.x can be read as 2.0.
  return { json: { ...json, asset: { ...json.asset, version: "2.0" } }, resources, absent };
}
