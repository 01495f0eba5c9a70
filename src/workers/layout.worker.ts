/** Lays out the parts of a chart that branch, where that would hold up the page. */
import { expose } from "comlink";
import { type LayeredGraph, type Spread, spread } from "./layout/spread";

const layouter = { spread: (graphs: LayeredGraph[]): Spread[] => graphs.map(spread) };

export type LayouterApi = typeof layouter;
expose(layouter);
