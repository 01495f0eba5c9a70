/** Lays out one chart after another. It remembers the last, so that an edit moves little and costs little. */
import type { Table } from "../engine/model/ids";
import { getOrAdd } from "../engine/structures/cached";
import { withPlaces } from "./by-hand";
import type { Chart, Layout } from "./chart";
import { bestColumns } from "./columns";
import { layOut } from "./lay-out";
import type { Corner } from "./path";
import type { Room } from "./room";
import type { RowStarts } from "./rows";
import { sized } from "./sizes";
import { type Spread, spread } from "./spread";

export interface Settings {
  /** Rows are chosen afresh when this changes, or the panel's width does. */
  name: string;
  room: Room;
  /** In place of as many as suit the chart and its panel. */
  columns?: number;
  places?: Table<Corner>;
}

/** They are also chosen afresh after an edit that adds or takes away more nodes than this. */
const FEW_NODES = 4;
const MOST_SPREADS = 5000;

export class Layouter {
  private readonly spreads = new Map<string, Spread>();
  private last?: { key: string; size: number; columns: number; starts: RowStarts };

  layOut(chart: Chart, { name, room, columns: fixed, places }: Settings): { layout: Layout; columns: number } {
    const key = `${name} ${room.width}`;
    const size = chart.nodes.length;
    const kept = this.last?.key === key && Math.abs(this.last.size - size) <= FEW_NODES ? this.last : undefined;
    const columns = fixed ?? kept?.columns ?? bestColumns(chart, room);
    const measured = sized(chart, columns, kept?.starts);
    if (this.spreads.size > MOST_SPREADS) this.spreads.clear();
    const layout = layOut(measured, (graph) => getOrAdd(this.spreads, JSON.stringify(graph), () => spread(graph)));
    this.last = { key, size, columns, starts: measured.starts };
    return { layout: withPlaces(chart, layout, places), columns };
  }
}
