/**
 * What the board and the map of arcs give to be laid out, and what they get back.
 *
 * A chart reads down the page. Nodes that simply follow each other are a run, which wraps in rows like a comic. Runs stand
 * in layers, and dagre spreads each layer across the page. Lines keep to the gaps, so none crosses a node.
 */
import type { Corner } from "./path";

export const CELL_WIDTH = 236;
export const CELL_GAP = 40;
/** Between the cells of one node. */
export const INNER_GAP = 8;
export const ROW_GAP = 36;
export const LABEL_HEIGHT = 48;

export interface ChartNode {
  id: string;
  /** It has this many cells, side by side as far as its run is wide, below a head. */
  cells: number;
  cellHeight: number;
  head?: number;
  /** It has a row to itself, and stands there like this. */
  alone?: "left" | "middle" | "across";
  /** Nodes of different groups do not share a row, and a group has room for a title. */
  group?: string;
}

export interface ChartLine {
  id: string;
  from: string;
  to: string;
  hasLabel?: boolean;
}

/** The first node is where it begins. The order of the others, and of the lines from one node, is kept where it can be. */
export interface Chart {
  nodes: ChartNode[];
  lines: ChartLine[];
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Course {
  corners: Corner[];
  label?: Box;
  /** It closes a loop. */
  isBack?: boolean;
}

/** The middle of the page is at x = 0, and its top at y = 0. */
export interface Layout {
  boxes: Map<string, Box>;
  courses: Map<string, Course>;
  bounds: Box;
}

export const widthOfCells = (count: number): number => count * (CELL_WIDTH + CELL_GAP) - CELL_GAP;
