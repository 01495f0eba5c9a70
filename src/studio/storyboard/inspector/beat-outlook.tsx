import { Check, Circle, KeyRound, TriangleAlert } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { create } from "zustand";
import { capitalise } from "../../../engine/logic/describe";
import { hasMinds } from "../../../engine/logic/history";
import type { Id } from "../../../engine/model/ids";
import type { Outlook } from "../../../engine/story/motives/outlook";
import { Select } from "../../forms/fields";
import { askOutlook } from "../../jobs/motives";
import { useAnswer } from "../../jobs/reviews";
import { useStory } from "../../jobs/story";
import { Reason } from "./card-reasons";
import { Part } from "./sheet";

const MOST_MISTAKES = 50;

/** It stays from one beat to the next, so that one character can be followed through the story. */
const useFollowed = create<{ who?: Id }>(() => ({}));

function Thoughts({ outlook: { wants, mistakes, secrets, intention } }: { outlook: Outlook }): ReactNode {
  return (
    <div className="outlook">
      <h4>Believes</h4>
      <ul>
        {secrets.map((label) => (
          <li key={label} className="note">
            <KeyRound size={13} aria-hidden /> <span>Knows the secret: {label}</span>
          </li>
        ))}
        {mistakes.slice(0, MOST_MISTAKES).map((text, i) => (
          <li key={i} className="note need">
            <TriangleAlert size={13} aria-hidden /> <span>Wrongly: {text}</span>
          </li>
        ))}
      </ul>
      <p className="muted">
        {mistakes.length > MOST_MISTAKES
          ? `And ${mistakes.length - MOST_MISTAKES} more mistakes.`
          : mistakes.length > 0
            ? "All else as it really is."
            : "Everything as it really is."}
      </p>
      <h4>Wants, the strongest first</h4>
      {wants.length === 0 && <p className="muted">Nothing, and so does whatever the story needs.</p>}
      <ol>
        {wants.map(({ text, isMet }, i) => (
          <li key={i} className="note">
            {isMet ? <Check size={13} aria-label="Met" /> : <Circle size={13} aria-label="Not met" />}{" "}
            <span>{text}</span>
          </li>
        ))}
      </ol>
      {intention && <h4>{intention.isHeld ? "Intends" : "Comes to intend, after what happens next"}</h4>}
      {intention && <p>{intention.text}.</p>}
      {intention?.reason?.because && <Reason reason={intention.reason} />}
    </div>
  );
}

/** What one character believes and intends once a beat is over. */
export function BeatOutlook({ beat }: { beat: Id }): ReactNode {
  const { id, world } = useStory();
  const followed = useFollowed(({ who }) => who);
  const who = world.entityById.get(followed ?? "")?.character ? followed : undefined;
  const question = useMemo(() => (who === undefined ? undefined : { id, beat, who }), [id, beat, who]);
  const answer = useAnswer(question, askOutlook);
  if (!hasMinds(world)) return null;
  const characters = world.entities.filter(({ character }) => character);
  const isAnswered = question !== undefined && answer?.question === question;
  return (
    <Part title="In someone's mind, afterwards">
      <Select
        label="Whose mind"
        value={who}
        options={[
          [undefined, "Choose a character"],
          ...characters.map((each) => [each.id, capitalise(each.label)] as const),
        ]}
        onChange={(next) => useFollowed.setState({ who: next })}
      />
      {question && !isAnswered && <p className="muted">Working it out…</p>}
      {isAnswered &&
        (answer.found ? (
          <Thoughts outlook={answer.found} />
        ) : (
          <p className="muted">The story does not get this far until its open slots are filled.</p>
        ))}
    </Part>
  );
}
