import { PerspectiveCamera, Vector3 } from "three";
import { expect, test } from "vitest";
import { bank, castle } from "../../test/worlds";
import { compileWorld } from "../engine/logic/compile";
import { SHOTS } from "../engine/model/project";
import { completeArc } from "../engine/story/complete";
import { navigatorFor } from "../navigation/nav-meshes";
import { aim, directionFor, blockedLines, subjectsOf, viewOf } from "./director";
import { Film } from "./film";

const moments = [bank, castle].flatMap((project) => {
  const world = compileWorld(project);
  return Object.entries(project.arcs).flatMap(([id, arc]) => {
    const film = new Film(world, id, completeArc(world, id, arc).arc, navigatorFor(world));
    return [...film.directions.values()].map(({ time, cast }) => {
      const frame = film.frameAt(time);
      return { world, frame, cast, points: subjectsOf(world, frame, cast).map(({ point }) => point) };
    });
  });
});

test.each(SHOTS)(
  "in a %s shot, every event of every sample story has its participants' faces in the picture",
  (shot) => {
    for (const { world, frame, cast, points } of moments) {
      const camera = new PerspectiveCamera(50, 16 / 9);
      aim(camera, viewOf(points, directionFor(world, frame, cast, shot), 16 / 9));
      for (const [x, z] of points) {
        const seen = new Vector3(x, 1.6, z).project(camera);
        expect(Math.max(Math.abs(seen.x), Math.abs(seen.y))).toBeLessThan(0.95);
      }
    }
  },
);

test("nothing stands between the director's camera and the participants, as it would from a fixed side", () => {
  const blocked = (directionOf) =>
    moments.filter(
      (each) => blockedLines(each.world, each.frame, each.cast, viewOf(each.points, directionOf(each), 16 / 9)) > 0,
    ).length;
  expect(blocked(({ world, frame, cast }) => directionFor(world, frame, cast, "medium"))).toBe(0);
  expect(blocked(() => ({ shot: "medium", bearing: 0, lift: 0 }))).toBeGreaterThan(5);
});
