/** A first story, in four steps. Each is done when the story says so, by whatever means. */
import { type ReactNode, useEffect, useState } from "react";
import { cardsOf } from "../../engine/model/arcs";
import { useReview } from "../jobs/reviews";
import { useStory } from "../jobs/story";
import { usePlayback } from "../run/playback";
import { showKeys } from "../ui/keys";
import { endGuide } from "../view/guide";
import "./guide.css";

const STEPS = [
  [
    "event",
    "Choose a moment that matters",
    "Search the events on the left for “escape”, and drag it onto the board. Or press Enter on it.",
  ],
  [
    "cast",
    "Say who it is about",
    "Drag a robber's portrait onto the card's first slot, or click the slot. Leave the rest open.",
  ],
  [
    "complete",
    "Let the planner fill in the rest",
    "Press Complete. It adds what must happen first, and each added card says why.",
  ],
  ["play", "Watch it", "Press Play above the 3D view."],
  [
    "done",
    "That is a story",
    `Add or move cards and complete it again. W writes a card's lines, ${showKeys("mod+e")} exports, and ${showKeys("mod+k")} finds any command.`,
  ],
];

export function Guide(): ReactNode {
  const { arc } = useStory();
  const isPlayable = useReview((review) => review.isPlayable);
  const [hasPlayed, setPlayed] = useState(false);
  useEffect(() => usePlayback.subscribe(({ phase }) => phase === "playing" && setPlayed(true)), []);
  const cards = cardsOf(arc);
  const isCast = cards.some(({ cast }) => Object.keys(cast).length > 0);
  const step = [cards.length > 0, isCast || isPlayable, isPlayable, hasPlayed, false].indexOf(false);
  const [name, title, text] = STEPS[step];
  return (
    <aside className="bar guide" data-step={name} aria-label="Your first story">
      <span className="badge">{name === "done" ? "Done" : `${step + 1} of ${STEPS.length - 1}`}</span>
      <p className="grow" role="status">
        <strong>{title}.</strong> {text}
      </p>
      <button className="button outlined" onClick={endGuide}>
        {name === "done" ? "Close" : "Skip the guide"}
      </button>
    </aside>
  );
}
