/** Writing on a card. The inspector and the outline both have it. */
import { Plus, WandSparkles } from "lucide-react";
import type { ClipboardEvent, ReactNode } from "react";
import { FAILS, termsOfLine } from "../../../engine/conversation/directions";
import { hasSpeakers } from "../../../engine/conversation/new-names";
import { literal } from "../../../engine/dialogue/braces";
import { expandedText } from "../../../engine/dialogue/said";
import { capitalise, describeEvent, namesOf } from "../../../engine/logic/describe";
import type { World } from "../../../engine/logic/world";
import { unlessFaulty } from "../../../engine/model/problem";
import type { Card } from "../../../engine/model/project";
import { type Line, STATUSES } from "../../../engine/model/writing";
import { occurrenceOf, readCard } from "../../../engine/story/read-card";
import { castingsFor } from "../../../engine/writing/drafts";
import { addDraft } from "../../commands/adding";
import { setEvent, setOnCard } from "../../commands/board-edits";
import { pasteLines, type Speaker } from "../../commands/paste-lines";
import { makeEventOf, write } from "../../commands/writing";
import { randomId } from "../../document/random-id";
import { BraceFault } from "../../forms/brace-fault";
import { Chooser, type Option } from "../../forms/chooser";
import { Dialogue } from "../../forms/dialogue";
import { Check, Select, TextArea } from "../../forms/fields";
import { Sets } from "../../forms/terms";
import { NamedIcon } from "../../ui/named-icon";
import { askForCaret } from "../../view/caret";
import { Said, STATUS_NAMES, wordsOn } from "./card-words";
import "./writing.css";

function EventChooser({ world, card }: { world: World; card: Card }): ReactNode {
  function options(): Option[] {
    const known = castingsFor(world, card).map((casting, i): Option => {
      const { operator, cast } = occurrenceOf(world, casting);
      return {
        label: operator.event.label,
        note: describeEvent(world, operator, cast),
        group: i < 3 ? "Likeliest" : "Other events",
        icon: () => <NamedIcon name={operator.event.icon} />,
        choose: () => setEvent(card.id, casting),
      };
    });
    const fresh = {
      label: "A new event, from these words",
      group: "Likeliest",
      icon: () => <Plus size={15} aria-hidden />,
      choose: () => makeEventOf(card.id),
    };
    return known.toSpliced(3, 0, fresh);
  }
  return (
    <Chooser label="Make it an event" placeholder="Which event?" options={options}>
      <WandSparkles size={15} aria-hidden /> Make it an event…
    </Chooser>
  );
}

export function CardEditor({ world, card }: { world: World; card: Card }): ReactNode {
  const { id, text, lines, note, status } = card;
  const event = unlessFaulty(() => readCard(world, card));
  const isDraft = card.event === undefined;
  const names = event ? namesOf(world, event.operator, event.cast) : [];
  const speakers = (isDraft ? [] : (event?.operator.roles ?? [])).flatMap(({ id: who, domain }, slot): Speaker[] =>
    (world.entities[event?.cast[slot] ?? -1] ?? domain).character
      ? [{ who, name: event?.cast[slot] === -1 ? `the ${who}` : names[slot] }]
      : [],
  );
  const usual = wordsOn(world, { ...card, lines: undefined }).said;
  function writeLines(): void {
    const own = usual.map(({ id: from, speaker = -1, text: words }): Line => {
      const line = event?.operator.event.lines?.find((each) => each.id === from);
      return {
        ...line,
        id: randomId(),
        who: event?.operator.roles[event.cast.indexOf(speaker)]?.id ?? world.entities[speaker]?.id,
        // What varies has to stay as it was written.
        text: event && line && words.includes("‹") ? expandedText(world, event, line) : literal(words),
      };
    });
    write(id, { lines: own });
    askForCaret(`line ${own[0].id}`);
  }
  function onPaste(paste: ClipboardEvent): void {
    const pasted = paste.clipboardData.getData("text/plain");
    if (!hasSpeakers(pasted) || !pasted.trim().includes("\n")) return;
    paste.preventDefault();
    pasteLines(pasted, speakers, (more) => write(id, { lines: [...(lines ?? []), ...more] }));
  }
  const roles = isDraft ? undefined : event?.operator.event.roles;
  return (
    <div className="section card-editor" role="group" aria-label="Words">
      <TextArea
        caret={`card ${id}`}
        label="What happens"
        placeholder={
          isDraft || !event
            ? "What happens? Enter begins the next draft."
            : capitalise(describeEvent(world, event.operator, event.cast))
        }
        value={text}
        onChange={(next) => write(id, { text: next || (isDraft ? "" : undefined) })}
        onPaste={onPaste}
        onEnter={isDraft ? () => text && addDraft() : undefined}
      />
      <BraceFault texts={[text]} event={card.event} />
      {!lines && usual.length > 0 ? (
        <>
          <Said lines={usual} isOwn={false} />
          <button className="button add" onClick={writeLines}>
            <Plus size={14} aria-hidden /> Write lines for this card
          </button>
        </>
      ) : (
        <Dialogue
          lines={lines ?? []}
          speakers={speakers}
          event={card.event}
          termsOf={(line) => termsOfLine(world, line, roles)}
          onChange={(next) => write(id, { lines: next.length + usual.length > 0 ? next : undefined })}
        />
      )}
      {lines?.length === 0 && (
        <p className="muted">
          Nothing is said.{" "}
          <button className="way" onClick={() => write(id, { lines: undefined })}>
            Use the event&apos;s lines
          </button>
        </p>
      )}
      <div className="row wrap terms">
        {(!isDraft || card.fails) && (
          <Check
            label={FAILS}
            value={card.fails}
            onChange={(fails) => setOnCard(FAILS, id, { fails: fails || undefined })}
          />
        )}
        <Sets
          title={isDraft ? "It sets" : card.fails ? "Instead it sets" : "It also sets"}
          event={card.event}
          value={card.effects}
          onChange={(effects) => setOnCard("Set effects", id, { effects })}
        />
      </div>
      <div className="row dialogue-line">
        <Select
          label="Status"
          className="speaker"
          value={status}
          options={[[undefined, "No status"], ...STATUSES.map((each) => [each, STATUS_NAMES[each][0]] as const)]}
          onChange={(next) => write(id, { status: next })}
        />
        <TextArea
          label="Note"
          className="grow"
          placeholder="A note, for authors alone"
          value={note}
          onChange={(next) => write(id, { note: next || undefined })}
        />
        {isDraft && <EventChooser world={world} card={card} />}
      </div>
    </div>
  );
}
