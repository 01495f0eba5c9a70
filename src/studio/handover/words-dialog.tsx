import { type ReactNode, useMemo, useState } from "react";
import { dialogueOf } from "../../engine/dialogue/said";
import { compileWorld } from "../../engine/logic/compile";
import { eventsIn } from "../../engine/logic/script";
import type { World } from "../../engine/logic/world";
import { cardsOf, storiesOf } from "../../engine/model/arcs";
import type { Id } from "../../engine/model/ids";
import type { Arc } from "../../engine/model/project";
import { STATUSES } from "../../engine/model/writing";
import { scriptOf } from "../../engine/story/arc-script";
import { currentProject, worldOf } from "../document/derived";
import { Select } from "../forms/fields";
import { currentStory } from "../jobs/story";
import { counted } from "../ui/counted";
import { Modal } from "../ui/modal";
import { openDialog } from "../view/view";

const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });

interface Tally {
  name: string;
  lines: number;
  words: number;
  ms: number;
}

/** Each card counts once, with the event's lines where it has none of its own. */
function talliesOf(world: World, arcs: [Id, Arc][]): Tally[] {
  const tallies = new Map<number | undefined, Tally>();
  for (const event of arcs.flatMap(([id, arc]) => eventsIn(scriptOf(world, id, arc).beats)))
    for (const { speaker, name = "Narration", text, ms } of dialogueOf(world, event)) {
      const known = tallies.get(speaker) ?? { name: speaker === -1 ? "Not yet cast" : name, lines: 0, words: 0, ms: 0 };
      const words = [...WORDS.segment(text)].filter(({ isWordLike }) => isWordLike).length;
      tallies.set(speaker, { ...known, lines: known.lines + 1, words: known.words + words, ms: known.ms + ms });
    }
  return [...tallies.values()].sort((a, b) => b.words - a.words);
}

function Cells({ name, lines, words, ms }: Tally): ReactNode {
  const seconds = Math.round(ms / 1000);
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>{lines.toLocaleString("en")}</td>
      <td>{words.toLocaleString("en")}</td>
      <td>{`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`}</td>
    </tr>
  );
}

export function WordsDialog(): ReactNode {
  const [[world, stories]] = useState(
    () =>
      [
        currentStory().arc.template ? compileWorld(currentProject()) : worldOf(currentProject()),
        storiesOf(currentProject()),
      ] as const,
  );
  const [only, setOnly] = useState<Id>();
  const arcs = useMemo(() => stories.filter(([id]) => (only ?? id) === id), [stories, only]);
  const tallies = useMemo(() => talliesOf(world, arcs), [world, arcs]);
  const total = (field: "lines" | "words" | "ms"): number => tallies.reduce((sum, tally) => sum + tally[field], 0);
  const cards = arcs.flatMap(([, arc]) => cardsOf(arc));
  const counts = [
    ...STATUSES.map(
      (status) => [cards.filter((card) => card.status === status).length, status.replace("-", " ")] as const,
    ),
    [cards.filter(({ event }) => event === undefined).length, "still in draft"] as const,
  ];
  return (
    <Modal title="Word counts" onClose={() => openDialog(undefined)}>
      <Select
        label="Of"
        value={only}
        options={[[undefined, "Every arc"], ...stories.map(([id, { label }]) => [id, label] as const)]}
        onChange={setOnly}
      />
      <table className="tallies">
        <thead>
          <tr>
            {["Speaker", "Lines", "Words", "Time"].map((name) => (
              <th key={name} scope="col" className="muted">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tallies.map((tally, i) => (
            <Cells key={i} {...tally} />
          ))}
        </tbody>
        <tfoot>
          <Cells name="In all" lines={total("lines")} words={total("words")} ms={total("ms")} />
        </tfoot>
      </table>
      <p className="muted">
        {[
          counted(cards.length, "card"),
          ...counts.flatMap(([count, name]) => (count > 0 ? `${count} ${name}` : [])),
        ].join(", ")}
        .
      </p>
    </Modal>
  );
}
