/** Reads, copies and writes the glTF that a project stores: all that three can draw, and nothing compressed. */
import {
  type Buffer,
  type Document,
  type Extension,
  type Graph,
  Logger,
  type Property,
  PropertyType,
  WebIO,
} from "@gltf-transform/core";
import {
  EXTMeshGPUInstancing,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRMaterialsAnisotropy,
  KHRMaterialsClearcoat,
  KHRMaterialsDispersion,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsIridescence,
  KHRMaterialsSheen,
  KHRMaterialsSpecular,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMaterialsVolume,
  KHRMeshQuantization,
  KHRTextureTransform,
} from "@gltf-transform/extensions";
import { MATERIAL_EFFECTS } from "./material-effects";

export const STORED_EXTENSIONS: (typeof Extension)[] = [
  EXTMeshGPUInstancing,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRMaterialsAnisotropy,
  KHRMaterialsClearcoat,
  KHRMaterialsDispersion,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsIridescence,
  KHRMaterialsSheen,
  KHRMaterialsSpecular,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMaterialsVolume,
  KHRMeshQuantization,
  KHRTextureTransform,
  ...MATERIAL_EFFECTS,
];

/** A reader that lacks one of these cannot make do without it. */
const REQUIRED = [EXTTextureAVIF, EXTTextureWebP, KHRMeshQuantization].map((each): string => each.EXTENSION_NAME);

export const SILENT = new Logger(Logger.Verbosity.SILENT);

export const modelIo = (): WebIO => new WebIO().setLogger(SILENT).registerExtensions(STORED_EXTENSIONS);

/** Has `target` declare those of the named extensions that are stored. */
export function declareExtensions(target: Document, names: string[]): void {
  for (const extension of STORED_EXTENSIONS) {
    const name = extension.EXTENSION_NAME;
    const make = extension as unknown as new (document: Document) => Extension;
    if (names.includes(name)) target.createExtension(make).setRequired(REQUIRED.includes(name));
  }
}

export const extensionsOf = (document: Document): string[] =>
  document
    .getRoot()
    .listExtensionsUsed()
    .map(({ extensionName }) => extensionName);

export type Copier = <Copied extends Property>(source: Copied) => Copied;

/**
 * Copies properties into `target`, each once, with all that they refer to. Their data goes into `buffer`.
 * `copiesOf` says in which map a property's copy is remembered, so that two copiers can share some of their copies.
 */
export function copierInto(
  target: Document,
  buffer: Buffer,
  copiesOf: (source: Property) => Map<Property, Property>,
): Copier {
  function copy(source: Property): Property {
    // Its owner makes its own, and fills it from this one.
    if (source.propertyType === PropertyType.TEXTURE_INFO) return source;
    if (source.propertyType === PropertyType.BUFFER) return buffer;
    const copies = copiesOf(source);
    const known = copies.get(source);
    if (known) return known;
    const made = new (source.constructor as new (graph: Graph<Property>) => Property)(target.getGraph());
    copies.set(source, made);
    return made.copy(source, copy);
  }
  return copy as Copier;
}
