import { Download, FileClock, FolderOpen, History, Save, Trash } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { idFromLabel, lookup } from "../../engine/model/ids";
import type { SavedGame } from "../../engine/play/saved-game";
import type { Replay } from "../../engine/play/saved-replay";
import { removeGame, storedGames, storeGame } from "../../workers/database/games";
import type { StoredGame } from "../../workers/database/open";
import { currentProject } from "../document/derived";
import { useDocument } from "../document/document";
import { IconButton } from "../forms/fields";
import { oneAtATime } from "../jobs/one-at-a-time";
import { pause, simulator, usePlayback } from "../run/playback";
import { startRun } from "../run/run";
import { clock } from "../stage/clock";
import { files, whileReading } from "../storage/files";
import { askForFiles, download } from "../storage/pickers";
import { ConfirmErasure } from "../ui/confirm-erasure";
import { Modal } from "../ui/modal";
import { reportFailure, toast } from "../view/notices";
import { useGame } from "./game";

const FILE_TYPE = { type: "application/json" };

const downloadGame = (text: string, sort: "save" | "replay" = "save"): void =>
  download(`${idFromLabel(currentProject().name, "game")}.${sort}.json`, new Blob([text], FILE_TYPE));

function whereabouts(): string {
  const { arcs, endings } = currentProject();
  const { report } = useGame.getState();
  const [first] = report?.arcs ?? [];
  const place =
    report?.standing.type === "ended"
      ? lookup(endings, report.standing.ending)?.label
      : first && `${lookup(arcs, first.arc)?.label}${first.repair === undefined ? "" : ", in a repair"}`;
  return `${clock(usePlayback.getState().seconds)} · ${place ?? "Between arcs"}`;
}

const saveGame = oneAtATime(async () => {
  const { key: project = "" } = useDocument.getState();
  const label = whereabouts();
  const saved = await simulator.call((remote) => remote.saveGame());
  if (!saved) return;
  try {
    await storeGame({ project, savedAt: Date.now(), label, ...saved });
    toast(`The game is saved at ${label}.`);
  } catch {
    downloadGame(saved.text);
    toast("The browser's storage is full or denied, so the game was saved as a file.");
  }
});

async function orThrow<T extends object>(asked: Promise<T | { error: string }>): Promise<T> {
  const reading = await asked;
  if ("error" in reading) throw new Error(reading.error);
  return reading;
}

const readReplay = (file: File): Promise<Replay> =>
  orThrow(files.call<Replay | { error: string }>((remote) => remote.readReplay(file)));

/** A game opens without what led to it, if that cannot be read. */
async function loadGame(file: File, replayFile?: File): Promise<void> {
  const saved = await whileReading([file], () =>
    orThrow(files.call<SavedGame | { error: string }>((remote) => remote.readGame(file))),
  );
  const replay = replayFile && (await readReplay(replayFile).catch(() => undefined));
  if (saved) await startRun({ type: "saved", saved, replay });
}

async function replayGame(file: File): Promise<void> {
  const replay = await whileReading([file], () => readReplay(file));
  if (replay) await startRun({ type: "replay", replay });
}

const replayFileOf = ({ replay, text, label }: StoredGame): File => new File([replay ?? text], label);

function SavedGames({ onClose }: { onClose: () => void }): ReactNode {
  const key = useDocument((document) => document.key ?? "");
  const [games, setGames] = useState<StoredGame[]>();
  const [doomed, setDoomed] = useState<StoredGame>();
  useEffect(() => void storedGames(key).then(setGames, () => setGames([])), [key]);
  function open(opening: Promise<void>): void {
    onClose();
    void opening;
  }
  function remove(game: StoredGame): void {
    removeGame(game).then(
      () => setGames((known) => known?.filter((each) => each !== game)),
      (error: unknown) => reportFailure("The saved game could not be deleted", error),
    );
  }
  return (
    <Modal title="Saved games" className="wide" onClose={onClose}>
      {games?.length === 0 && <p className="muted">No game of this project has been saved in this browser yet.</p>}
      <ul className="saves">
        {games?.map((game) => (
          <li key={game.savedAt} className="row">
            <strong className="grow clip">{game.label}</strong>
            <time className="muted">{new Date(game.savedAt).toLocaleString()}</time>
            <button
              className="button outlined"
              onClick={() => open(loadGame(new File([game.text], game.label), replayFileOf(game)))}
            >
              Load
            </button>
            <button className="button outlined" onClick={() => open(replayGame(replayFileOf(game)))}>
              <History size={14} aria-hidden /> Replay
            </button>
            <IconButton label="Download" onClick={() => downloadGame(game.text)}>
              <Download size={14} aria-hidden />
            </IconButton>
            <IconButton label="Download the replay" onClick={() => downloadGame(game.replay ?? game.text, "replay")}>
              <FileClock size={14} aria-hidden />
            </IconButton>
            <IconButton label="Delete" onClick={() => setDoomed(game)}>
              <Trash size={14} aria-hidden />
            </IconButton>
          </li>
        ))}
      </ul>
      <div className="actions">
        <button
          className="button outlined"
          onClick={() => askForFiles(".json", ([file]) => open(replayGame(file)), false)}
        >
          Replay a file…
        </button>
        <button
          className="button outlined"
          onClick={() => askForFiles(".json", ([file]) => open(loadGame(file)), false)}
        >
          Load a file…
        </button>
      </div>
      {doomed && (
        <ConfirmErasure name={doomed.label} onErase={() => remove(doomed)} onClose={() => setDoomed(undefined)}>
          This saved game and its replay will be removed from the browser. Undo cannot bring them back.
        </ConfirmErasure>
      )}
    </Modal>
  );
}

export function SaveButtons(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const save = (): void => void saveGame().catch((error: unknown) => reportFailure("The game was not saved", error));
  return (
    <>
      <button className="button" onClick={save}>
        <Save size={15} aria-hidden /> Save the game
      </button>
      <button className="button" onClick={() => [usePlayback.getState().phase === "playing" && pause(), setOpen(true)]}>
        <FolderOpen size={15} aria-hidden /> Saved games…
      </button>
      {isOpen && <SavedGames onClose={() => setOpen(false)} />}
    </>
  );
}
