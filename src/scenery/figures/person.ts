import { Vector3 } from "three";
import type { Features } from "../../engine/model/look";
import type { Part, Triple } from "../batch";
import { arms, type BodyPlan, BONE, eyesOf, footfall, hinge, limb, pair, shutter, topple } from "./skeleton";
import { FACES, HAIRSTYLES, HATS, INK, MASK, OUTFITS, ROPES } from "./wardrobe";

/** The lengths of a thigh and of an upper arm in metres, and the torso's width, height and depth against the average. */
const BUILDS: Record<Features["build"], { leg: number; arm: number; torso: Triple }> = {
  average: { leg: 0.37, arm: 0.32, torso: [1, 1, 1] },
  slight: { leg: 0.36, arm: 0.31, torso: [0.84, 0.95, 0.88] },
  heavy: { leg: 0.33, arm: 0.32, torso: [1.32, 1.06, 1.55] },
  tall: { leg: 0.44, arm: 0.35, torso: [0.98, 1.1, 0.95] },
  child: { leg: 0.23, arm: 0.22, torso: [0.76, 0.7, 0.82] },
};
const ANKLE = 0.08;
const TORSO = 0.58;
const HEAD = 0.52;
const SHOE = "#2a2624";

const stretched = (parts: Part[], [x, y, z]: Triple): Part[] =>
  parts.map(([solid, size, at, ...rest]) => [
    solid,
    [size[0] * x, size[1] * y, size[2] * z],
    [at[0] * x, at[1] * y, at[2] * z],
    ...rest,
  ]);

const hanging = (length: number, girth: number, color: string): Part => [
  "pill",
  [girth, length + girth * 0.8, girth],
  [0, -length / 2, 0],
  color,
];

const hip = new Vector3();
const foot = new Vector3();
const KNEES = new Vector3(0, 0.4, 1);

export const PERSON: BodyPlan = {
  heightOf: ({ build }) => ANKLE + BUILDS[build].leg * 2 + TORSO * BUILDS[build].torso[1] + HEAD,

  partsOf({ build, outfit, hairstyle, hat, face }, { isMasked, isBound }) {
    const { leg, arm, torso } = BUILDS[build];
    const { chest = [], hips = [], forearms = "color", thighs = "accent", shins = "accent" } = OUTFITS[outfit];
    const girth = Math.sqrt(torso[0]);
    const eye = (side: number): Part => [
      "box",
      [0.055, 0.075, 0.03],
      [side * 0.1, 0, isMasked ? 0.02 : 0],
      isMasked ? "#ffffff" : INK,
    ];
    return [
      [
        BONE.hips,
        stretched(
          [["ball", [0.44, 0.28, 0.32], [0, 0.02, 0], thighs], ...hips],
          [torso[0], leg / BUILDS.average.leg, torso[2]],
        ),
      ],
      [
        BONE.chest,
        stretched([["pill", [0.5, 0.64, 0.34], [0, 0.3, 0], "color"], ...chest, ...(isBound ? ROPES : [])], torso),
      ],
      [
        BONE.head,
        [
          ["ball", [0.5, HEAD, 0.5], [0, 0.25, 0], "skin"],
          ["cone", [0.08, 0.09, 0.08], [0, 0.22, 0.27], "skin", [Math.PI / 2, 0, 0]],
          ...HAIRSTYLES[hat !== "none" && hairstyle === "curly" ? "short" : hairstyle],
          ...HATS[hat],
          ...FACES[face],
          ...(isMasked ? MASK : []),
        ],
      ],
      [BONE.eyes, [eye(-1), eye(1)]],
      [BONE.mouth, [["box", [0.11, 0.08, 0.03], [0, 0, face === "beard" ? 0.03 : 0], "#6b2a2a"]]],
      ...pair(BONE.rightArm, () => [hanging(arm, 0.15 * girth, "color")]),
      ...pair(BONE.rightArm + 1, () => [hanging(arm - 0.04, 0.125 * girth, forearms)]),
      ...pair(BONE.rightHand, () => [["pill", [0.14, 0.15, 0.15], [0, 0, 0], "skin"]]),
      ...pair(BONE.rightLeg, () => [hanging(leg, 0.2 * girth, thighs)]),
      ...pair(BONE.rightLeg + 1, () => [hanging(leg - 0.03, 0.165 * girth, shins)]),
      ...pair(BONE.rightLeg + 2, () => [["box", [0.16, 0.1, 0.28], [0, -0.03, 0.05], SHOE]]),
    ];
  },

  move(ground, pose, { build }) {
    const { leg, arm, torso } = BUILDS[build];
    const { crouch, seated, seat, stride, phase, bound, lean, twist, time } = pose;
    const root = topple(ground, pose, leg * 2 + TORSO + HEAD, 0.17 * torso[2]);
    const bob = Math.sin(phase) ** 2 * stride * (0.16 - bound * 0.2) + stride * 0.06;
    const upright = ANKLE + leg * 2 * (0.99 - crouch * 0.55) - bob;
    const height = upright + (seat + 0.12 - upright) * seated;
    const back = -crouch * 0.18 * (1 - seated);
    hinge(BONE.hips, root, 0, height, back, -seated * 1.35 - crouch * 0.7);
    const sway = Math.sin(phase) * stride * pose.swing * 0.3;
    const chest = hinge(BONE.chest, root, 0, height + Math.sin(time * 1.9) * 0.006, back, lean, twist + sway);
    const head = hinge(
      BONE.head,
      chest,
      0,
      TORSO * torso[1],
      0.01,
      pose.nod - lean * 0.4,
      pose.turn - twist * 0.7 - sway,
    );
    shutter(BONE.eyes, head, 0.275, 0.225, eyesOf(pose));
    shutter(BONE.mouth, head, 0.13, 0.21, 0.25 + pose.mouth * 0.75);
    arms(ground, pose, [0.28 * torso[0], 0.49 * torso[1], 0], arm);
    for (let side = -1; side <= 1; side += 2) {
      hip.set(side * 0.115 * torso[0], height, back);
      footfall(foot, pose, side < 0 ? phase + Math.PI : phase);
      foot
        .set(
          hip.x * (1.1 + crouch * 0.5 + pose.fallen),
          foot.y + ANKLE,
          foot.z + seated * leg * (seat < 0.2 ? 1.6 : 1.05),
        )
        .sub(hip);
      limb(side < 0 ? BONE.rightLeg : BONE.leftLeg, root, hip, foot, leg, KNEES);
    }
  },
};
