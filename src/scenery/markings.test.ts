import { expect, test } from "vitest";
import { drawGauge } from "./markings";

function partsAt(share: number) {
  const parts = [];
  drawGauge({ add: (_, part) => parts.push(part) }, [0, 0], 2, share, [0, 5, 5]);
  return parts.map(([, [width], [middle], color]) => ({ width, right: middle + width / 2, color }));
}

test("a gauge is a plain bar, with neither a battery's terminal nor its warning colours", () => {
  const [track, full, ...others] = partsAt(1);
  const [, low] = partsAt(0.1);
  expect(others).toEqual([]);
  expect(full.right).toBeLessThan(track.right);
  expect(low.width).toBeCloseTo(full.width / 10);
  expect(low.color).toBe(full.color);
});
