import {
  BaseEdge,
  ConnectionMode,
  type Edge,
  type EdgeProps,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
} from "@xyflow/react";
import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import type { Entity, Setting } from "../../../engine/logic/world";
import type { Point } from "../../../engine/model/project";
import { between, distance, headingTo, stepFrom } from "../../../engine/space/geometry";
import { Portrait } from "../../ui/portrait";
import { useTheme } from "../../view/theme";

type Member = Node<{ setting: Setting; entity: Entity }, "member">;
type Tie = Edge<{ from: Point; to: Point; bend: number }, "tie">;

const SIZE = 48;
const SPACING = 92;

function MemberNode({ data: { setting, entity } }: NodeProps<Member>): ReactNode {
  return (
    <div className="member">
      <Portrait world={setting} entity={entity} size={SIZE} />
      <span>{capitalise(entity.label)}</span>
      <Handle type="source" position={Position.Top} />
    </div>
  );
}

/** From rim to rim, and bent so that ties in both directions can be told apart. */
function TieEdge({ id, data, markerEnd }: EdgeProps<Tie>): ReactNode {
  if (!data) return null;
  const { from, to, bend } = data;
  if (from === to)
    return <BaseEdge id={id} path={`M${from[0] - 14},${from[1] - 24} c-24,-46 52,-46 28,0`} markerEnd={markerEnd} />;
  const middle = stepFrom(
    between(from, to, 0.5),
    headingTo(from, to) + Math.PI / 2,
    bend * Math.min(40, distance(from, to) / 5),
  );
  const [start, end] = [from, to].map((point) => stepFrom(point, headingTo(point, middle), SIZE / 2 + 5));
  return <BaseEdge id={id} path={`M${start} Q${middle} ${end}`} markerEnd={markerEnd} />;
}

const NODE_TYPES = { member: MemberNode };
const EDGE_TYPES = { tie: TieEdge };

/** Two columns if nobody can be on both sides, and otherwise a ring. */
function centresOf(from: Entity[], to: Entity[]): Map<Entity, Point> {
  const all = [...new Set([...from, ...to])];
  if (all.length === from.length + to.length) {
    const width = Math.max(300, (Math.max(from.length, to.length) * SPACING) / 2);
    return new Map(
      [from, to].flatMap((side, column) =>
        side.map((entity, i): [Entity, Point] => [entity, [column * width, (i - side.length / 2) * SPACING]]),
      ),
    );
  }
  const radius = Math.max(130, (all.length * SPACING) / (2 * Math.PI));
  return new Map(all.map((entity, i) => [entity, stepFrom([0, 0], Math.PI * (1 - (2 * i) / all.length), radius)]));
}

interface Props {
  setting: Setting;
  from: Entity[];
  to: Entity[];
  ties: number[][];
  isSymmetric: boolean;
  describe: (pair: Entity[]) => string;
  onSet: (pair: Entity[], value: boolean) => void;
}

export function RelationGraph({ setting, from, to, ties, isSymmetric, describe, onSet }: Props): ReactNode {
  const theme = useTheme((state) => state.theme);
  const centres = centresOf(from, to);
  const nodes = [...centres].map(([entity, [x, y]]): Member => ({
    id: entity.id,
    type: "member",
    position: { x: x - SIZE / 2, y: y - SIZE / 2 },
    width: SIZE,
    height: SIZE,
    handles: [{ type: "source", position: Position.Top, x: 0, y: 0, width: SIZE, height: SIZE }],
    data: { setting, entity },
  }));
  const edges = ties.flatMap((args): Tie[] => {
    const pair = args.map((index) => setting.entities[index]);
    const [start, end] = pair.map((entity) => centres.get(entity));
    if (!start || !end || (isSymmetric && args[0] > args[1])) return [];
    const markerEnd = isSymmetric ? undefined : { type: MarkerType.ArrowClosed, color: "var(--accent)" };
    return [
      {
        id: args.join(),
        type: "tie",
        source: pair[0].id,
        target: pair[1].id,
        ariaLabel: describe(pair),
        markerEnd,
        data: { from: start, to: end, bend: Number(!isSymmetric) },
      },
    ];
  });
  function set({ source, target }: { source: string; target: string }, value: boolean): void {
    const pair = [source, target].flatMap((id) => setting.entityById.get(id) ?? []);
    const fitting = [pair, pair.toReversed()].find(([a, b]) => from.includes(a) && to.includes(b));
    if (fitting ?? !value) onSet(value && fitting ? fitting : pair, value);
  }
  return (
    <ReactFlow<Member, Tie>
      key={nodes.length}
      className="relation-graph"
      aria-label="Who is tied to whom"
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      connectionMode={ConnectionMode.Loose}
      connectOnClick={false}
      onConnect={(connection) => connection.source !== connection.target && set(connection, true)}
      onEdgeClick={(_, edge) => set(edge, false)}
      forceColorMode={theme}
      nodesDraggable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      deleteKeyCode={null}
      fitView
      fitViewOptions={{ maxZoom: 1.1, padding: 0.15 }}
      minZoom={0.2}
    />
  );
}
