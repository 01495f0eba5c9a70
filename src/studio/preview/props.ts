/** The built-in models that a look can name as its shape. Each stands on the floor and faces +z. */
import type { Part } from "./batch";

const [DARK, STEEL, GLASS, WOOD, PAPER] = ["#2b2f38", "#9aa3b0", "#bfe0f0", "#7d5a38", "#f4f1ea"];
const QUARTER = Math.PI / 2;

const atCorners = (x: number, z: number, part: (x: number, z: number) => Part): Part[] => [
  part(x, z),
  part(-x, z),
  part(x, -z),
  part(-x, -z),
];

/** A part coloured "lamp" glows while a fact shows its object as lit. */
export const PROPS: Record<string, Part[]> = {
  parcel: [
    ["box", [0.5, 0.4, 0.5], [0, 0.2, 0], "color"],
    ["box", [0.1, 0.42, 0.52], [0, 0.2, 0], PAPER],
  ],
  card: [["box", [0.26, 0.03, 0.36], [0, 0.03, 0], "color"]],
  gun: [
    ["box", [0.08, 0.11, 0.46], [0, 0.12, 0.14], DARK],
    ["box", [0.08, 0.2, 0.11], [0, 0.02, -0.02], "color"],
  ],
  stick: [["tube", [0.08, 0.7, 0.08], [0, 0.05, 0.22], "color", [QUARTER, 0, 0]]],
  sack: [
    ["ball", [0.66, 0.62, 0.66], [0, 0.29, 0], "color"],
    ["cone", [0.32, 0.3, 0.32], [0, 0.64, 0], "color", [Math.PI, 0, 0]],
    ["tube", [0.2, 0.05, 0.2], [0, 0.6, 0], WOOD],
  ],
  button: [
    ["box", [0.42, 1, 0.42], [0, 0.5, 0], STEEL],
    ["box", [0.56, 0.1, 0.56], [0, 1.03, 0], DARK],
    ["tube", [0.38, 0.16, 0.38], [0, 1.14, 0], "lamp"],
  ],
  camera: [
    ["tube", [0.1, 2.1, 0.1], [0, 1.05, 0], STEEL],
    ["box", [0.26, 0.24, 0.56], [0, 2.15, 0.15], PAPER, [0.35, 0, 0]],
    ["ball", [0.2, 0.2, 0.2], [0, 2.36, 0.05], "lamp"],
  ],
  machine: [
    ["box", [0.95, 1.8, 0.7], [0, 0.9, 0], "color"],
    ["box", [0.55, 0.9, 0.04], [-0.1, 1.2, 0.36], GLASS],
    ["box", [0.6, 0.2, 0.04], [0, 0.4, 0.36], DARK],
  ],
  bin: [
    ["tube", [0.48, 0.66, 0.48], [0, 0.33, 0], "color"],
    ["tube", [0.38, 0.02, 0.38], [0, 0.67, 0], DARK],
  ],
  table: [
    ["box", [1.7, 0.09, 0.8], [0, 0.8, 0], "color"],
    ["box", [0.3, 0.02, 0.4], [0.35, 0.86, 0], PAPER, [0, 0.2, 0]],
    ...atCorners(0.75, 0.32, (x, z) => ["box", [0.09, 0.78, 0.09], [x, 0.39, z], WOOD]),
  ],
  bench: [
    ["box", [1.8, 0.42, 0.6], [0, 0.25, 0], "color"],
    ["box", [1.8, 0.5, 0.14], [0, 0.68, -0.24], "color"],
  ],
  shelves: [
    ["box", [2.4, 1.6, 0.08], [0, 0.8, -0.24], "color"],
    ...[0.1, 0.8, 1.56].map((y): Part => ["box", [2.4, 0.08, 0.55], [0, y, 0], "color"]),
    ...[-0.8, 0, 0.75].map((x, i): Part => [
      "box",
      [0.55, 0.36, 0.4],
      [x, i === 1 ? 0.32 : 1.02, 0.03],
      i === 2 ? PAPER : "#d9b04a",
    ]),
  ],
  plant: [
    ["tube", [0.46, 0.42, 0.46], [0, 0.21, 0], "#b9714a"],
    ["ball", [0.8, 0.9, 0.8], [0, 0.85, 0], "color"],
  ],
  tree: [
    ["tube", [0.3, 1.3, 0.3], [0, 0.65, 0], WOOD],
    ["ball", [1.8, 1.5, 1.8], [0, 1.8, 0], "color"],
    ["ball", [1.1, 1, 1.1], [0.25, 2.55, 0.1], "color"],
  ],
  van: [
    ["box", [1.7, 1.5, 2.7], [0, 1.1, -0.45], "color"],
    ["box", [1.7, 0.8, 1], [0, 0.75, 1.4], "color"],
    ["box", [1.54, 0.6, 0.7], [0, 1.42, 1.15], GLASS],
    ...atCorners(0.8, 1.15, (x, z) => ["tube", [0.7, 0.24, 0.7], [x, 0.35, z], DARK, [0, 0, QUARTER]]),
  ],
};

/** What stands in for anything in an area at the lowest level of detail. */
export const PAWN: Part[] = [
  ["cone", [0.6, 1.15, 0.6], [0, 0.57, 0], "color"],
  ["ball", [0.4, 0.4, 0.4], [0, 1.2, 0], "color"],
];
