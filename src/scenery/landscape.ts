/** The built-in models for open country. */
import type { Part } from "./batch";
import { bothSides, DARK, FLAME, PAPER, QUARTER, ring, STONE, WOOD } from "./prop-parts";

export const LANDSCAPE: Record<string, Part[]> = {
  peak: [
    ["cone", [9, 10, 9], [0, 5, 0], "color"],
    ["cone", [2.8, 3.05, 2.8], [0, 8.52, 0], "#ffffff"],
    ["cone", [5, 5, 5], [2.2, 2.5, 1.6], "color", [0, 0.3, 0]],
  ],
  dune: [
    ["ball", [6, 1.9, 3.6], [0, 0, 0], "color", [0, 0.3, 0]],
    ["ball", [3.6, 1.2, 2.6], [1.6, 0, 1], "color"],
  ],
  cactus: [
    ["pill", [0.5, 3, 0.5], [0, 1.4, 0], "color"],
    ...bothSides((side) => ["pill", [0.32, 0.9, 0.32], [side * 0.35, 1.45 + side * 0.25, 0], "color", [0, 0, QUARTER]]),
    ...bothSides((side) => ["pill", [0.32, 1, 0.32], [side * 0.68, 1.8 + side * 0.25, 0], "color"]),
  ],
  pond: [
    ["tube", [7, 0.26, 5.6], [0, 0.13, 0], "#d9cfa8"],
    ["tube", [6.3, 0.3, 4.9], [0, 0.15, 0], "color"],
  ],
  reeds: [
    ...ring(6, 0.35, (x, z, i) => [
      "tube",
      [0.07, 1.5 + (i % 3) * 0.25, 0.07],
      [x, 0.8, z],
      "color",
      [z * 0.4, 0, -x * 0.4],
    ]),
    ...ring(3, 0.48, (x, z) => ["pill", [0.15, 0.4, 0.15], [x, 1.6, z], WOOD]),
  ],
  boat: [
    ["pill", [1.6, 4.4, 1], [0, 0.4, 0], "color", [QUARTER, 0, 0]],
    ["tube", [0.12, 3.6, 0.12], [0, 2.4, 0.3], WOOD],
    ["cone", [2.2, 2.9, 0.12], [0, 2.7, 0.2], PAPER],
  ],
  cave: [
    ["ball", [7, 7, 5], [0, 0, -0.3], "color"],
    ["ball", [3.4, 4.8, 1.6], [0, 0, 1.55], DARK],
    ...bothSides((side) => ["ball", [1.6, 1.8, 1.6], [side * 2.6, 0.2, 1.7], STONE]),
  ],
  stakes: [-3, -2, -1, 0, 1, 2, 3].flatMap((i): Part[] => [
    ["tube", [0.52, 2.2, 0.52], [i * 0.56, 1.1, 0], "color"],
    ["cone", [0.52, 0.6, 0.52], [i * 0.56, 2.5, 0], "color"],
  ]),
  tent: [
    ["cone", [3.2, 2.8, 3.2], [0, 1.4, 0], "color"],
    ["cone", [1.1, 1.5, 0.9], [0, 0.75, 1.2], DARK, [-0.35, 0, 0]],
  ],
  blaze: [
    ["cone", [1.3, 4.4, 1.3], [0, 2.2, 0], "color"],
    ...ring(3, 0.4, (x, z, i) => ["glow", [0.8, 2 + i * 0.5, 0.8], [x, 1.3, z], FLAME]),
    ...[0, 1, 2].map((i): Part => [
      "ball",
      [1 + i * 0.4, 0.9 + i * 0.3, 1 + i * 0.4],
      [i * 0.45, 5 + i * 1.2, 0],
      "#5a5a60",
    ]),
  ],
};
