/** The body plans besides a person's: on four legs, on wheels, and floating. They follow the same poses as best they can. */
import { Vector3 } from "three";
import type { Part } from "../batch";
import { PERSON } from "./person";
import { arms, type BodyPlan, BONE, bones, eyesOf, footfall, hinge, limb, pair, shutter, topple } from "./skeleton";

const DARK = "#2b2f38";
const STEEL = "#9aa3b0";
const GLASS = "#bfe0f0";
const sides = (part: (side: number) => Part): Part[] => [part(-1), part(1)];

const root = new Vector3();
const paw = new Vector3();
const FORWARDS = new Vector3(0, 0, 1);
const BACKWARDS = new Vector3(0, 0, -1);
const LEG = 0.25;

/** Its forelegs are its arms, but it carries things in its mouth. */
export const ANIMAL: BodyPlan = {
  heightOf: () => 1.15,
  partsOf: () => [
    [BONE.chest, [["pill", [0.44, 1, 0.44], [0, 0.05, 0.32], "color", [Math.PI / 2, 0, 0]]]],
    [
      BONE.head,
      [
        ["ball", [0.42, 0.4, 0.42], [0, 0.14, 0.08], "color"],
        ["pill", [0.2, 0.3, 0.17], [0, 0.08, 0.3], "color", [Math.PI / 2, 0, 0]],
        ["ball", [0.1, 0.09, 0.09], [0, 0.12, 0.45], DARK],
        ...sides((side) => ["cone", [0.16, 0.22, 0.1], [side * 0.14, 0.39, 0.02], "accent", [0, 0, -side * 0.3]]),
      ],
    ],
    [BONE.eyes, sides((side) => ["box", [0.05, 0.06, 0.03], [side * 0.1, 0, 0], DARK])],
    [BONE.tail, [["pill", [0.09, 0.42, 0.09], [0, 0.19, 0], "accent"]]],
    ...[BONE.rightArm, BONE.rightLeg].flatMap((first) => [
      ...pair(first, () => [["pill", [0.16, LEG + 0.12, 0.18], [0, -LEG / 2, 0], "color"]]),
      ...pair(first + 1, () => [["pill", [0.11, LEG + 0.08, 0.12], [0, -LEG / 2, 0], "color"]]),
    ]),
  ],
  move(ground, pose) {
    const { crouch, seated, fallen, phase, bound, lean, time } = pose;
    const body = hinge(BONE.root, ground, fallen * 0.5, fallen * 0.22, 0, 0, 0, (fallen * Math.PI) / 2);
    // It rears where a person would put their hands up.
    const rearing = Math.max(0, pose.right[1], pose.left[1]) * (1 - crouch) * (1 - fallen);
    const height = 0.52 - crouch * 0.22 - seated * 0.3 + Math.abs(Math.sin(phase)) * bound * 0.1;
    const pitch = -rearing * 0.9 - seated * 0.55 + lean * 0.15;
    const chest = hinge(BONE.chest, body, 0, height, -0.32, pitch);
    const head = hinge(
      BONE.head,
      chest,
      0,
      0.2 - pose.rightReach * 0.1,
      0.72,
      pose.nod + lean - pitch - pose.mouth * 0.2,
      pose.turn,
    );
    shutter(BONE.eyes, head, 0.21, 0.26, eyesOf(pose));
    hinge(BONE.tail, chest, 0, 0.15, -0.12, -0.6 - crouch, 0, Math.sin(time * 9) * 0.4 * (1 - fallen));
    for (let side = -1; side <= 1; side += 2) {
      const beat = phase * 1.5 + (side < 0 ? Math.PI * (1 - bound * 0.8) : 0);
      root.set(side * 0.14, height, -0.32);
      footfall(paw, pose, beat).multiplyScalar(0.5);
      limb(side < 0 ? BONE.rightLeg : BONE.leftLeg, body, root, paw.setY(paw.y + 0.04 - height), LEG, FORWARDS);
      root.set(side * 0.14, height - Math.sin(pitch) * 0.62, -0.32 + Math.cos(pitch) * 0.62);
      footfall(paw, pose, beat + Math.PI).multiplyScalar(0.5);
      paw.set(0, Math.max(paw.y + 0.04 - root.y, -0.55 + rearing * 0.4), paw.z + rearing * 0.3);
      limb(side < 0 ? BONE.rightArm : BONE.leftArm, body, root, paw, LEG, BACKWARDS);
    }
    for (const hand of [BONE.rightHand, BONE.leftHand]) hinge(hand, bones[BONE.head], 0, 0, 0.38);
  },
};

export const DRAGON: BodyPlan = {
  ...ANIMAL,
  partsOf: (look, costume) => [
    ...ANIMAL.partsOf(look, costume),
    [
      BONE.chest,
      [
        ...sides((side) => [
          "cone",
          [0.8, 1.1, 0.04],
          [side * 0.62, 0.5, 0.35],
          "accent",
          [Math.PI / 2, side * 0.55, (-side * Math.PI) / 2],
        ]),
        ...[0, 0.2, 0.4].map((z): Part => ["cone", [0.06, 0.18, 0.16], [0, 0.33, z], "accent"]),
      ],
    ],
    [BONE.tail, [["cone", [0.24, 1, 0.24], [0, 0.3, -0.25], "color", [-0.75, 0, 0]]]],
  ],
};

const WHEELS = [BONE.rightLeg, BONE.rightLeg + 1, BONE.leftLeg, BONE.leftLeg + 1];

export const ROBOT: BodyPlan = {
  heightOf: () => 1.55,
  partsOf: () => [
    [
      BONE.hips,
      [
        ["box", [0.66, 0.26, 0.95], [0, 0, 0], "color"],
        ["box", [0.56, 0.05, 0.36], [0, 0.15, -0.28], "accent"],
      ],
    ],
    [
      BONE.chest,
      [
        ["tube", [0.14, 0.75, 0.14], [0, 0.37, 0], STEEL],
        ["box", [0.46, 0.3, 0.28], [0, 0.48, 0], "color"],
      ],
    ],
    [
      BONE.head,
      [
        ["box", [0.5, 0.3, 0.34], [0, 0.15, 0], "color"],
        ["box", [0.42, 0.18, 0.02], [0, 0.15, 0.17], DARK],
        ["tube", [0.025, 0.25, 0.025], [0.16, 0.42, 0], STEEL],
        ["glow", [0.08, 0.08, 0.08], [0.16, 0.55, 0], "lamp"],
      ],
    ],
    [BONE.eyes, sides((side) => ["glow", [0.11, 0.11, 0.06], [side * 0.11, 0, 0], GLASS])],
    ...[BONE.rightArm, BONE.rightArm + 1].flatMap((bone) =>
      pair(bone, () => [["pill", [0.08, 0.36, 0.08], [0, -0.15, 0], STEEL]]),
    ),
    ...pair(BONE.rightHand, () => [["box", [0.12, 0.1, 0.15], [0, 0, 0], DARK]]),
    ...WHEELS.map((bone): [number, Part[]] => [
      bone,
      [
        ["tube", [0.44, 0.16, 0.44], [0, 0, 0], DARK, [0, 0, Math.PI / 2]],
        ["box", [0.18, 0.3, 0.07], [0, 0, 0], STEEL],
      ],
    ]),
  ],
  move(ground, pose) {
    const body = hinge(BONE.root, ground, pose.fallen * 0.5, pose.fallen * 0.5, 0, 0, 0, (pose.fallen * Math.PI) / 2);
    const hips = hinge(BONE.hips, body, 0, 0.38, 0);
    const chest = hinge(
      BONE.chest,
      hips,
      0,
      0.1 - (pose.crouch + pose.seated) * 0.25,
      0.15,
      pose.lean * 0.7,
      pose.twist,
    );
    shutter(BONE.eyes, hinge(BONE.head, chest, 0, 0.74, 0, pose.nod, pose.turn), 0.15, 0.18, eyesOf(pose));
    arms(ground, pose, [0.27, 0.55, 0], 0.3);
    WHEELS.forEach((bone, i) => hinge(bone, body, i < 2 ? -0.42 : 0.42, 0.22, i % 2 ? 0.32 : -0.32, pose.phase * 1.4));
  },
};

export const GHOST: BodyPlan = {
  heightOf: () => 2,
  partsOf: () => [
    [BONE.chest, [["bell", [1, 0.85, 0.95], [0, 0, 0], "color"]]],
    [BONE.head, [["ball", [0.72, 0.85, 0.72], [0, 0.15, 0], "color"]]],
    [BONE.eyes, sides((side) => ["ball", [0.14, 0.2, 0.08], [side * 0.14, 0, 0], DARK])],
    [BONE.mouth, [["ball", [0.16, 0.22, 0.08], [0, 0, 0], DARK]]],
    [
      BONE.tail,
      [0, 1, 2, 3, 4, 5].map((i): Part => [
        "cone",
        [0.4, 0.4, 0.4],
        [Math.sin(i * 1.047) * 0.29, -0.2, Math.cos(i * 1.047) * 0.27],
        "color",
        [Math.PI, 0, 0],
      ]),
    ],
    ...pair(BONE.rightArm, () => [["pill", [0.22, 0.42, 0.22], [0, -0.13, 0], "color"]]),
    ...pair(BONE.rightArm + 1, () => [["pill", [0.17, 0.4, 0.17], [0, -0.13, 0], "color"]]),
  ],
  move(ground, pose) {
    const { crouch, seated, stride, time } = pose;
    const body = topple(ground, pose, 2, 0.4);
    const height = 1.1 + Math.sin(time * 2.2) * 0.08 - Math.max(crouch, seated) * 0.4;
    const chest = hinge(
      BONE.chest,
      body,
      0,
      height,
      0,
      pose.lean + stride * 0.6,
      pose.twist,
      Math.sin(time * 1.3) * 0.05,
    );
    const head = hinge(BONE.head, chest, 0, 0.35, 0, pose.nod - stride * 0.4, pose.turn);
    shutter(BONE.eyes, head, 0.26, 0.3, eyesOf(pose));
    shutter(BONE.mouth, head, 0.02, 0.33, 0.5 + pose.mouth * 0.7);
    hinge(BONE.tail, chest, 0, -0.41, 0, 0, time * 0.7);
    arms(ground, pose, [0.4, 0.2, 0.08], 0.27);
  },
};

const MUZZLE = "#e6cfa8";
const STOUT = { build: "heavy", outfit: "shirt", hairstyle: "bald", face: "plain" } as const;

/** It stands and moves as a stout person does. Its colour is its fur, and its accent its scarf. */
export const BEAR: BodyPlan = {
  heightOf: (look) => PERSON.heightOf({ ...look, ...STOUT }),
  partsOf(look, costume) {
    const extras: Record<number, Part[]> = {
      [BONE.head]: [
        ["ball", [0.26, 0.2, 0.24], [0, 0.16, 0.21], MUZZLE],
        ["ball", [0.1, 0.07, 0.07], [0, 0.2, 0.33], DARK],
        ...sides((side) => ["ball", [0.2, 0.2, 0.1], [side * 0.2, 0.48, 0], "color"]),
      ],
      [BONE.chest]: [
        ["ball", [0.44, 0.5, 0.2], [0, 0.27, 0.19], MUZZLE],
        ["tube", [0.5, 0.11, 0.48], [0, 0.6, 0], "accent"],
      ],
    };
    const furred = ([solid, size, at, , ...rest]: Part): Part => [solid, size, at, "color", ...rest];
    return PERSON.partsOf({ ...look, ...STOUT, hat: "none" }, costume).map(([bone, parts]) => [
      bone,
      bone === BONE.eyes || bone === BONE.mouth ? parts : [...parts.map(furred), ...(extras[bone] ?? [])],
    ]);
  },
  move: (ground, pose, look) => PERSON.move(ground, pose, { ...look, build: STOUT.build }),
};
