/** Makes a document of a model's JSON, unpacking Draco and meshopt. Each decoder is loaded only when a model needs it. */
import type { Document, GLTF, JSONDocument } from "@gltf-transform/core";
import {
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMaterialsPBRSpecularGlossiness,
  KHRNodeVisibility,
} from "@gltf-transform/extensions";
import type { DracoMesh } from "virtual:draco";
import { LIMITS } from "../../engine/model/limits";
import { InputError } from "../../engine/model/problem";
import { modelIo, STORED_EXTENSIONS } from "./documents";
import { PICTURE_EXTENSIONS } from "./gather";

/** These are read, and worked into plain glTF. */
const CONVERTED = [
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMaterialsPBRSpecularGlossiness,
  KHRNodeVisibility,
];
const MESHOPT = EXTMeshoptCompression.EXTENSION_NAME;
/** It has the fields of the older one, and the decoder tells their data apart. */
const NEWER_MESHOPT = "KHR_meshopt_compression";
const KNOWN: string[] = [...STORED_EXTENSIONS, ...CONVERTED].map((each) => each.EXTENSION_NAME);

/**
 * The exact limits can only be checked once a model is unpacked. These rough ones bound the unpacking itself, since a few
 * bytes can claim any size. They leave room for sparse morphs and for scenes that are left out.
 */
export const MOST_ELEMENTS = LIMITS.modelTriangles * 30;
const MOST_UNPACKED_BYTES = LIMITS.modelBytes * 10;

export const tooManyTriangles = (count?: number): InputError =>
  new InputError(
    `A model may have at most ${LIMITS.modelTriangles} triangles, and this has ${count === undefined ? "far more" : count}.`,
  );

export const tooLarge = (): InputError =>
  new InputError(`A model may be at most ${LIMITS.modelBytes / 1e6} MB, and unpacked, this one is larger.`);

/** Some exporters use an extension without declaring it. */
function extensionsIn(value: unknown, found = new Set<string>()): Set<string> {
  if (typeof value !== "object" || value === null) return found;
  for (const [key, inner] of Object.entries(value)) {
    if (key === "extensions") for (const name of Object.keys(inner ?? {})) found.add(name);
    if (key !== "extras") extensionsIn(inner, found);
  }
  return found;
}

export interface Needs {
  known: string[];
  /** The extensions that three cannot draw. */
  unknown: string[];
}

export function needsOf(json: GLTF.IGLTF): Needs {
  const declared = [...(json.extensionsUsed ?? []), ...(json.extensionsRequired ?? [])];
  const names = [...extensionsIn(json, new Set(declared))]
    .map((name) => (name === NEWER_MESHOPT ? MESHOPT : name))
    .filter((name) => !PICTURE_EXTENSIONS.includes(name));
  return {
    known: names.filter((name) => KNOWN.includes(name)),
    unknown: names.filter((name) => !KNOWN.includes(name)),
  };
}

function checkClaims({ accessors = [], bufferViews = [] }: GLTF.IGLTF): void {
  const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + Math.abs(size), 0);
  if (sum(accessors.map(({ count }) => count)) > MOST_ELEMENTS) throw tooManyTriangles();
  const packed = bufferViews.map(({ extensions }) => Object(extensions?.[MESHOPT]));
  if (sum(packed.map(({ count = 0, byteStride = 0 }) => count * byteStride)) > MOST_UNPACKED_BYTES) throw tooLarge();
}

/** Draco's data has a size of its own, whatever the accessors say, so it is counted as it is decoded. */
async function dracoDecoder(): Promise<unknown> {
  const draco = await (await import("virtual:draco")).default();
  let elements = 0;
  draco.Decoder = class extends draco.Decoder {
    override DecodeBufferToMesh(buffer: unknown, mesh: DracoMesh): unknown {
      const status = super.DecodeBufferToMesh(buffer, mesh);
      elements += mesh.num_faces() * 3 + mesh.num_points();
      if (elements > MOST_ELEMENTS) throw tooManyTriangles();
      return status;
    }
  };
  return draco;
}

async function meshoptDecoder(): Promise<unknown> {
  const { MeshoptDecoder } = await import("meshoptimizer/decoder");
  await MeshoptDecoder.ready;
  return MeshoptDecoder;
}

export async function parse({ json, resources }: JSONDocument, known: string[]): Promise<Document> {
  for (const { extensions } of json.bufferViews ?? [])
    if (extensions?.[NEWER_MESHOPT]) extensions[MESHOPT] = extensions[NEWER_MESHOPT];
  checkClaims(json);
  const io = modelIo().registerExtensions(CONVERTED);
  if (known.includes(MESHOPT)) io.registerDependencies({ "meshopt.decoder": await meshoptDecoder() });
  if (known.includes(KHRDracoMeshCompression.EXTENSION_NAME))
    io.registerDependencies({ "draco3d.decoder": await dracoDecoder() });
  return io.readJSON({ json: { ...json, extensionsUsed: known, extensionsRequired: [] }, resources });
}
