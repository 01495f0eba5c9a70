/** The colours and the symmetries that built-in models share. */
import type { Part } from "./batch";

export const DARK = "#2b2f38";
export const STEEL = "#9aa3b0";
export const GLASS = "#bfe0f0";
export const WOOD = "#7d5a38";
export const PAPER = "#f4f1ea";
export const GOLD = "#d9b04a";
export const STONE = "#8d8f96";
export const FLAME = "#ffb347";
export const WATER = "#5a9fd0";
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
