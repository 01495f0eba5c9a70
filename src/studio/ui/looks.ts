import type { Entity, World } from "../../engine/logic/world";
import { lookOf } from "../../engine/model/kinds";
import { HAIRSTYLES, type Look } from "../../engine/model/project";

const CLOTHES = ["#d9705a", "#5a8fd9", "#5fae7a", "#c9a23f", "#9a74c9", "#4fb0b8", "#d672a0", "#8a9a4f"];
const SKINS = ["#f2c9a5", "#c98d5f", "#8a5a3a", "#e8b48a", "#5e3d28"];
const HAIRS = ["#2a211c", "#7b4a26", "#d4d4d4", "#d9b45a", "#b5562b"];

/** A whole look. What the project leaves unsaid follows from the id, so that everyone can still be told apart. */
export function fullLook({ source }: World, { id, object, area, character }: Entity): Required<Look> {
  const hash = [...id].reduce((sum, letter) => (Math.imul(sum, 31) + (letter.codePointAt(0) ?? 0)) >>> 0, 7);
  const pick = <T>(options: readonly T[], shift: number): T => options[(hash >>> shift) % options.length];
  return {
    shape: character ? "person" : "parcel",
    icon: area ? "map-pin" : "box",
    color: area?.color ?? pick(CLOTHES, 0),
    accent: "#4a5262",
    skin: pick(SKINS, 3),
    hair: pick(HAIRS, 5),
    hairstyle: pick(HAIRSTYLES, 2),
    hat: "none",
    ...lookOf(source.kinds, object ?? { kind: area?.kind }),
  };
}
