import { proxy } from "comlink";
import { CircleCheck, CircleX, Download } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { playedArcs, storiesOf } from "../../engine/model/arcs";
import { type Id, idFromLabel, lookup, rows } from "../../engine/model/ids";
import { EXPORT_FORMATS, type ExportFormat } from "../../exports/formats";
import type { Exported } from "../../workers/exporter.worker";
import { currentProject } from "../document/derived";
import { Line, Select } from "../forms/fields";
import { currentStory } from "../jobs/story";
import { WorkerStopped } from "../jobs/worker-link";
import { fetchOwn } from "../storage/files";
import { download } from "../storage/pickers";
import { Modal } from "../ui/modal";
import { openDialog, useView } from "../view/view";
import { exporter } from "./exporter";

const ABOUT: Record<ExportFormat, [name: string, ending: string, purpose: string]> = {
  fountain: ["Screenplay", "fountain", "Fountain, for writers and actors"],
  ink: ["ink", "ink", "Choices, conditions and endings, for Inky and game engines"],
  twee: ["Twine", "twee", "The same as Twee 3, in the SugarCube format"],
  csv: ["Lines", "csv", "A sheet for translation and voice, which can be imported again"],
  html: ["Web page", "html", "One file that plays in 3D, offline"],
  gltf: ["Scene and animation", "glb", "glTF, for Blender and game engines"],
};

/** The arc on the board, unless it is only a part of the game. */
function likelyArc(): Id | undefined {
  const { id, arc } = currentStory();
  const played = playedArcs(currentProject());
  return arc.template || id === "" || played.some(([each]) => each === id) ? undefined : id;
}

export function ExportDialog(): ReactNode {
  const [project] = useState(currentProject);
  const [format, setFormat] = useState<ExportFormat>("fountain");
  const [wanted, setArc] = useState(likelyArc);
  const [language, setLanguage] = useState(
    () => lookup(project.languages, useView.getState().language ?? "") && useView.getState().language,
  );
  const [progress, setProgress] = useState<{ phase: string; share?: number }>();
  const [outcome, setOutcome] = useState<
    { name: string; notes: string[] } | { error: string; isUnfinished?: boolean }
  >();
  useEffect(() => () => exporter.stop(), []);
  const arcs = storiesOf(project).map(([id, { label }]) => [id, label] as const);
  const arc =
    format === "csv"
      ? undefined
      : format === "gltf"
        ? (wanted ?? arcs.find(([id]) => id === currentStory().id)?.[0])
        : wanted;
  const languages = rows(project.languages ?? {}).map(([id, { label }]) => [id, label] as const);

  async function run(takesUnfinished = false): Promise<void> {
    const name = `${[idFromLabel(project.name, "story"), arc, language].filter(Boolean).join("-")}.${ABOUT[format][1]}`;
    setOutcome(undefined);
    setProgress({ phase: "Starting" });
    try {
      const player = format === "html" ? await (await fetchOwn("player.js")).text() : "";
      const report = (phase: string, share?: number): void => setProgress((known) => known && { phase, share });
      const made = await exporter.call<Exported>((remote) =>
        remote.export(exporter.updateFor(), { format, arc, language, takesUnfinished }, player, proxy(report)),
      );
      if ("file" in made) download(name, made.file);
      setOutcome("file" in made ? { name, notes: made.notes } : made);
    } catch (error) {
      if (!(error instanceof WorkerStopped)) setOutcome({ error: String(error) });
    }
    setProgress(undefined);
  }

  return (
    <Modal title="Export" className="wide" onClose={() => openDialog(undefined)}>
      <fieldset className="section" disabled={progress !== undefined} onChange={() => setOutcome(undefined)}>
        <div className="formats" role="radiogroup" aria-label="Format">
          {EXPORT_FORMATS.map((each) => (
            <label key={each} className="check">
              <input type="radio" name="format" checked={each === format} onChange={() => setFormat(each)} />
              <span>
                <strong>{ABOUT[each][0]}</strong> <small className="muted">{ABOUT[each][2]}</small>
              </span>
            </label>
          ))}
        </div>
        {format !== "csv" && (
          <Line label="Of">
            <Select
              label="What to export"
              value={arc}
              options={
                format === "gltf"
                  ? arcs
                  : [[undefined, format === "fountain" ? "Every arc" : "The whole game"], ...arcs]
              }
              onChange={setArc}
            />
          </Line>
        )}
        {languages.length > 0 && (
          <Line label="Language">
            <Select
              label="Language"
              value={language}
              options={[[undefined, "As written"], ...languages]}
              onChange={setLanguage}
            />
          </Line>
        )}
      </fieldset>
      <div className="section" role="status">
        {outcome && "error" in outcome && (
          <p className="note error">
            <CircleX size={14} aria-hidden /> Nothing was exported. {outcome.error}
          </p>
        )}
        {outcome && "notes" in outcome && (
          <>
            <p className="note good">
              <CircleCheck size={14} aria-hidden />{" "}
              <span>
                <strong>{outcome.name}</strong> is in your downloads. What it could not carry:
              </span>
            </p>
            <ul className="remarks">
              {outcome.notes.map((note) => (
                <li key={note}>{note}</li>
              ))}
            </ul>
          </>
        )}
      </div>
      <div className="actions row">
        {outcome && "error" in outcome && outcome.isUnfinished && (
          <button className="button outlined" onClick={() => void run(true)}>
            Export it with its gaps
          </button>
        )}
        {progress ? (
          <>
            <span className="muted">{progress.phase}</span>
            <progress className="grow" aria-label={progress.phase} value={progress.share} />
            <button className="button outlined" onClick={() => exporter.stop()}>
              Cancel
            </button>
          </>
        ) : (
          <button className="button primary" onClick={() => void run()}>
            <Download size={16} aria-hidden /> Export
          </button>
        )}
      </div>
    </Modal>
  );
}
