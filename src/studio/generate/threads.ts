/** The plot threads of a generated world, as the map and its lists show them. */
import { arcsInOrder } from "../../engine/model/arcs";
import type { Cell } from "../../engine/model/generation";
import { type Id, lookup } from "../../engine/model/ids";
import type { Project } from "../../engine/model/project";
import { following } from "../document/derived";

export interface Thread {
  id: Id;
  label: string;
  number: number;
  color: string;
  /** The areas that it has, in the order of its sites. */
  stops: { area: Id; at: Cell; isEntered: boolean }[];
  /** It has promised something that is still under the fog. */
  isOpen: boolean;
}

const COLORS = ["#c2352b", "#6d3fc7", "#1f63c6", "#a8560a", "#0c7a6b", "#b8296f", "#4b5563", "#5c7a0c"];

export const threadsOf: (project: Project) => Thread[] = following(["arcs", "areas"], (project) =>
  arcsInOrder(project)
    .filter(([, { quest }]) => quest)
    .map(([id, { label, quest }], i) => {
      const sites = lookup(project.arcs, quest?.template ?? "")?.template?.sites ?? [];
      const stops = sites.flatMap((site) => {
        const area = lookup(quest?.cast, site.id) ?? "";
        const tile = lookup(project.areas, area)?.tile;
        return tile ? { area, at: tile.at, isEntered: tile.entered !== undefined } : [];
      });
      const isOpen = stops.some(({ isEntered }) => !isEntered);
      return { id, label, number: i + 1, color: COLORS[i % COLORS.length], stops, isOpen };
    }),
);
