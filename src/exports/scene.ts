/** The scene, with one arc acted out in it and the director's camera, as glTF. Ids are in each node's `extras`. */
import type { Node, Mesh as Solid } from "@gltf-transform/core";
import { type BufferGeometry, Color, MathUtils, Matrix4, PerspectiveCamera, Vector3 } from "three";
import { capitalise } from "../engine/logic/describe";
import type { World } from "../engine/logic/world";
import { branches } from "../engine/model/arcs";
import type { Id } from "../engine/model/ids";
import { oneTown } from "../engine/model/life-options";
import type { Arc, Asset, Project } from "../engine/model/project";
import { type Frame, read } from "../engine/simulation/frame";
import { between, boundsOf } from "../engine/space/geometry";
import { navigatorFor } from "../navigation/nav-meshes";
import { GEOMETRIES, joint, type Piece } from "../scenery/batch";
import { extentOf } from "../scenery/diorama";
import { aim, directedView, type View, viewOf, WIDE } from "../scenery/director";
import { Film } from "../scenery/film";
import { floorShape, PLAIN_FLOOR } from "../scenery/floors";
import { loadModels, takeModelsFrom } from "../scenery/models";
import { Painter } from "../scenery/painter";
import { GltfWriter, type Shape } from "./gltf-writer";
import { ModelWriter } from "./model-writer";
import { PuppetRecorder, type RecordedPart, Recorder } from "./recorder";

const FRAMES_A_SECOND = 12;
const ASPECT = 16 / 9;
const CUT_METRES = 1.5;
/** Characters times frames. Beyond it, the animation stops short. */
const MOST_POSES = 150_000;

function shapeOf({ solid, matrix, color }: Piece, frame = new Matrix4()): Shape {
  const geometry: BufferGeometry = typeof solid === "string" ? GEOMETRIES[solid]() : solid.geometry.clone();
  return { geometry: geometry.applyMatrix4(frame.clone().multiply(new Matrix4().fromArray(matrix))), color };
}

const rootOf = (frame: Frame, entity: number): Matrix4 =>
  joint(undefined, [read(frame, entity, "x"), 0, read(frame, entity, "z")], [0, read(frame, entity, "heading"), 0]);

/** At a cut, the earlier view is held until the last moment. */
function addCamera(writer: GltfWriter, times: number[], views: View[]): void {
  const shots = views.flatMap((view, i) => {
    const isCut = i > 0 && new Vector3(...view.eye).distanceTo(new Vector3(...views[i - 1].eye)) > CUT_METRES;
    return [...(isCut ? [{ time: times[i] - 0.002, view: views[i - 1] }] : []), { time: times[i], view }];
  });
  const lens = new PerspectiveCamera();
  const matrices = shots.map(({ view }) => (aim(lens, view), lens.matrixWorld.clone()));
  const camera = writer.document
    .createCamera("Director")
    .setYFov(MathUtils.degToRad(lens.fov))
    .setAspectRatio(ASPECT)
    .setZNear(lens.near)
    .setZFar(lens.far);
  writer.scene.addChild(
    writer.place(
      writer.document.createNode("Director").setCamera(camera),
      shots.map(({ time }) => time),
      matrices,
    ),
  );
}

function addGround(writer: GltfWriter, { space }: World, walls: RecordedPart[]): void {
  const { document, scene } = writer;
  for (const { id, area, depth } of space.places) {
    const geometry = floorShape(area.outline).translate(0, depth * 0.01, 0);
    if (geometry.index?.count)
      scene.addChild(
        document
          .createNode(capitalise(area.label))
          .setExtras({ id })
          .setMesh(writer.mesh([{ geometry, color: new Color(area.color ?? PLAIN_FLOOR) }])),
      );
  }
  const shapes = walls.flatMap(({ pieces, matrices }) => pieces.map((piece) => shapeOf(piece, matrices[0])));
  if (shapes.length > 0) scene.addChild(document.createNode("Walls").setMesh(writer.mesh(shapes)));
}

/** What was drawn, frame by frame. */
interface Recording {
  times: number[];
  /** Where each object stood. */
  roots: Map<number, Matrix4[]>;
  parts: Recorder["parts"];
  puppets: PuppetRecorder["recorded"];
}

/** Each object is a node that moves as it did, with its rigid parts or its imported model inside. */
function addObjects(
  writer: GltfWriter,
  models: ModelWriter,
  world: World,
  { times, roots, parts, puppets }: Recording,
  report: (share: number) => void,
): void {
  const nodes = new Map<number, Node>();
  const meshes = new Map<string, Solid>();
  function addPart(owner: number, matrices: (Matrix4 | undefined)[]): Node {
    const path = roots.get(owner) ?? [];
    const { id, label } = world.entities[owner];
    const root =
      nodes.get(owner) ?? writer.place(writer.document.createNode(capitalise(label)).setExtras({ id }), times, path);
    if (!nodes.has(owner)) writer.scene.addChild(root);
    nodes.set(owner, root);
    const locals = times.map((_, i) => matrices[i] && path[i].clone().invert().multiply(matrices[i]));
    const part = writer.place(writer.document.createNode(`${id}-${root.listChildren().length + 1}`), times, locals);
    root.addChild(part);
    return part;
  }
  for (const [n, [key, { owner, pieces, matrices }]] of [...parts].entries()) {
    if (owner === undefined || !roots.has(owner)) continue;
    const part = addPart(owner, matrices);
    const tints = new Map(pieces.map((piece) => [models.modelWith(piece), piece.color]));
    for (const [model, tint] of tints) if (model) models.addAtRest(part, model, tint);
    const plain = pieces.filter((piece) => !models.modelWith(piece));
    if (plain.length > 0) {
      const sort = key.split(" ")[1];
      const mesh = meshes.get(sort) ?? writer.mesh(plain.map((piece) => shapeOf(piece)));
      meshes.set(sort, mesh);
      part.setMesh(mesh);
    }
    if (n % 20 === 0) report(n / parts.size);
  }
  for (const [owner, { model, matrices, poses }] of puppets) models.add(addPart(owner, matrices), model, times, poses);
}

export async function writeScene(
  project: Project,
  world: World,
  id: Id,
  arc: Arc,
  report?: (phase: string, share: number) => void,
): Promise<{ contents: Uint8Array<ArrayBuffer>; notes: string[] }> {
  const notes = [
    `Built-in figures are rigid parts without a skin. Motion is sampled ${FRAMES_A_SECOND} times a second. ` +
      "Lights and speech bubbles are left out, and each line's words and times are in the scene's extras.",
  ];
  const onDamaged = ({ label }: Asset): unknown =>
    notes.push(`The model “${label}” could not be read, so a plain shape stands in for it.`);
  takeModelsFrom(() => project.assets, onDamaged, { bare: true });
  await loadModels();
  const film = new Film(world, id, arc, navigatorFor(world), oneTown(project));
  const recorder = new Recorder();
  const puppets = new PuppetRecorder();
  const painter = new Painter(world, recorder, puppets);
  const extent = [...extentOf(world), [0, 0]] satisfies [number, number][];
  const characters = world.entities.filter(({ character }) => character).length;
  const wanted = Math.ceil((film.schedule.length / 1000) * FRAMES_A_SECOND) + 1;
  const times = Array.from(
    { length: Math.min(wanted, Math.ceil(MOST_POSES / Math.max(1, characters))) },
    (_, i) => i / FRAMES_A_SECOND,
  );
  const { min, max } = boundsOf(extent);
  const [x, z] = between(min, max, 0.5);
  const roots = new Map<number, Matrix4[]>();
  const views = [viewOf(extent, WIDE, ASPECT)];
  const speech = new Array<{ speaker?: Id; text: string; start: number; end: number }>();
  for (const [i, time] of times.entries()) {
    const frame = film.frameAt(Math.round(time * 1000));
    painter.paint(frame, { eye: [x, 30, z + 20], target: [x, 0, z] }, []);
    for (const { index, object } of world.entities) {
      const known = roots.get(index) ?? [];
      const root = object && rootOf(frame, index);
      if (root)
        roots
          .set(index, known)
          .get(index)
          ?.push(known.at(-1)?.equals(root) ? known[i - 1] : root);
    }
    views[i] = directedView(world, frame, film.directions, ASPECT) ?? views[Math.max(0, i - 1)];
    for (const { entity, text } of frame.speech) {
      const speaker = entity === undefined ? undefined : world.entities[entity].id;
      const going = speech.findLast((line) => line.speaker === speaker && line.text === text && line.end === time);
      const end = (i + 1) / FRAMES_A_SECOND;
      if (going) going.end = end;
      else speech.push({ speaker, text, start: time, end });
    }
    if (i % 24 === 0) report?.("Acting it out", i / times.length);
  }

  const writer = new GltfWriter(arc.label);
  const models = new ModelWriter(writer);
  await models.read(project.assets, onDamaged);
  addGround(
    writer,
    world,
    [...recorder.parts.values()].filter(({ owner }) => owner === undefined),
  );
  addObjects(writer, models, world, { times, roots, parts: recorder.parts, puppets: puppets.recorded }, (share) =>
    report?.("Writing the animation", share),
  );
  addCamera(writer, times, views);
  const events = film.schedule.spans.map(({ card, caption, start, end }) => ({
    card,
    text: caption,
    start: start / 1000,
    end: end / 1000,
  }));
  writer.scene.setExtras({ arc: id, events, speech });
  if (times.length < wanted)
    notes.push(
      `With ${characters} characters, the animation stops after ${Math.floor(times.length / FRAMES_A_SECOND)} s.`,
    );
  if (branches(arc)) notes.push("Only the arc's default route is acted.");
  return { contents: await writer.finish(), notes };
}
