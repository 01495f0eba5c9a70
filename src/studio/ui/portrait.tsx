import { Box } from "lucide-react";
import { memo, type ReactNode } from "react";
import { shallow } from "zustand/shallow";
import type { Entity, Setting } from "../../engine/logic/world";
import { lookup } from "../../engine/model/ids";
import { useDocument } from "../store/document";
import { type FullLook, fullLook } from "../../scenery/looks";
import { NamedIcon } from "./named-icon";

function Face({ color, accent, skin, hair, hairstyle, hat }: FullLook): ReactNode {
  return (
    <svg viewBox="0 0 40 40">
      {hairstyle === "long" && <rect x="9.5" y="10" width="21" height="21" rx="8" fill={hair} />}
      {hairstyle === "bun" && <circle cx="20" cy="7" r="4" fill={hair} />}
      <path d="M4 42c0-9 6-13 16-13s16 4 16 13z" fill={color} />
      <rect x="17" y="24" width="6" height="8" rx="3" fill={skin} />
      <ellipse cx="20" cy="18.5" rx="8.5" ry="9.5" fill={skin} />
      {hairstyle !== "bald" && (
        <path d="M11.2 18c-.8-7 3-10.4 8.8-10.4S29.6 11 28.8 18c-2-4-4-5-8.8-5s-6.8 1-8.8 5z" fill={hair} />
      )}
      <circle cx="16.7" cy="19.5" r="1.1" fill="#1c1a1a" />
      <circle cx="23.3" cy="19.5" r="1.1" fill="#1c1a1a" />
      <path d="M17.5 23.8q2.5 1.4 5 0" fill="none" stroke="#1c1a1a" strokeOpacity=".55" strokeLinecap="round" />
      {hat === "beanie" && <path d="M10.7 16c0-7 3.5-10.5 9.3-10.5S29.3 9 29.3 16z" fill={accent} />}
      {hat === "cap" && <path d="M9.5 10.5Q20 3 30.5 10.5L28.5 14l2 2.2h-21l2-2.2z" fill={accent} />}
      {hat === "cap" && <circle cx="20" cy="10.5" r="1.6" fill="#f0cf63" />}
      {hat === "brimmed" && <path d="M13 5.5h14l1.5 7.5 5.5 1.2v1.6H6v-1.6l5.5-1.2z" fill={accent} />}
    </svg>
  );
}

/** A face, an imported picture or an icon. It is decoration: the name always stands beside it or in a label. */
export const Likeness = memo(
  function Likeness({ look, isRound, size }: { look: FullLook; isRound: boolean; size: number }): ReactNode {
    const picture = useDocument(({ project }) => lookup(project.assets, look.portrait ?? ""));
    const hasFace = look.shape === "person" && look.model === undefined;
    const style = { width: size, height: size, "--tint": look.color };
    return (
      <span className={`portrait${hasFace ? " face" : ""}${isRound ? " round" : ""}`} style={style} aria-hidden>
        {picture ? (
          <img src={`data:image/png;base64,${picture.data}`} alt="" draggable={false} />
        ) : hasFace ? (
          <Face {...look} />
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
