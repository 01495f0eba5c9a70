import { Gamepad2, Trash } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../engine/logic/describe";
import { hasFailingCard } from "../../engine/model/arcs";
import { type Id, lookup } from "../../engine/model/ids";
import { type PlaySettings, USUAL_PLAY } from "../../engine/model/play";
import { STOCK_WORDS, stockKeysFor } from "../../engine/model/stock-words";
import { interactionRef } from "../../engine/model/tables";
import { STOCK_CONTEXTS } from "../../engine/writing/contexts";
import { askToDelete, setPlayer } from "../commands/row-edits";
import { useWorld } from "../document/derived";
import { useDocument } from "../document/document";
import { transact } from "../document/edits";
import { EndingFields } from "../forms/beat-form";
import { IconButton, Line, NumberField, Section, Select, TextField } from "../forms/fields";
import { PageProblems } from "../forms/page";
import { RowIcon, RowLink } from "../forms/row-link";

const set = (fields: Partial<PlaySettings>): void =>
  transact("Edit how the game is played", (project) => void (project.play = { ...project.play, ...fields }));

/** An author who does not write in English needs these as much as a translator does. */
function StockWords({ hasPlayer }: { hasPlayer: boolean }): ReactNode {
  const words = useDocument(({ project }) => project.play?.words);
  const hasFailure = useDocument(({ project }) => hasFailingCard(project));
  function write(key: string, text: string): void {
    const next = Object.entries({ ...words, [key]: text }).filter(([, each]) => each !== "");
    set({ words: next.length > 0 ? Object.fromEntries(next) : undefined });
  }
  return (
    <Section title="Buttons and messages">
      <p className="muted small-print">The web page, ink and Twee use these words. Type over any to change it.</p>
      {stockKeysFor(hasPlayer, hasFailure).map((key) => (
        <TextField
          key={key}
          className=""
          label={`In place of “${STOCK_WORDS[key]}”`}
          title={`${STOCK_WORDS[key]}\n${STOCK_CONTEXTS[key]}`}
          placeholder={STOCK_WORDS[key]}
          dir="auto"
          value={lookup(words, key)}
          onChange={(next) => write(key, next)}
        />
      ))}
    </Section>
  );
}

export function SettingsPage(): ReactNode {
  const { entities, player, interactions, source } = useWorld();
  const own = useDocument(({ project }) => project.play);
  const { patience, repeats, refusal } = { ...USUAL_PLAY, ...own };
  const characters = entities
    .filter(({ character }) => character)
    .map(({ id, label }) => [id, capitalise(label)] as const);
  return (
    <>
      <div className="bar page-bar">
        <Gamepad2 size={16} aria-hidden />
        <h2 className="grow clip">The game</h2>
      </div>
      <div className="scroll page">
        <div className="section">
          <Line label="Player">
            <Select
              label="The player"
              className="grow"
              value={player === undefined ? undefined : entities[player].id}
              options={[[undefined, "Nobody"], ...characters]}
              onChange={setPlayer}
            />
          </Line>
        </div>
        <Section title="A player who does nothing">
          <Line label="Wait">
            <NumberField
              label="Seconds to wait"
              value={patience}
              least={1}
              most={86_400}
              unit="s"
              onChange={(next) => set({ patience: next })}
            />
            <small className="muted grow">
              For a deed. Then the story goes on without them. A choice has its own time.
            </small>
          </Line>
        </Section>
        <Section title="A player who keeps sabotaging">
          <Line label="Repair">
            <NumberField
              label="Repairs for one interaction"
              value={repeats}
              least={0}
              most={1000}
              isWhole
              unit="×"
              onChange={(next) => set({ repeats: next })}
            />
            <small className="muted grow">After that, the interaction fails.</small>
          </Line>
          <Line label="Line">
            <TextField label="What is said when it fails" value={refusal} onChange={(next) => set({ refusal: next })} />
          </Line>
        </Section>
        <Section title="What the player can do">
          <div className="links">
            {[...interactions.keys()].map((id) => (
              <RowLink key={id} row={interactionRef(source, id)} note="" />
            ))}
          </div>
          <p className="muted small-print">
            To add one, open an event or an affordance in Events and tick “The player can do this”.
          </p>
        </Section>
        <StockWords hasPlayer={player !== undefined} />
      </div>
    </>
  );
}

export function EndingPage({ id }: { id: Id }): ReactNode {
  const row = { table: "endings", id } as const;
  return (
    <>
      <div className="bar page-bar">
        <RowIcon row={row} />
        <h2 className="grow clip">Ending</h2>
        <IconButton label="Delete the ending" onClick={() => askToDelete([row])}>
          <Trash size={15} aria-hidden />
        </IconButton>
      </div>
      <div className="scroll page">
        <div className="section">
          <EndingFields id={id} />
        </div>
      </div>
      <PageProblems row={row} />
    </>
  );
}
