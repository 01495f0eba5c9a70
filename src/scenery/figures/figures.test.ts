import fc from "fast-check";
import { Matrix4, Vector3 } from "three";
import { expect, test } from "vitest";
import { bank, completeOutline } from "../../../test/worlds";
import { compileWorld } from "../../engine/logic/compile";
import { FEATURES, GAITS, GESTURES } from "../../engine/model/look";
import { pointOf } from "../../engine/simulation/frame";
import { navigatorFor } from "../../navigation/nav-meshes";
import { Animator } from "../animator";
import { joint, Sketch } from "../batch";
import { Film } from "../film";
import { fullLook } from "../looks";
import { drawThing, handsOf } from "../things";
import { BODY_PLANS } from "./body-plans";
import { GESTURE_POSES, setWalking, standing } from "./poses";
import { BONE, bones } from "./skeleton";

const at = (frame) => new Vector3().setFromMatrixPosition(frame);

function drawn(look, pose) {
  const sketch = new Sketch();
  drawThing(sketch, new Matrix4(), fullLook({}, "someone", { look }), { pose });
  return [...sketch.piles.values()].flatMap(({ matrices }) => matrices);
}

const POSES = [
  ...GESTURES.map((name) => ({ ...standing(), ...GESTURE_POSES[name](0.4, 1) })),
  ...GAITS.map((gait) => {
    const pose = standing();
    setWalking(pose, gait, 2, 0.3);
    return pose;
  }),
];

test.each(Object.keys(BODY_PLANS))("a %s can take every pose, and each looks different from standing", (shape) => {
  const still = drawn({ shape }, standing());
  for (const pose of POSES) {
    const numbers = drawn({ shape }, pose);
    expect(numbers.every(Number.isFinite)).toBe(true);
    expect(numbers).not.toEqual(still);
  }
});

test("no two motions, and no two choices of a feature, make the same person", () => {
  const distinct = (lists) => new Set(lists.map(String)).size;
  expect(distinct(POSES.map((pose) => drawn({ shape: "person" }, pose)))).toBe(POSES.length);
  for (const [name, choices] of Object.entries(FEATURES))
    expect(distinct(choices.map((choice) => drawn({ shape: "person", [name]: choice })))).toBe(choices.length);
});

test("a hand gets to any point within its reach, and its arm keeps its length", () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  fc.assert(
    fc.property(between(-0.5, 0), between(1.1, 1.55), between(0.2, 0.42), between(-0.1, 0.3), (x, y, z, lean) => {
      drawn({ shape: "person", build: "average" }, { ...standing(), rightReach: 1, target: [x, y, z], lean });
      const [shoulder, elbow, hand] = [0, 1, 2].map((i) => at(bones[BONE.rightArm + i]));
      expect(hand.distanceTo(new Vector3(x, y, z))).toBeLessThan(0.02);
      expect([shoulder.distanceTo(elbow), elbow.distanceTo(hand)]).toEqual([
        expect.closeTo(0.32),
        expect.closeTo(0.32),
      ]);
    }),
    { seed: 3 },
  );
});

/** The right hand and the line of sight of each of some characters, at the key moment of an outline's last event. */
function keyMoment(outline, ...names) {
  const world = compileWorld(bank);
  const film = new Film(world, "test", completeOutline(bank, outline).arc, navigatorFor(world));
  const frame = film.frameAt([...film.directions.values()].at(-1).time);
  const looks = world.entities.map(({ id, object }) => fullLook(bank.kinds, id, object));
  return names.map((name) => {
    const { index } = world.entityById.get(name);
    const { pose, heading } = new Animator(world, looks).ease(frame, index, 1);
    const [x, z] = pointOf(frame, index);
    const ground = joint(undefined, [x, 0, z], [0, heading, 0]);
    drawThing(new Sketch(), ground, looks[index], { pose });
    const ahead = new Vector3().setFromMatrixColumn(bones[BONE.head], 2).normalize();
    return { hand: at(handsOf(ground, looks[index])[0]), head: at(bones[BONE.head]), ahead };
  });
}

test("a hand lands on the button that it presses", () => {
  const [{ hand }] = keyMoment("press-button(manager, office-button)", "manager");
  const [x, z] = bank.objects["office-button"].position;
  expect(hand.distanceTo(new Vector3(x, 1.2, z))).toBeLessThan(0.15);
});

test("two who pass a thing look at each other, and their hands meet", () => {
  const [boss, other] = keyMoment("give(boss, lookout, revolver)", "boss", "lookout");
  expect(boss.hand.distanceTo(other.hand)).toBeLessThan(0.2);
  expect(boss.ahead.angleTo(other.head.clone().sub(boss.head))).toBeLessThan(0.25);
  expect(other.ahead.angleTo(boss.head.clone().sub(other.head))).toBeLessThan(0.25);
});
