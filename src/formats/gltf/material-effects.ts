/** Two material extensions that three draws and glTF Transform does not know. Each is a number and a texture. */
import {
  Extension,
  ExtensionProperty,
  type GLTF,
  type IProperty,
  type Nullable,
  PropertyType,
  type ReaderContext,
  type Texture,
  TextureInfo,
  type WriterContext,
} from "@gltf-transform/core";

interface Fields extends IProperty {
  factor: number;
  texture: Texture;
  textureInfo: TextureInfo;
}

type Written = Partial<Record<string, number | GLTF.ITextureInfo>>;

/** In the file, its fields are `stem` followed by "Factor" and "Texture". */
function materialEffect(name: string, stem: string, usual: number): typeof Extension {
  class Effect extends ExtensionProperty<Fields> {
    static override EXTENSION_NAME = name;
    declare extensionName: string;
    declare propertyType: string;
    declare parentTypes: string[];

    protected init(): void {
      Object.assign(this, { extensionName: name, propertyType: stem, parentTypes: [PropertyType.MATERIAL] });
    }

    protected override getDefaults(): Nullable<Fields> {
      const textureInfo = new TextureInfo(this.graph, "textureInfo");
      return Object.assign(super.getDefaults(), { factor: usual, texture: null, textureInfo });
    }

    read(written: Written, context: ReaderContext): this {
      const factor = written[`${stem}Factor`];
      const slot = written[`${stem}Texture`];
      const info = this.getRef("textureInfo");
      if (typeof factor === "number") this.set("factor", factor);
      if (typeof slot !== "object" || !info) return this;
      context.setTextureInfo(info, slot);
      return this.setRef("texture", context.textures[context.jsonDoc.json.textures?.[slot.index].source ?? -1]);
    }

    write(context: WriterContext): Written {
      const texture = this.getRef("texture");
      const info = this.getRef("textureInfo");
      return {
        [`${stem}Factor`]: this.get("factor"),
        [`${stem}Texture`]: texture && info ? context.createTextureInfoDef(texture, info) : undefined,
      };
    }
  }

  return class extends Extension {
    static override EXTENSION_NAME = name;
    override readonly extensionName = name;
    // Between materials and meshes, so that KHR_texture_transform, which comes last, finds these textures too.
    override readonly prereadTypes = [PropertyType.MESH];
    override readonly prewriteTypes = [PropertyType.MESH];

    override preread(context: ReaderContext): this {
      for (const [i, { extensions }] of (context.jsonDoc.json.materials ?? []).entries()) {
        const written = extensions?.[name];
        if (written)
          context.materials[i].setExtension(name, new Effect(this.document.getGraph()).read(written, context));
      }
      return this;
    }

    override prewrite(context: WriterContext): this {
      for (const [material, i] of context.materialIndexMap) {
        const effect = material.getExtension<Effect>(name);
        const written = context.jsonDoc.json.materials?.[i];
        if (effect && written) written.extensions = { ...written.extensions, [name]: effect.write(context) };
      }
      return this;
    }

    read = (): this => this;
    write = (): this => this;
  };
}

export const MATERIAL_EFFECTS = [
  materialEffect("EXT_materials_bump", "bump", 1),
  materialEffect("KHR_materials_diffuse_roughness", "diffuseRoughness", 0),
];
