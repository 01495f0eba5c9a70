import type { Id, Table } from "../engine/model/ids";
import { inherited, lookOf } from "../engine/model/kinds";
import { FEATURES, type Look } from "../engine/model/look";
import type { Kind } from "../engine/model/project";

export type FullLook = Look & Required<Omit<Look, "model" | "portrait" | "clips">>;

const CLOTHES = [
  "#d9705a",
  "#5a8fd9",
  "#5fae7a",
  "#c9a23f",
  "#9a74c9",
  "#4fb0b8",
  "#d672a0",
  "#8a9a4f",
  "#b8403a",
  "#34497a",
  "#e8e2d0",
  "#e08a2b",
  "#2f6b52",
];
const SKINS = ["#f2c9a5", "#c98d5f", "#8a5a3a", "#e8b48a", "#5e3d28"];
const HAIRS = ["#2a211c", "#7b4a26", "#d4d4d4", "#d9b45a", "#b5562b"];

/** An object, an area, or a kind standing for its objects. */
export interface Looker {
  kind?: Id;
  look?: Look;
  outline?: unknown;
  color?: string;
}

/** What the project leaves unsaid follows from the id, so that everyone can still be told apart. */
function completedLook(kinds: Table<Kind>, id: Id, row: Looker): FullLook {
  const hash = [...id].reduce((sum, letter) => Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 0x01000193), 0x811c9dc5);
  const pick = <T>(options: readonly T[], salt: number): T =>
    options[(Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d + salt * 0x297a2d3a) >>> 12) % options.length];
  const isCharacter = inherited(kinds, row.kind, "character");
  return {
    shape: isCharacter ? "person" : "parcel",
    scale: 1,
    icon: row.outline ? "map-pin" : isCharacter ? "user" : "box",
    color: row.color ?? pick(CLOTHES, 0),
    accent: "#4a5262",
    skin: pick(SKINS, 3),
    hair: pick(HAIRS, 5),
    build: pick(["average", "slight", "heavy", "tall"] as const, 7),
    outfit: pick(["shirt", "shirt", "suit", "dress", "coat", "stripes"] as const, 11),
    hairstyle: pick(FEATURES.hairstyle, 2),
    face: pick(["plain", "plain", "plain", "glasses"] as const, 13),
    hat: "none",
    ...lookOf(kinds, row),
  };
}

const known = new WeakMap<Looker, { kinds: Table<Kind>; id: Id; look: FullLook }>();

/** A whole look. It is worked out once for a row, since an edit of the world leaves most rows as they were. */
export function fullLook(kinds: Table<Kind>, id: Id, row: Looker = {}): FullLook {
  const last = known.get(row);
  if (last?.kinds === kinds && last.id === id) return last.look;
  const look = completedLook(kinds, id, row);
  known.set(row, { kinds, id, look });
  return look;
}
