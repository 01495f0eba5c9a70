/** What is written on a card, as the board and the outline show it. */
import { ArrowRight, CircleCheck, CircleDashed, CircleOff, Eye, type LucideIcon, Pin, StickyNote } from "lucide-react";
import type { ReactNode } from "react";
import { effectsOfCard, FAILS, termsOfSpoken } from "../../../engine/conversation/directions";
import { captionOf, dialogueOf, type Spoken } from "../../../engine/dialogue/said";
import { capitalise } from "../../../engine/logic/describe";
import type { World } from "../../../engine/logic/world";
import { unlessFaulty } from "../../../engine/model/problem";
import type { Card } from "../../../engine/model/project";
import type { Status } from "../../../engine/model/writing";
import { readCard } from "../../../engine/story/read-card";

export const STATUS_NAMES: Record<Status, [string, LucideIcon]> = {
  "to-do": ["To do", CircleDashed],
  "in-review": ["In review", Eye],
  final: ["Final", CircleCheck],
};

export interface SaidLine extends Spoken {
  terms: string;
}

/** A draft that is only lines or effects has no caption. */
export function wordsOn(world: World, card: Card): { caption: string; said: SaidLine[]; sets?: string } {
  const event = unlessFaulty(() => readCard(world, card));
  const sets = effectsOfCard(world, card);
  if (!event) return { caption: card.text ?? card.event ?? "", said: [], sets };
  const said = dialogueOf(world, event).map((line) => ({ ...line, terms: termsOfSpoken(world, event, line) }));
  return { caption: capitalise(captionOf(world, event)), said, sets };
}

export const FailsBadge = ({ fails }: Pick<Card, "fails">): ReactNode =>
  fails && (
    <span className="badge fails">
      <CircleOff size={10} aria-hidden /> <span>{FAILS}</span>
    </span>
  );

export const NeededBadge = ({ needed }: Pick<Card, "needed">): ReactNode =>
  needed && (
    <span className="badge needed" title="It is played even if the player has already done what it leads up to">
      <Pin size={10} aria-hidden /> <span>Needed</span>
    </span>
  );

export const SetsNote = ({ sets }: { sets?: string }): ReactNode =>
  sets && (
    <p className="note muted sets">
      <ArrowRight size={13} aria-hidden /> {capitalise(sets)}
    </p>
  );

export function StatusBadge({ status }: Pick<Card, "status">): ReactNode {
  const [name, Icon] = status ? STATUS_NAMES[status] : [];
  return (
    Icon && (
      <span className="badge status" data-status={status}>
        <Icon size={10} aria-hidden /> <span>{name}</span>
      </span>
    )
  );
}

/** Lines that are the event's, and not the card's own, are fainter. */
export function Said({
  lines,
  isOwn,
  most = Infinity,
}: {
  lines: SaidLine[];
  isOwn: boolean;
  most?: number;
}): ReactNode {
  const shown = lines.length > most + 1 ? lines.slice(0, most) : lines;
  return (
    lines.length > 0 && (
      <ul className="said" data-own={isOwn} aria-label="Dialogue">
        {shown.map(({ name, text, terms }, i) => (
          <li key={i} dir="auto">
            {name === undefined ? (
              <i>{text}</i>
            ) : (
              <>
                <b>{name}:</b> {text}
              </>
            )}
            {terms && <small className="muted"> ({terms})</small>}
          </li>
        ))}
        {shown.length < lines.length && <li className="muted">and {lines.length - shown.length} more lines</li>}
      </ul>
    )
  );
}

export function Remark({ note }: Pick<Card, "note">): ReactNode {
  return (
    note && (
      <p className="note remark">
        <StickyNote size={13} aria-label="Note" /> <span dir="auto">{note}</span>
      </p>
    )
  );
}
