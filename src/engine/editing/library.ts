/** The built-in library: each entry is what a new kind starts as. */
import { type Id, lookup } from "../model/ids";
import type { Look } from "../model/look";
import type { UserSpot } from "../model/project";

export interface Template {
  label: string;
  sort: "character" | "item" | "fixture";
  look: Look;
  spots?: UserSpot[];
  /** The ids of kinds that it belongs under, in a world that has them. */
  under?: Id[];
}

/** What each shape is good for, by the ids that the starter packs give to their kinds. */
const USES: Record<string, Id[]> = {
  key: ["key"],
  chest: ["container"],
  crate: ["container"],
  barrel: ["container"],
  bin: ["container"],
  sword: ["weapon"],
  stick: ["weapon"],
  gun: ["weapon"],
  book: ["writing"],
  scroll: ["writing"],
  card: ["writing"],
  signpost: ["writing"],
  gravestone: ["writing"],
};

export const PERSON: Template = { label: "Person", sort: "character", look: { shape: "person" } };

/** It is hung with the door tool, and is not among the tiles. */
export const DOOR: Template = {
  label: "Door",
  sort: "fixture",
  look: { shape: "door", icon: "door-closed", color: "#a9713f" },
  under: ["door"],
};

const inFront = (metres: number): UserSpot[] => [{ position: [0, metres], heading: 180 }];
const seats = (...across: number[]): UserSpot[] => across.map((x) => ({ position: [x, 0.05], heading: 0, seat: 0.48 }));

type Entry = [label: string, shape: string, icon: string, color?: string, spots?: UserSpot[]];

const entries = (sort: Template["sort"], list: Entry[]): Template[] =>
  list.map(([label, shape, icon, color, spots]) => ({
    label,
    sort,
    look: { shape, icon, color },
    spots,
    under: lookup(USES, shape),
  }));

export const TEMPLATE_GROUPS: Record<string, Template[]> = {
  Characters: [
    PERSON,
    ...entries("character", [
      ["Ghost", "ghost", "ghost", "#dfe8f5"],
      ["Animal", "animal", "paw-print", "#b9814a"],
      ["Robot", "robot", "bot", "#e0a23a"],
    ]),
  ],
  "Things to carry": entries("item", [
    ["Parcel", "parcel", "package", "#c99a5b"],
    ["Key", "key", "key-round", "#d9b04a"],
    ["Book", "book", "book-open", "#8a3b3b"],
    ["Scroll", "scroll", "file-text", "#b8403a"],
    ["Card", "card", "receipt", "#5a8fd9"],
    ["Bottle", "bottle", "glass-water", "#4f9a6a"],
    ["Lantern", "lantern", "flame", "#ffc45c"],
    ["Can", "can", "cup-soda", "#d9382f"],
    ["Ball", "ball", "circle-dot", "#d9705a"],
    ["Spade", "spade", "hammer", "#9aa3b0"],
    ["Sack", "sack", "coins", "#c9a23f"],
    ["Sword", "sword", "sword", "#5d4a38"],
    ["Stick", "stick", "wand", "#7d5a38"],
    ["Gun", "gun", "crosshair", "#474d59"],
  ]),
  Indoors: entries("fixture", [
    ["Table", "table", "lamp-desk", "#b58a5a", inFront(0.95)],
    ["Counter", "counter", "hand-coins", "#8a6644", inFront(0.85)],
    ["Chair", "chair", "armchair", "#a9713f", seats(0)],
    ["Bench", "bench", "armchair", "#8a5f7a", seats(-0.45, 0.45)],
    ["Bed", "bed", "bed", "#5a6fb0", [{ position: [0.5, 0.2], heading: 90, seat: 0.54 }]],
    ["Shelves", "shelves", "archive", "#8a6644", inFront(0.9)],
    ["Chest", "chest", "archive", "#8a5a32", inFront(0.9)],
    ["Painting", "painting", "image", "#3f6b5e", inFront(1.3)],
    ["Fireplace", "fireplace", "flame", "#8d8f96", inFront(1.2)],
    ["Candles", "candles", "flame", "#b8923a"],
    ["Armour", "armour", "shield", "#a9b2c0", inFront(1.1)],
    ["Rug", "rug", "box", "#8f2f3a"],
    ["Pillar", "pillar", "castle", "#b8b4aa"],
    ["Plant", "plant", "sprout", "#4f9a5a"],
    ["Barrel", "barrel", "beer", "#9a6a3c"],
    ["Crate", "crate", "box", "#b98f58"],
    ["Bin", "bin", "trash", "#5f8f6b"],
    ["Button", "button", "circle-dot", "#d24b45", inFront(0.8)],
    ["Machine", "machine", "cup-soda", "#d2554b", inFront(0.95)],
    ["Camera", "camera", "cctv", "#6b7686"],
  ]),
  Outdoors: entries("fixture", [
    ["Tree", "tree", "trees", "#4f8f52"],
    ["Pine", "pine", "trees", "#3a7350"],
    ["Bush", "bush", "sprout", "#5a9a52"],
    ["Campfire", "campfire", "flame", "#ffb347", inFront(1.1)],
    ["Cottage", "cottage", "house", "#a8503c", [{ position: [-0.7, 2], heading: 180 }]],
    ["Cart", "cart", "truck", "#9a6a3c"],
    ["Lamp post", "lamp-post", "flame", "#ffe2a0"],
    ["Signpost", "signpost", "map-pin", "#d8c39a", inFront(1)],
    ["Rock", "rock", "mountain", "#8d8f96"],
    ["Well", "well", "glass-water", "#9a4a3a", inFront(1.2)],
    ["Stall", "stall", "hand-coins", "#c2483d", inFront(1.1)],
    ["Fence", "fence", "box", "#a98a5f"],
    ["Gravestone", "gravestone", "skull", "#8d8f96"],
    ["Van", "van", "truck", "#66707f", [{ position: [-1.5, 0.6], heading: 90 }]],
  ]),
};

export const TEMPLATES = Object.values(TEMPLATE_GROUPS).flat();
