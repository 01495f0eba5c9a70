/** Characters whose imported models have clips. Each is a copy with a skeleton of its own, and so costs its own draw calls. */
import { type AnimationAction, AnimationMixer, Group, Matrix4, Mesh, type Object3D, SkinnedMesh } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { GAITS, type Motion } from "../engine/model/look";
import type { Shown } from "./animator";
import { disposeMesh, joint } from "./batch";
import { clipFor, type Playing } from "./clips";
import type { FullLook } from "./looks";
import type { Model } from "./models";
import { wholeBody } from "./things";

/** Any more than these are drawn at rest, with the rest of the crowd. */
const MOST_PUPPETS = 48;
const HANDS = [/(right|\br\b|_r\b).*hand|hand.*(right|[._ ]?r$)/i, /(left|\bl\b|_l\b).*hand|hand.*(left|[._ ]?l$)/i];

interface Puppet {
  root: Object3D;
  mixer: AnimationMixer;
  actions: Map<string, AnimationAction>;
  /** What plays for each motion that it has made so far. */
  choices: Map<Motion, Playing | undefined>;
  hands: (Object3D | undefined)[];
}

function puppetOf({ scene, clips }: Model, entity: number): Puppet {
  const root = Object.assign(new Group().add(clone(scene)), { matrixAutoUpdate: false });
  const mixer: AnimationMixer = new AnimationMixer(root);
  const nodes: Object3D[] = [];
  root.traverse((node) =>
    nodes.push(Object.assign(node, { castShadow: true, frustumCulled: false, userData: { ...node.userData, entity } })),
  );
  const actions = new Map(clips.map((clip) => [clip.name, mixer.clipAction(clip).setEffectiveWeight(0).play()]));
  const hands = HANDS.map((pattern) => nodes.find(({ name }) => pattern.test(name)));
  return { root, mixer, actions, choices: new Map(), hands };
}

export class Puppets {
  readonly group = new Group();
  private readonly puppets = new Map<number, Puppet>();

  begin(): void {
    for (const { root } of this.puppets.values()) root.visible = false;
  }

  /** Returns its right hand and its left, or undefined if it was not drawn. A clip's time follows from the frame alone. */
  show(
    entity: number,
    model: Model,
    look: FullLook,
    ground: Matrix4,
    { pose, motion, progress }: Shown,
    ease: number,
  ): Matrix4[] | undefined {
    if (model.clips.length === 0 || (!this.puppets.has(entity) && this.puppets.size >= MOST_PUPPETS)) return undefined;
    const puppet = this.puppets.get(entity) ?? puppetOf(model, entity);
    const { root, mixer, actions, choices, hands } = puppet;
    const share = root.parent ? ease : 1;
    if (!root.parent) this.group.add(root);
    this.puppets.set(entity, puppet);

    if (!choices.has(motion)) choices.set(motion, clipFor(look, motion, [...actions.keys()]));
    const playing = choices.get(motion);
    for (const [name, action] of actions) {
      const weight = action.weight + (Number(name === playing?.name) - action.weight) * share;
      action.setEffectiveWeight(weight < 0.01 ? 0 : weight);
      if (name !== playing?.name) continue;
      const { duration } = action.getClip();
      const cycles = GAITS.some((gait) => gait === playing.motion)
        ? pose.phase / (Math.PI * 2)
        : pose.time / (duration || 1);
      const isOnce =
        playing.isHeld || (playing.motion !== "idle" && progress !== undefined && playing.motion !== "talk");
      action.time = duration * (isOnce ? Math.min(0.999, motion === "lie" ? 1 : (progress ?? 1)) : cycles % 1);
    }
    mixer.update(0);
    const isActedByClip = playing !== undefined && (playing.motion !== "idle" || motion === "idle");
    root.matrix.copy(isActedByClip ? joint(ground, [0, 0, 0], undefined, look.scale) : wholeBody(ground, look, pose));
    root.visible = true;
    root.updateMatrixWorld(true);
    return hands.map((hand, i) =>
      hand
        ? new Matrix4().extractRotation(ground).copyPosition(hand.matrixWorld)
        : joint(ground, [i === 0 ? -0.35 : 0.35, 0.9, 0.3]),
    );
  }

  dispose(): void {
    this.group.traverse((node) => {
      if (node instanceof SkinnedMesh) node.skeleton.dispose();
      if (node instanceof Mesh) disposeMesh(node);
    });
    this.group.clear();
    this.puppets.clear();
  }
}
