/** What facts draw besides bodies: ways between areas, and gauges. And the rocks that only block the view. */
import type { Point } from "../engine/model/project";
import type { Occluder } from "../engine/model/viewing";
import type { Frame } from "../engine/simulation/frame";
import { between, distance, distanceToEdge, headingTo } from "../engine/space/geometry";
import type { Space } from "../engine/space/space";
import { joint, type Part, type Pen, type Triple } from "./batch";

const TRACK = "#8a6f55";
const RUBBLE = "#6f6a6a";
const WARNING = "#e0362c";
const EMPTY = "#252a33";
const FILLED = "#7cc4ff";

/** A ledge that can be rolled off but not climbed, with an arrow on it and a no-entry sign beside its foot. */
const BARRIER: Part[] = [
  ["box", [1.2, 0.34, 1.1], [0, 0.06, 0.1], RUBBLE, [0.28, 0, 0]],
  ["box", [1.24, 0.36, 0.14], [0, 0.2, -0.42], WARNING],
  ["cone", [0.8, 0.8, 0.06], [0, 0.27, 0.1], "#ffffff", [0.28 - Math.PI / 2, 0, 0]],
  ["box", [0.08, 0.9, 0.08], [0.95, 0.45, -0.5], EMPTY],
  ["tube", [0.8, 0.08, 0.8], [0.95, 0.95, -0.5], WARNING],
  ["box", [0.56, 0.1, 0.16], [0.95, 0.96, -0.5], "#ffffff"],
];

export function drawMarkings(pen: Pen, { places }: Space, { markings }: Frame): void {
  for (const { marking, from, to } of markings) {
    const a = places[from].centre;
    const b = places[to].centre;
    const [x, z] = between(a, b, 0.5);
    const frame = joint(undefined, [x, 0, z], [0, headingTo(a, b), 0]);
    const [near, far] = [from, to].map((area) => distanceToEdge(places[area].area.outline, places[area].centre));
    const length = Math.max(0, distance(a, b) - near - far);
    const height = Math.min(places[from].depth, places[to].depth) * 0.01;
    if (marking === "path") pen.add(frame, ["box", [0.7, 0.002, length], [0, height + 0.003, (near - far) / 2], TRACK]);
    else for (const part of BARRIER) pen.add(frame, part);
  }
}

/** A plain bar, as it may measure anything, and less need not be worse. It floats at a height, turned towards `eye`. */
export function drawGauge(pen: Pen, [x, z]: Point, height: number, share: number, eye: Triple): void {
  const below: Point = [eye[0], eye[2]];
  const pitch = Math.atan2(height - eye[1], distance([x, z], below));
  const frame = joint(undefined, [x, height, z], [pitch, headingTo([x, z], below), 0], 1.2);
  const width = 1.1 * share;
  pen.add(frame, ["box", [1.18, 0.24, 0.08], [0, 0, 0], EMPTY]);
  if (share > 0) pen.add(frame, ["box", [width, 0.16, 0.14], [(width - 1.1) / 2, 0, 0], FILLED]);
}

export function drawOccluder(pen: Pen, { position: [x, z], size }: Occluder): void {
  const frame = joint(undefined, [x, 0, z], [0, 0.4, 0], size);
  pen.add(frame, ["ball", [1, 0.95, 0.95], [0, 0.3, 0], "#85807c", [0.4, 0, 0.3]]);
  pen.add(frame, ["ball", [0.55, 0.45, 0.6], [0.24, 0.1, 0.2], "#99938d", [0, 0.5, 0.6]]);
}
