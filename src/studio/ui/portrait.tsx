import { Box } from "lucide-react";
import { createElement, memo, type ReactNode } from "react";
import { shallow } from "zustand/shallow";
import type { Entity, Setting } from "../../engine/logic/world";
import { lookup } from "../../engine/model/ids";
import { type FullLook, fullLook } from "../../scenery/looks";
import { useDocument } from "../document/document";
import { NamedIcon } from "./named-icon";

const LINEN = "#f4f1ea";
const GOLD = "#f0cf63";
const INK = "#1c1a1a";

/** Each is some paths, filled with a colour of the look's or with one written out. */
type Marks = Partial<Record<string, [path: string, fill: string][]>>;

const BEHIND: Marks = {
  long: [["M9.5 18a8 8 0 0 1 8-8h5a8 8 0 0 1 8 8v5a8 8 0 0 1-8 8h-5a8 8 0 0 1-8-8z", "hair"]],
  bun: [["M16 7a4 4 0 1 1 8 0a4 4 0 1 1-8 0", "hair"]],
  curly: [["M8 15a12 11 0 1 1 24 0a12 11 0 1 1-24 0", "hair"]],
  ponytail: [["M26 11q8 2 6 17q-5-4-6-10z", "hair"]],
};
const CLOTHES: Marks = {
  suit: [
    ["M15.5 29.5h9L20 40z", LINEN],
    ["M19 32h2l.7 8h-3.4z", "#b8352f"],
  ],
  apron: [["M14 34h12v8H14z", LINEN]],
  stripes: [["M7.5 33.5h25l1.3 2H6.2zM5 38h30l.5 2h-31z", LINEN]],
  uniform: [["M25 34h3.5v3.5H25z", GOLD]],
};
const FACES: Marks = {
  beard: [["M11.8 20.5q1 10.5 8.2 10.5t8.2-10.5q-3.2 4-8.2 2q-5 2-8.2-2z", "hair"]],
  moustache: [["M15.5 24q4.5-4 9 0q-4.5-1.2-9 0z", "hair"]],
};
const HATS: Marks = {
  beanie: [["M10.7 16c0-7 3.5-10.5 9.3-10.5S29.3 9 29.3 16z", "accent"]],
  cap: [
    ["M9.5 10.5Q20 3 30.5 10.5L28.5 14l2 2.2h-21l2-2.2z", "accent"],
    ["M18.4 10.5a1.6 1.6 0 1 1 3.2 0a1.6 1.6 0 1 1-3.2 0", GOLD],
  ],
  brimmed: [["M13 5.5h14l1.5 7.5 5.5 1.2v1.6H6v-1.6l5.5-1.2z", "accent"]],
  helmet: [["M10.5 14c0-6 4-9 9.5-9s9.5 3 9.5 9l2 2h-23z", "color"]],
  crown: [["M12.5 12l-1-8 4.5 3.5 4-5 4 5 4.5-3.5-1 8z", GOLD]],
  pointed: [["M21 0l7 13 6 1.5v1.3H6v-1.3l6-1.5z", "color"]],
  chef: [["M13 13V9a4 4 0 0 1 2-7a6 4 0 0 1 10 0a4 4 0 0 1 2 7v4z", "#ffffff"]],
};

function Face({ color, accent, skin, hair, hairstyle, hat, outfit, face }: FullLook): ReactNode {
  const colors: Partial<Record<string, string>> = { color, accent, hair };
  const draw = (marks: Marks[string]): ReactNode =>
    marks?.map(([path, fill]) => <path key={path} d={path} fill={colors[fill] ?? fill} />);
  return (
    <svg viewBox="0 0 40 40">
      {draw(BEHIND[hairstyle])}
      <path d="M4 42c0-9 6-13 16-13s16 4 16 13z" fill={color} />
      {draw(CLOTHES[outfit])}
      <rect x="17" y="24" width="6" height="8" rx="3" fill={skin} />
      <ellipse cx="20" cy="18.5" rx="8.5" ry="9.5" fill={skin} />
      {hairstyle !== "bald" && (
        <path d="M11.2 18c-.8-7 3-10.4 8.8-10.4S29.6 11 28.8 18c-2-4-4-5-8.8-5s-6.8 1-8.8 5z" fill={hair} />
      )}
      <circle cx="16.7" cy="19.5" r="1.1" fill={INK} />
      <circle cx="23.3" cy="19.5" r="1.1" fill={INK} />
      {draw(FACES[face])}
      {face === "glasses" && (
        <path
          d="M19.5 19.5a2.8 2.8 0 1 0-5.6 0a2.8 2.8 0 1 0 5.6 0h1a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0"
          fill="none"
          stroke={INK}
          strokeWidth=".8"
        />
      )}
      <path d="M17.5 24.2q2.5 1.4 5 0" fill="none" stroke={INK} strokeOpacity=".55" strokeLinecap="round" />
      {draw(HATS[hat])}
    </svg>
  );
}

function BearFace({ color, accent, skin }: FullLook): ReactNode {
  return (
    <svg viewBox="0 0 40 40">
      <path d="M5 42c0-8 6-12 15-12s15 4 15 12z" fill={color} />
      <path d="M11 30h18l1 4q-10 4-20 0z" fill={accent} />
      {[11, 29].map((x) => (
        <circle key={x} cx={x} cy="10.5" r="3.4" fill={skin} stroke={color} strokeWidth="2.4" />
      ))}
      <ellipse cx="20" cy="20" rx="11.5" ry="11" fill={color} />
      <ellipse cx="20" cy="24" rx="5.5" ry="4.5" fill={skin} />
      <ellipse cx="20" cy="22.4" rx="2.2" ry="1.6" fill={INK} />
      {[15.2, 24.8].map((x) => (
        <circle key={x} cx={x} cy="17" r="1.4" fill={INK} stroke={LINEN} strokeWidth=".6" />
      ))}
    </svg>
  );
}

const FACED: Record<string, (look: FullLook) => ReactNode> = { person: Face, bear: BearFace };

/** A face, an imported picture or an icon. It is decoration: the name always stands beside it or in a label. */
export const Likeness = memo(
  function Likeness({ look, isRound, size }: { look: FullLook; isRound: boolean; size: number }): ReactNode {
    const picture = useDocument(({ project }) => lookup(project.assets, look.portrait ?? ""));
    const Drawn = look.model === undefined ? lookup(FACED, look.shape) : undefined;
    const style = { width: size, height: size, "--tint": look.color };
    return (
      <span className={`portrait${Drawn ? " face" : ""}${isRound ? " round" : ""}`} style={style} aria-hidden>
        {picture ? (
          <img src={`data:image/png;base64,${picture.data}`} alt="" draggable={false} />
        ) : Drawn ? (
          createElement(Drawn, look)
        ) : (
          <NamedIcon name={look.icon} size={size * 0.56} fallback={Box} />
        )}
      </span>
    );
  },
  (a, b) => a.isRound === b.isRound && a.size === b.size && shallow(a.look, b.look),
);

export const Portrait = memo(function Portrait({
  world,
  entity,
  size,
}: {
  world: Setting;
  entity: Entity;
  size: number;
}): ReactNode {
  return (
    <Likeness
      look={fullLook(world.source.kinds, entity.id, entity.object ?? entity.area)}
      isRound={entity.character}
      size={size}
    />
  );
});
