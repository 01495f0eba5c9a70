/** One area of the map: a plan of what is in it, or fog. */
import type { Node, NodeProps } from "@xyflow/react";
import { Flag, LoaderCircle, Lock, Pencil, Plus } from "lucide-react";
import { memo, type ReactNode } from "react";
import { cellAt, tagOf } from "../../engine/generation/cells";
import { isPristine } from "../../engine/generation/statements";
import { capitalise } from "../../engine/logic/describe";
import { type Cell, USUAL_GENERATION } from "../../engine/model/generation";
import { type Id, lookup } from "../../engine/model/ids";
import { inherited, lookOf } from "../../engine/model/kinds";
import type { Area, Project, WorldObject } from "../../engine/model/project";
import { between, boundsOf } from "../../engine/space/geometry";
import { following, useProject } from "../document/derived";
import { generate, useGeneration } from "../jobs/generation";
import { NamedIcon } from "../ui/named-icon";
import { pick, useView } from "../view/view";
import { threadsOf } from "./threads";

export type TileNode = Node<{ at: Cell }, "tile">;

interface Contents {
  areas: [Id, Area][];
  objects: [Id, WorldObject][];
}

const NOTHING: Contents = { areas: [], objects: [] };

const contentsByCell = following(["areas", "objects", "generation"], ({ areas, objects, generation }) => {
  const found = new Map<string, Contents>();
  function at(point: [number, number]): Contents {
    const tag = tagOf(cellAt(point, generation?.size ?? USUAL_GENERATION.size));
    const contents = found.get(tag) ?? { areas: [], objects: [] };
    found.set(tag, contents);
    return contents;
  }
  for (const [id, area] of Object.entries(areas)) {
    const { min, max } = boundsOf(area.outline);
    if (!area.tile) at(between(min, max, 0.5)).areas.push([id, area]);
  }
  for (const [id, object] of Object.entries(objects))
    if (object.position) at(object.position).objects.push([id, object]);
  return found;
});

export const contentsAt = (project: Project, at: Cell): Contents => contentsByCell(project).get(tagOf(at)) ?? NOTHING;

export const isEdited = (row: Area | WorldObject): boolean => !isPristine(row) && !("player" in row && row.player);

function Plan({ area, contents }: { area: Area; contents: Contents }): ReactNode {
  const { kinds, areas } = useProject();
  const { min, max } = boundsOf(area.outline);
  const depthOf = ({ parent = "" }: Area): number => (lookup(areas, parent) ? 1 + depthOf(areas[parent]) : 0);
  const plots = contents.areas.toSorted(([, a], [, b]) => depthOf(a) - depthOf(b));
  return (
    <svg viewBox={`${min[0]} ${min[1]} ${max[0] - min[0]} ${max[1] - min[1]}`} aria-hidden>
      {plots.map(([id, { outline, color, walled }]) => (
        <polygon key={id} points={outline.join(" ")} fill={walled ? "#b8735a" : color} />
      ))}
      {contents.objects.map(([id, object]) => {
        const [x, z] = object.position ?? [0, 0];
        const size = inherited(kinds, object.kind, "occludes");
        const { color, shape } = lookOf(kinds, object);
        const radius = size ? Math.max(1.4, (size[0] + size[1]) / 4) : 0.7;
        if ((inherited(kinds, object.kind, "level") ?? 1) > 1) return null;
        return shape === "peak" || shape === "pine" || shape === "tent" ? (
          <path key={id} d={`M${x - radius} ${z + radius}h${2 * radius}l${-radius} ${-2 * radius}z`} fill={color} />
        ) : (
          <circle key={id} cx={x} cy={z} r={radius} fill={color} />
        );
      })}
    </svg>
  );
}

export const Tile = memo(function Tile({ id, data: { at } }: NodeProps<TileNode>): ReactNode {
  const project = useProject();
  const isPicked = useView(({ picked }) => picked.generate.some((ref) => ref.table === "areas" && ref.id === id));
  const isComing = useGeneration(({ jobs }) => jobs.some((job) => job.type === "enter" && `${job.at}` === `${at}`));
  const area = lookup(project.areas, id);
  if (!area) return null;
  const contents = contentsAt(project, at);
  const { icon } = lookOf(project.kinds, area);
  const biome = lookup(project.kinds, area.kind ?? "")?.label ?? "Area";
  async function enter(): Promise<void> {
    if (await generate({ type: "enter", at })) pick([{ table: "areas", id }], "generate");
  }
  if (!area.tile?.entered) {
    const isPromised = threadsOf(project).some(({ stops }) => stops.some((stop) => stop.area === id));
    return (
      <button
        className="tile fog"
        style={{ "--tint": area.color }}
        aria-label={`Enter the undefined area at ${at.join(", ")}: ${biome}${isPromised ? ", promised to a quest" : ""}`}
        aria-pressed={isPicked}
        onClick={() => void enter()}
      >
        {isComing ? (
          <LoaderCircle className="spin" aria-hidden />
        ) : isPromised ? (
          <Flag aria-hidden />
        ) : (
          <Plus aria-hidden />
        )}
        {biome}
        {isPromised && <small>Promised</small>}
      </button>
    );
  }
  const [settlement] = contents.areas.filter(([, { parent }]) => parent === id).map(([, { label }]) => label);
  const wasEdited = [area, ...[...contents.areas, ...contents.objects].map(([, row]) => row)].some(isEdited);
  return (
    <button
      className="tile"
      style={{ "--tint": area.color }}
      aria-label={`${capitalise(area.label)}: ${biome}${settlement ? `, with ${settlement}` : ""}`}
      aria-pressed={isPicked}
      onClick={() => pick([{ table: "areas", id }])}
    >
      <Plan area={area} contents={contents} />
      <span className="row tile-name" title={biome}>
        <NamedIcon name={icon} size={12} />
        <span className="clip grow">{capitalise(area.label.replace(/^the /i, ""))}</span>
        {wasEdited && <Pencil size={11} aria-label="Edited by hand" />}
        {area.tile.locked && <Lock size={11} aria-label="Locked" />}
      </span>
      {settlement && <strong className="clip settlement">{capitalise(settlement.replace(/^the /i, ""))}</strong>}
    </button>
  );
});
