/** What a person wears. The head's parts stand on the neck, and an outfit's on the hips, for a body of average width. */
import type { Features } from "../../engine/model/look";
import type { Part } from "../batch";

export const INK = "#1c1a1a";
export const LINEN = "#f4f1ea";
const GOLD = "#e6bf4e";

const HAIR_CAP: Part = ["ball", [0.55, 0.44, 0.55], [0, 0.345, -0.045], "hair", [-0.35, 0, 0]];

export const HAIRSTYLES: Record<Features["hairstyle"], Part[]> = {
  short: [HAIR_CAP],
  long: [HAIR_CAP, ["pill", [0.54, 0.6, 0.34], [0, 0.13, -0.13], "hair"]],
  bun: [HAIR_CAP, ["ball", [0.25, 0.25, 0.25], [0, 0.55, -0.2], "hair"]],
  bald: [],
  curly: [["ball", [0.68, 0.56, 0.6], [0, 0.39, -0.09], "hair"]],
  ponytail: [HAIR_CAP, ["pill", [0.16, 0.44, 0.16], [0, 0.2, -0.35], "hair", [0.3, 0, 0]]],
};

export const HATS: Record<Features["hat"], Part[]> = {
  none: [],
  beanie: [
    ["ball", [0.56, 0.44, 0.58], [0, 0.42, -0.02], "accent"],
    ["tube", [0.57, 0.1, 0.59], [0, 0.39, -0.02], "accent"],
  ],
  cap: [
    ["tube", [0.58, 0.17, 0.6], [0, 0.5, -0.01], "color"],
    ["box", [0.4, 0.035, 0.22], [0, 0.42, 0.3], INK],
    ["box", [0.09, 0.09, 0.03], [0, 0.51, 0.29], GOLD],
  ],
  brimmed: [
    ["tube", [0.8, 0.035, 0.8], [0, 0.45, 0], "accent", [-0.12, 0, 0]],
    ["tube", [0.48, 0.24, 0.5], [0, 0.56, -0.02], "accent", [-0.12, 0, 0]],
    ["tube", [0.5, 0.06, 0.52], [0, 0.5, -0.01], "color", [-0.12, 0, 0]],
  ],
  helmet: [
    ["ball", [0.6, 0.46, 0.62], [0, 0.42, -0.01], "color"],
    ["tube", [0.66, 0.04, 0.72], [0, 0.39, 0.02], "color"],
  ],
  crown: [
    ["tube", [0.44, 0.13, 0.44], [0, 0.55, 0], GOLD],
    ...[0, 1, 2, 3, 4].map((i): Part => [
      "cone",
      [0.12, 0.17, 0.12],
      [Math.sin(i * 1.257) * 0.17, 0.69, Math.cos(i * 1.257) * 0.17],
      GOLD,
    ]),
  ],
  pointed: [
    ["tube", [0.82, 0.035, 0.82], [0, 0.45, 0], "color", [-0.12, 0, 0]],
    ["cone", [0.5, 0.66, 0.5], [0, 0.78, -0.05], "color", [-0.18, 0, 0]],
  ],
  chef: [
    ["tube", [0.44, 0.24, 0.44], [0, 0.54, 0], LINEN],
    ["ball", [0.58, 0.3, 0.58], [0, 0.72, 0], LINEN],
  ],
};

export const FACES: Record<Features["face"], Part[]> = {
  plain: [],
  glasses: [-1, 1].map((side): Part => [
    "ring",
    [0.17, 0.25, 0.16],
    [side * 0.1, 0.275, 0.25],
    INK,
    [Math.PI / 2, 0, 0],
  ]),
  beard: [["ball", [0.42, 0.3, 0.32], [0, 0.07, 0.09], "hair"]],
  moustache: [["pill", [0.05, 0.24, 0.06], [0, 0.18, 0.24], "hair", [0, 0, Math.PI / 2]]],
};

export const MASK: Part[] = [["tube", [0.53, 0.15, 0.53], [0, 0.275, 0], INK]];

export const ROPES = [0.16, 0.26, 0.36].map((y): Part => ["ring", [0.74, 0.9, 0.52], [0, y, -0.02], "#d8b878"]);

interface Outfit {
  chest?: Part[];
  hips?: Part[];
  /** The colours of the limbs, where they are not the top's and the legs'. */
  forearms?: string;
  thighs?: string;
  shins?: string;
}

const skirt = (length: number, color: string): Part => ["bell", [0.62, length, 0.52], [0, 0.1 - length / 2, 0], color];
const belt = (color: string): Part => ["tube", [0.47, 0.07, 0.36], [0, 0.09, 0], color];

export const OUTFITS: Record<Features["outfit"], Outfit> = {
  shirt: { forearms: "skin" },
  suit: {
    chest: [
      ["cone", [0.24, 0.36, 0.08], [0, 0.38, 0.145], LINEN, [0, 0, Math.PI]],
      ["box", [0.055, 0.28, 0.03], [0, 0.38, 0.18], "#b8352f"],
    ],
  },
  dress: { hips: [skirt(0.5, "color")], chest: [belt("accent")], forearms: "skin", thighs: "color", shins: "skin" },
  coat: {
    thighs: "color",
    hips: [skirt(0.52, "color")],
    chest: [belt("accent"), ["tube", [0.36, 0.12, 0.32], [0, 0.58, -0.02], "color"]],
  },
  apron: {
    chest: [["box", [0.3, 0.4, 0.04], [0, 0.26, 0.165], LINEN]],
    hips: [["box", [0.4, 0.42, 0.04], [0, -0.12, 0.18], LINEN, [-0.12, 0, 0]]],
    forearms: "skin",
  },
  stripes: { chest: [0.16, 0.28, 0.4].map((y): Part => ["tube", [0.52, 0.055, 0.36], [0, y, 0], LINEN]) },
  uniform: {
    chest: [
      belt(INK),
      ["box", [0.08, 0.09, 0.03], [0.11, 0.41, 0.16], GOLD],
      ["box", [0.6, 0.04, 0.14], [0, 0.56, 0], "accent"],
    ],
  },
  robe: { thighs: "color", shins: "color", hips: [skirt(0.82, "color")], chest: [belt(GOLD)] },
};
