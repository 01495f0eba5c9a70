import fc from "fast-check";
import { expect, test } from "vitest";
import { bank } from "../../test/worlds";
import { between, crosses } from "../engine/space/geometry";
import { buildSpace } from "../engine/space/space";
import { isInTheWay, WALL_HEIGHT } from "./cutaway";

const space = buildSpace(bank);
const standingFor = (sight, watched = []) => space.walls.filter((wall) => !isInTheWay(space, wall, sight, watched));

test("no standing wall hides the feet of whoever is watched", () => {
  const metres = (most) => fc.double({ min: -most, max: most, noNaN: true });
  const point = (most) => fc.tuple(metres(most), metres(most));
  fc.assert(
    fc.property(point(30), fc.integer({ min: 3, max: 30 }), point(10), point(10), (from, height, middle, feet) => {
      const sight = { eye: [from[0], height, from[1]], target: [middle[0], 1, middle[1]] };
      const lowPart = [feet, between(feet, from, Math.min(1, (WALL_HEIGHT - 0.01) / height))];
      expect(standingFor(sight, [feet]).filter((wall) => crosses(lowPart, wall))).toEqual([]);
    }),
    { seed: 4, numRuns: 300 },
  );
});

test("the far wall of a room stands and the near one is cut, whichever side the camera is on", () => {
  const lobbyWalls = (z) => {
    const walls = standingFor({ eye: [0, 6, z], target: [0, 1, 3] });
    return [-2, 8].map((line) => walls.some(([from, to]) => from[1] === line && to[1] === line));
  };
  expect([lobbyWalls(12), lobbyWalls(-6)]).toEqual([
    [true, false],
    [false, true],
  ]);
  expect(standingFor({ eye: [0, 1.7, 4], target: [0, 1, -6] })).toEqual(space.walls);
});
