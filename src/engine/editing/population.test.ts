import fc from "fast-check";
import { expect, test } from "vitest";
import { bank } from "../../../test/worlds";
import { buildSpace } from "../space/space";
import { Tiling } from "../space/tiling";
import { withPopulation } from "./population";

const space = buildSpace(bank);
const BUILT = 10;

test("whatever the population becomes, observers, boulders and flags keep their place in a copy that exists", () => {
  const copies = fc.integer({ min: 1, max: 60 });
  fc.assert(
    fc.property(copies, copies, fc.nat(), (from, to, chosen) => {
      const copy = chosen % from;
      const [east, south] = new Tiling(space, from).offsetOf(copy);
      const placed = [{ position: [east + 1, south + 2] }];
      const project = {
        ...bank,
        life: { population: from * BUILT },
        observers: placed,
        occluders: placed,
        markers: placed,
      };
      const { observers, occluders, markers } = withPopulation(
        project,
        space,
        BUILT,
        to === 1 ? undefined : to * BUILT,
      );
      for (const [{ position }] of [observers, occluders, markers]) {
        const [x, z] = new Tiling(space, to).within(copy < to ? copy : 0, position);
        expect(Math.hypot(x - 1, z - 2)).toBeLessThan(0.1);
      }
    }),
  );
});
