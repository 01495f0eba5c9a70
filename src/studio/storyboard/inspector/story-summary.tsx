import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise, listOf } from "../../../engine/logic/describe";
import { cardsOf, hasPlannerWork } from "../../../engine/model/arcs";
import type { Card } from "../../../engine/model/project";
import { commands } from "../../commands/commands";
import { usePlanning } from "../../jobs/planning";
import { useReview } from "../../jobs/reviews";
import { useOfStory, useStory } from "../../jobs/story";
import { counted } from "../../ui/counted";
import { revealCard } from "../../view/view";
import { Sheet } from "./sheet";

function Additions(): ReactNode {
  const { world, arc } = useStory();
  const remarks = useReview((review) => review.cards);
  const ms = usePlanning(({ answer }) => (answer?.status === "complete" ? answer.ms : undefined));
  const cards = cardsOf(arc);
  const total = (count: (card: Card) => number): number => cards.reduce((sum, card) => sum + count(card), 0);
  const tallies = [
    [total(({ origin }) => Number(origin === "planner")), "event"],
    [total(({ moves = [] }) => moves.length), "move"],
    [total(({ chosen = {} }) => Object.keys(chosen).length), "participant"],
  ] as const;
  const summary = listOf(tallies.filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun)));
  const choices = ({ chosen = {} }: Card): string =>
    `the planner chose ${listOf(Object.values(chosen).map((id) => world.entityById.get(id)?.label ?? id))}`;
  return (
    <Sheet
      title="What Complete added"
      icon={<Sparkles size={16} className="planner-mark" aria-hidden />}
      aside={ms === undefined ? summary : `${summary}, in ${Math.max(1, Math.round(ms))} ms`}
      closable={false}
      actions={[commands.trace, commands.clear]}
    >
      <ol>
        {arc.beats.flatMap((beat, row) =>
          beat.cards
            .filter(({ origin, chosen }) => origin ?? chosen)
            .map((card) => (
              <li key={card.id}>
                <button className="jump" onClick={() => revealCard(card.id)}>
                  <span className="badge">{row + 1}</span>
                  <span>
                    {capitalise(remarks.get(card.id)?.sentence ?? "")}
                    {card.origin ? "," : ";"}{" "}
                    <span className="planner-mark">{remarks.get(card.id)?.why ?? choices(card)}.</span>
                  </span>
                </button>
              </li>
            )),
        )}
      </ol>
    </Sheet>
  );
}

export function StorySummary(): ReactNode {
  const hasAdditions = useOfStory(({ arc }) => hasPlannerWork(arc));
  if (hasAdditions) return <Additions />;
  return (
    <Sheet title="How it works" closable={false}>
      <ol className="steps">
        <li>
          <strong>Drag events</strong> onto the board. Drop one on a line to put it there, or on a beat to have both
          happen together.
        </li>
        <li>
          <strong>Drop portraits</strong> on the slots that you care about, or click a slot to choose.
        </li>
        <li>
          <strong>Complete</strong> adds whatever has to happen in between, and says why.
        </li>
        <li>
          <strong>Play</strong> acts it out. Drag the observer to choose which rooms are simulated in detail.
        </li>
      </ol>
    </Sheet>
  );
}
