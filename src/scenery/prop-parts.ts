/** The colours and the symmetries that built-in models share. */
import type { Part } from "./batch";

export const [DARK, STEEL, GLASS, WOOD, PAPER] = ["#2b2f38", "#9aa3b0", "#bfe0f0", "#7d5a38", "#f4f1ea"];
export const [GOLD, STONE, FLAME, WATER] = ["#d9b04a", "#8d8f96", "#ffb347", "#5a9fd0"];
export const QUARTER = Math.PI / 2;

export const atCorners = (x: number, z: number, part: (x: number, z: number) => Part): Part[] => [
  part(x, z),
  part(-x, z),
  part(x, -z),
  part(-x, -z),
];

export const ring = (count: number, radius: number, part: (x: number, z: number, i: number) => Part): Part[] =>
  Array.from({ length: count }, (_, i) =>
    part(Math.sin((i / count) * 2 * Math.PI) * radius, Math.cos((i / count) * 2 * Math.PI) * radius, i),
  );

export const bothSides = (part: (side: number) => Part): Part[] => [part(-1), part(1)];
