/** Sees that each of a model's pictures can be shown, and leaves out those that cannot. */
import { type Document, ImageUtils, type Texture } from "@gltf-transform/core";
import { EXTTextureAVIF, EXTTextureWebP, KHRTextureBasisu } from "@gltf-transform/extensions";
import { listOf } from "../../engine/logic/describe";
import { LIMITS } from "../../engine/model/limits";
import { declareExtensions } from "./documents";
import { baseName, pathOf } from "./gather";

/** Only a browser can tell whether a picture that begins well is whole. */
export type PictureTest = (bytes: Uint8Array) => Promise<boolean>;

const EXTENSION_FOR: Partial<Record<string, string>> = {
  "image/webp": EXTTextureWebP.EXTENSION_NAME,
  "image/avif": EXTTextureAVIF.EXTENSION_NAME,
};
const MOST_HALVINGS = 4;
/** For the JSON and the padding of a binary file. */
const SLACK_BYTES = 500_000;

const sizeOf = (texture: Texture): number => texture.getImage()?.length ?? 0;

function leaveOut(document: Document, texture: Texture): void {
  // The factor is usually white, and without its map it would light up the whole surface.
  for (const material of document.getRoot().listMaterials())
    if (material.getEmissiveTexture() === texture) material.setEmissiveFactor([0, 0, 0]);
  texture.dispose();
}

/** A PNG is several times the size, so the largest are halved for as long as the model would be over its limit. */
async function unpackKtx2(document: Document, packed: Texture[]): Promise<Texture[]> {
  const transcode = await (await import("./ktx2")).openTranscoder();
  const root = document.getRoot();
  const room = root
    .listAccessors()
    .reduce((left, each) => left - each.getByteLength(), LIMITS.modelBytes - SLACK_BYTES);
  const isOver = (): boolean => root.listTextures().reduce((sum, each) => sum + sizeOf(each), 0) > room;
  const jobs = packed.map((texture) => ({ texture, ktx2: texture.getImage() ?? new Uint8Array(), halvings: 0 }));
  const unpack = ({ texture, ktx2, halvings }: (typeof jobs)[number]): unknown =>
    texture.setImage(transcode(ktx2, halvings) ?? new Uint8Array()).setMimeType("image/png");
  jobs.forEach(unpack);
  while (room > 0 && isOver()) {
    const largest = jobs
      .filter(({ halvings }) => halvings < MOST_HALVINGS)
      .sort((a, b) => sizeOf(b.texture) - sizeOf(a.texture))
      .at(0);
    if (!largest) break;
    largest.halvings++;
    unpack(largest);
  }
  return jobs.filter(({ halvings }) => halvings > 0).map(({ texture }) => texture);
}

/** `absent` are the addresses of pictures that were not chosen. Those that a material uses come back as `missing`. */
export async function preparePictures(
  document: Document,
  absent: string[],
  canShow: PictureTest,
): Promise<{ notes: string[]; missing: string[] }> {
  const textures = document.getRoot().listTextures();
  const names = new Map(
    textures.map((each, i) => [each, pathOf(each.getURI()) || each.getName() || `picture ${i + 1}`]),
  );
  const quoted = (some: Texture[]): string => listOf(some.map((each) => `“${names.get(each)}”`));
  const unchosen = textures.filter((each) => absent.includes(each.getURI()));
  const chosen = textures.filter((each) => !unchosen.includes(each));
  const namesakes = chosen.filter((one) =>
    chosen.some((other) => other.getURI() !== one.getURI() && baseName(other.getURI()) === baseName(one.getURI())),
  );

  // A picture's bytes say what it is. Its name and its declared type are often wrong.
  KHRTextureBasisu.register();
  for (const each of chosen) each.setMimeType(ImageUtils.getMimeType(each.getImage() ?? new Uint8Array()) ?? "");
  const packed = chosen.filter((each) => each.getMimeType() === "image/ktx2");
  const shrunk = packed.length > 0 ? await unpackKtx2(document, packed) : [];
  const unreadable: Texture[] = [];
  for (const each of chosen) {
    const image = each.getImage();
    if (!image?.length || each.getMimeType() === "" || !(await canShow(image))) unreadable.push(each);
    else declareExtensions(document, [EXTENSION_FOR[each.getMimeType()] ?? ""]);
  }

  const findings: [Texture[], string][] = [
    [unchosen, "Pictures that were not chosen with the model are left out"],
    [unreadable, "Pictures that are damaged, or are not PNG, JPEG, WebP, AVIF or Basis KTX2, are left out"],
    [shrunk, `To keep the unpacked model within ${LIMITS.modelBytes / 1e6} MB, pictures are made smaller`],
    [namesakes, "One file stands for all the pictures that differ only in their folders"],
  ];
  const notes = findings.flatMap(([some, what]) => (some.length > 0 ? `${what}: ${quoted(some)}.` : []));
  const missing = unchosen.map((each) => pathOf(each.getURI()));
  for (const each of [...unchosen, ...unreadable]) leaveOut(document, each);
  return { notes, missing };
}
