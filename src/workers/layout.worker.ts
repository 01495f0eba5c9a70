/** Lays out the board and the map of arcs. */
import { expose, transfer } from "comlink";
import type { Chart } from "../layout/chart";
import { Layouter, type Settings } from "../layout/layouter";
import { packed } from "../layout/packing";

const layouter = new Layouter();

const api = {
  /** The chart comes as JSON, which the page writes several times faster than it is cloned. */
  layOut(text: string, settings: Settings): { numbers: Float64Array; columns: number } {
    const chart: Chart = JSON.parse(text);
    const { layout, columns } = layouter.layOut(chart, settings);
    const numbers = packed(chart, layout);
    return transfer({ numbers, columns }, [numbers.buffer]);
  },
};

export type LayouterApi = typeof api;
expose(api);
