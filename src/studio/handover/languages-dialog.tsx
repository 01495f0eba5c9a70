import { CircleCheck, CircleX, FileDown, FileUp, Trash } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { type Id, idFromLabel, isBlank, rows } from "../../engine/model/ids";
import type { Language } from "../../engine/model/writing";
import { standingIn, type Translatable, translatable } from "../../engine/writing/translation";
import type { Exported, Translated } from "../../workers/exporter.worker";
import { openPlace } from "../commands/navigation";
import { currentProject, useProject } from "../document/derived";
import { revise } from "../document/edits";
import { IconButton, Line, TextField } from "../forms/fields";
import { WorkerStopped } from "../jobs/worker-link";
import { askForFiles, download } from "../storage/pickers";
import { counted } from "../ui/counted";
import { Modal } from "../ui/modal";
import { reportFailure } from "../view/notices";
import { openDialog } from "../view/view";
import { exporter } from "./exporter";

const MOST_LISTED = 50;
const close = (): void => openDialog(undefined);
const failing = (error: unknown): unknown =>
  error instanceof WorkerStopped || reportFailure("That did not work, and your project is unchanged", error);

async function exportSheet(language?: Id): Promise<void> {
  const project = currentProject();
  const made = await exporter.call<Exported>((remote) =>
    remote.export(exporter.updateFor(), { format: "csv", language }),
  );
  if ("file" in made) download(`${idFromLabel(project.name, "story")}-${language ?? "lines"}.csv`, made.file);
}

function remove(id: Id): void {
  revise("Remove language", ({ languages: { [id]: _, ...others } = {}, ...project }) => ({
    ...project,
    languages: Object.keys(others).length > 0 ? others : undefined,
  }));
}

function LanguageRow({ id, language, texts }: { id: Id; language: Language; texts: Translatable[] }): ReactNode {
  const [stale, missing] = ["stale", "missing"].map((each) =>
    texts.filter((text) => standingIn(language, text) === each),
  );
  return (
    <div className="section boxed" role="group" aria-label={language.label}>
      <div className="row">
        <strong className="clip">{language.label}</strong>
        <span className="grow muted">
          {texts.length - stale.length - missing.length} translated, {stale.length} stale, {missing.length} to do
        </span>
        <button className="button" onClick={() => void exportSheet(id).catch(failing)}>
          <FileDown size={15} aria-hidden /> Export its sheet
        </button>
        <IconButton label={`Remove ${language.label}`} onClick={() => remove(id)}>
          <Trash size={14} aria-hidden />
        </IconButton>
      </div>
      {stale.slice(0, MOST_LISTED).map(({ id: key, text, place, context }) => (
        <button key={key} className="hit" onClick={() => [close(), openPlace(place)]}>
          <small className="muted">Stale: {context}</small>
          <del>{language.texts[key].source}</del> {text}
        </button>
      ))}
      {stale.length > MOST_LISTED && <p className="muted">Its sheet marks the other {stale.length - MOST_LISTED}.</p>}
    </div>
  );
}

export function LanguagesDialog(): ReactNode {
  const project = useProject();
  const texts = useMemo(() => translatable(project), [project]);
  const [read, setRead] = useState<{ file: File; answer?: Translated }>();
  const [name, setName] = useState("");
  useEffect(() => () => exporter.stop(), []);
  async function take(file: File, language?: string): Promise<void> {
    setRead({ file });
    const answer = await exporter.call<Translated>((remote) => remote.translate(exporter.updateFor(), file, language));
    if ("translations" in answer)
      revise("Import translations", (before) => ({
        ...before,
        languages: { ...before.languages, [answer.language]: answer.translations },
      }));
    setRead({ file, answer });
  }
  const { file, answer } = read ?? {};
  return (
    <Modal title="Translations" className="wide" onClose={close}>
      <p className="muted">
        A player can meet {counted(texts.length, "text")}. Export them, have the column “translation” filled in, and
        import the sheet. The preview, the game and the exports can then be in that language.
      </p>
      <Line label="Written in">
        <TextField
          label="Written in"
          placeholder="The story's own language, such as Turkish or tr"
          value={project.writtenIn}
          onChange={(name) =>
            revise("Set the language", (before) => ({ ...before, writtenIn: name.trim() || undefined }))
          }
        />
      </Line>
      {rows(project.languages ?? {}).map(([id, language]) => (
        <LanguageRow key={id} id={id} language={language} texts={texts} />
      ))}
      <div className="section" role="status">
        {file && !answer && <p className="muted">Reading “{file.name}”…</p>}
        {answer && "error" in answer && (
          <p className="note error">
            <CircleX size={14} aria-hidden /> “{file?.name}” could not be imported. {answer.error}
          </p>
        )}
        {answer && "notes" in answer && (
          <>
            <p className="note good">
              <CircleCheck size={14} aria-hidden /> Imported {counted(answer.count, "text")} in{" "}
              {answer.translations.label}.
            </p>
            <ul className="remarks">
              {answer.notes.map((note, i) => (
                <li key={i}>{note}</li>
              ))}
            </ul>
          </>
        )}
      </div>
      {file && answer && "lacks" in answer ? (
        <form onSubmit={(sent) => [sent.preventDefault(), take(file, name).catch(failing)]}>
          <label className="row">
            What language is “{file.name}” in?
            <input className="field grow" autoFocus value={name} onChange={({ target }) => setName(target.value)} />
            <button className="button primary" disabled={isBlank(name)}>
              Import
            </button>
          </label>
        </form>
      ) : (
        <div className="actions">
          <button className="button outlined" onClick={() => void exportSheet().catch(failing)}>
            <FileDown size={15} aria-hidden /> Export a blank sheet
          </button>
          <button
            className="button primary"
            onClick={() => askForFiles(".csv,.tsv,.txt", ([chosen]) => take(chosen).catch(failing), false)}
          >
            <FileUp size={15} aria-hidden /> Import a sheet…
          </button>
        </div>
      )}
    </Modal>
  );
}
