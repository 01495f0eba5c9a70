import { CircleHelp, CircleX, Lightbulb } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import type { Card } from "../../../engine/model/project";
import type { ToldReason } from "../../../engine/story/motives/reasons";
import { useIgnorance, useReasons } from "../../jobs/motives";
import { findWaysToMotivate, usePlanning } from "../../jobs/planning";
import { FixList } from "../fix-list";
import { noReasonFor, Notes } from "../notes";
import { Part } from "./sheet";

/** A reason, and the plan behind it, with those of the others whom it counts on. */
export function Reason({ reason }: { reason: ToldReason }): ReactNode {
  const { name, because, plan, isInVain } = reason;
  return (
    <div className="reason">
      <p className="note">
        <Lightbulb size={13} aria-hidden /> <span>{because}.</span>
      </p>
      {plan.length > 0 && (
        <ol aria-label={`What ${name} means to follow`}>
          {plan.map(({ text, foiledBy, reasons }, i) => (
            <li key={i}>
              {text}.
              {foiledBy && (
                <span className="note error">
                  <CircleX size={13} aria-hidden /> <span>This will be foiled, since {foiledBy}.</span>
                </span>
              )}
              {reasons.map((other) => (
                <details key={other.who}>
                  <summary>
                    Why {name} expects that of {other.name}
                  </summary>
                  <Reason reason={other} />
                </details>
              ))}
            </li>
          ))}
        </ol>
      )}
      {isInVain && (
        <p className="note error">
          <CircleX size={13} aria-hidden /> <span>It will not get {name} that.</span>
        </p>
      )}
    </div>
  );
}

function NoReason({ card, reason }: { card: Card; reason: ToldReason }): ReactNode {
  const isAsked = usePlanning(({ unmotivated }) => unmotivated?.card === card.id && unmotivated.who === reason.who);
  return (
    <div className="reason">
      <p className="note muted">
        <CircleHelp size={13} aria-hidden />{" "}
        <span>{capitalise(noReasonFor(reason.name, card.origin !== undefined))}</span>
      </p>
      {isAsked ? (
        <FixList />
      ) : (
        !card.origin && (
          <button className="button outlined" onClick={() => findWaysToMotivate(reason.who, card.id)}>
            Give {reason.name} a reason
          </button>
        )
      )}
    </div>
  );
}

export function CardReasons({ card }: { card: Card }): ReactNode {
  const reasons = useReasons(card.id);
  const flags = useIgnorance(card.id);
  if (reasons.length + flags.length === 0) return null;
  return (
    <Part title="Why">
      <Notes unmet={[]} errors={[]} warnings={flags} />
      {reasons.map((reason) =>
        reason.because ? (
          <Reason key={reason.who} reason={reason} />
        ) : (
          <NoReason key={reason.who} card={card} reason={reason} />
        ),
      )}
    </Part>
  );
}
