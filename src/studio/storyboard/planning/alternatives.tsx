import type { ReactNode } from "react";
import { guardInWords } from "../../../engine/conversation/directions";
import { sampleOf } from "../../../engine/dialogue/braces";
import { capitalise, describeEvent } from "../../../engine/logic/describe";
import { cardsOf, isUncaptioned } from "../../../engine/model/arcs";
import type { Arc } from "../../../engine/model/project";
import { readCard } from "../../../engine/story/read-card";
import { transact } from "../../document/edits";
import { currentStory } from "../../jobs/story";
import { counted } from "../../ui/counted";
import { NamedIcon } from "../../ui/named-icon";
import { openDialog, select } from "../../view/view";
import { AskingModal, type Question } from "./asking-modal";

const question: Question<Arc[]> = (remote, { id, arc }, report) => remote.alternatives(id, arc, report);

function take(arc: Arc): void {
  transact("Use another completion", (project) => void (project.arcs[currentStory().id] = arc));
  select();
  openDialog(undefined);
}

function Column({ arc, others, number }: { arc: Arc; others: Arc[]; number: number }): ReactNode {
  const { world } = currentStory();
  const choices = new Map(arc.beats.flatMap(({ exits = [] }) => exits.map(({ to, choice }) => [to, choice] as const)));
  const added = cardsOf(arc).filter(({ origin }) => origin);
  const elsewhere = new Set(others.flatMap(cardsOf).map(({ event }) => event));
  return (
    <section className="alternative" aria-label={`Completion ${number}`}>
      <header className="row">
        <h3 className="grow">{counted(added.length, "event")} added</h3>
        <button className="button primary" onClick={() => take(arc)}>
          Use this
        </button>
      </header>
      <ol className="scroll" tabIndex={0}>
        {arc.beats.flatMap(({ id, cards, when, label = choices.get(id) }) =>
          cards
            .filter((card) => !isUncaptioned(card))
            .map((card) => {
              const { operator, cast } = readCard(world, card);
              const { origin, event } = card;
              const where = [label && sampleOf(label), when && guardInWords(world, when)].filter(Boolean).join(". ");
              return (
                <li key={card.id} className="note" data-origin={origin ?? "author"}>
                  <NamedIcon name={operator.event.icon} size={14} />
                  <span>
                    {capitalise(describeEvent(world, operator, cast))}{" "}
                    {where && <span className="muted">({where}) </span>}
                    {origin && others.length > 0 && !elsewhere.has(event) && (
                      <span className="badge planner">Only here</span>
                    )}
                  </span>
                </li>
              );
            }),
        )}
      </ol>
    </section>
  );
}

export function Alternatives(): ReactNode {
  return (
    <AskingModal title="Other ways to complete this story" className="full" question={question}>
      {(arcs) => (
        <>
          <p className="muted">
            {arcs.length === 0 && "There is no way to complete it. Complete will say why."}
            {arcs.length === 1 && "No other way was found that uses different events."}
            {arcs.length > 1 &&
              "No two use the same set of events. Your own are in bold, and the planner's have a dashed edge."}
          </p>
          <div className="alternatives">
            {arcs.map((arc, i) => (
              <Column key={i} arc={arc} others={arcs.filter((other) => other !== arc)} number={i + 1} />
            ))}
          </div>
        </>
      )}
    </AskingModal>
  );
}
