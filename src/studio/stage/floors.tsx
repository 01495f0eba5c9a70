import { memo, type ReactNode, useMemo } from "react";
import { Color, Shape, Vector2 } from "three";
import type { Area } from "../../engine/model/project";
import type { Place } from "../../engine/space/space";

export const PLAIN_FLOOR = "#d8d2c4";

interface Props {
  area: Area;
  depth: number;
  /** A colour that is mixed into its own, and how much of it. */
  wash: string;
  share: number;
}

const Floor = memo(function Floor({ area: { outline, color = PLAIN_FLOOR }, depth, wash, share }: Props): ReactNode {
  const shape = useMemo(
    () => new Shape(outline.length < 3 ? undefined : outline.map(([x, z]) => new Vector2(x, -z))),
    [outline],
  );
  return (
    <mesh rotation-x={-Math.PI / 2} position-y={depth * 0.01} receiveShadow>
      <shapeGeometry args={[shape]} />
      <meshLambertMaterial color={new Color(color).lerp(new Color(wash), share)} />
    </mesh>
  );
});

export function Floors({
  places,
  wash,
  shareOf,
}: {
  places: Place[];
  wash: string;
  shareOf: (area: number) => number;
}): ReactNode {
  return places.map(({ id, area, depth }, index) => (
    <Floor key={id} area={area} depth={depth} wash={wash} share={shareOf(index)} />
  ));
}
