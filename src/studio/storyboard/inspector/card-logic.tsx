/** What a card needs and brings about, and how it is tied to the others. */
import { ArrowRight, Check, CircleDashed, Plus, TriangleAlert } from "lucide-react";
import { memo, type ReactNode, useMemo } from "react";
import { addProvider, canProvide } from "../../../engine/editing/provide";
import { capitalise, describeEffects, describeFormula, namesOf } from "../../../engine/logic/describe";
import { freeSlots, isFixed, OPEN } from "../../../engine/logic/formula";
import { findCard } from "../../../engine/model/arcs";
import type { Id } from "../../../engine/model/ids";
import { unlessFaulty } from "../../../engine/model/problem";
import type { Card } from "../../../engine/model/project";
import { readCard } from "../../../engine/story/read-card";
import { make } from "../../commands/row-edits";
import { useShownWorld } from "../../document/shown-world";
import { useCardRemarks, useReview } from "../../jobs/reviews";
import { useShape } from "../../jobs/story";
import { revealCard } from "../../view/view";
import { Order } from "./order";
import { Part } from "./sheet";

const STANDINGS = {
  met: { tone: "good", icon: <Check size={13} aria-label="Met" /> },
  unmet: { tone: "need", icon: <TriangleAlert size={13} aria-label="Unmet" /> },
  open: { tone: "muted", icon: <CircleDashed size={13} aria-label="Depends on an open slot" /> },
};

const Links = memo(function Links({ card }: { card: Id }): ReactNode {
  const { arc } = useShape();
  const all = useReview((review) => review.links);
  const links = useMemo(() => all.filter(({ from, to }) => from === card || to === card), [all, card]);
  const beatOf = (id: Id): number => (findCard(arc, id)?.row ?? -1) + 1;
  if (links.length === 0) return null;
  return (
    <Part title="Causal links">
      {links.map(({ from, to, text }) => {
        const other = from === card ? to : from;
        if (other === undefined)
          return (
            <p key="" className="jump">
              <span className="badge">From the start</span>
              {capitalise(text)}
            </p>
          );
        return (
          <button key={other} className="jump" onClick={() => revealCard(other)}>
            <span className="badge">
              {from === card ? "For" : "From"} beat {beatOf(other)}
            </span>
            {capitalise(text)}
          </button>
        );
      })}
    </Part>
  );
});

export const CardLogic = memo(function CardLogic({ card }: { card: Card }): ReactNode {
  const world = useShownWorld();
  const isDraft = card.event === undefined;
  const { unmet } = useCardRemarks(card.id);
  const event = unlessFaulty(() => readCard(world, card));
  const names = event ? namesOf(world, event.operator, event.cast) : [];
  const needs = (card.fails ? [] : (event?.operator.needs ?? [])).filter((need) => !isFixed(need));
  const effects = card.fails ? [] : (event?.operator.effects ?? []);
  const standings = new Map<string, keyof typeof STANDINGS>(unmet.map((text) => [text, "unmet"]));
  for (const need of needs) {
    const text = describeFormula(world, need, names);
    const isOpen = freeSlots(need).some((slot) => event?.cast[slot] === OPEN);
    if (!standings.has(text)) standings.set(text, isOpen ? "open" : "met");
  }
  function provider(text: string): ReactNode {
    const need = event?.operator.needs.find((each) => describeFormula(world, each, names) === text);
    if (!event || !need || !canProvide(world, event.operator, need)) return null;
    const provide = (): unknown => make("New event", (project) => addProvider(project, world, event.operator, need));
    return (
      <button className="button add provide" onClick={provide}>
        <Plus size={13} aria-hidden /> New event that provides it
      </button>
    );
  }
  return (
    <>
      {isDraft && (
        <p className="muted">
          A draft is played and exported in its own words. The planner can reason about it once it is an event.
        </p>
      )}
      <div className="columns" hidden={isDraft}>
        <Part title="Needs">
          <ul>
            {[...standings].map(([text, standing]) => (
              <li key={text} className={`note ${STANDINGS[standing].tone}`}>
                {STANDINGS[standing].icon}
                <span>
                  {capitalise(text)} {standing === "unmet" && provider(text)}
                </span>
              </li>
            ))}
          </ul>
          {standings.size === 0 && <p className="muted">Nothing.</p>}
        </Part>
        <Part title="Afterwards">
          <ul>
            {describeEffects(world, effects, names).map((effect, i) => (
              <li key={i} className="note">
                <ArrowRight size={13} aria-hidden /> {capitalise(effect)}
              </li>
            ))}
          </ul>
          {event && effects.length === 0 && !card.effects && <p className="muted">Nothing changes.</p>}
        </Part>
      </div>
      <Links card={card.id} />
      <Order id={card.id} after={card.after} endsWith={card.endsWith} />
    </>
  );
});
