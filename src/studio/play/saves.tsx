import { Download, FolderOpen, History, Save, Trash } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { idFromLabel, lookup } from "../../engine/model/ids";
import type { SavedGame } from "../../engine/play/saved-game";
import { removeGame, storedGames, storeGame } from "../../workers/database/games";
import type { StoredGame } from "../../workers/database/open";
import { currentProject } from "../document/derived";
import { useDocument } from "../document/document";
import { IconButton } from "../forms/fields";
import { oneAtATime } from "../jobs/one-at-a-time";
import { pause, simulator, usePlayback } from "../run/playback";
import { clock } from "../stage/clock";
import { files, whileReading } from "../storage/files";
import { askForFiles, download } from "../storage/pickers";
import { ConfirmErasure } from "../ui/confirm-erasure";
import { Modal } from "../ui/modal";
import { reportFailure, toast } from "../view/notices";
import { startGame, useGame } from "./game";

const FILE_TYPE = { type: "application/json" };

const downloadGame = (text: string): void =>
  download(`${idFromLabel(currentProject().name, "game")}.save.json`, new Blob([text], FILE_TYPE));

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
  const text = await simulator.call((remote) => remote.saveGame());
  if (text === undefined) return;
  try {
    await storeGame({ project, savedAt: Date.now(), label, text });
    toast(`The game is saved at ${label}.`);
  } catch {
    downloadGame(text);
    toast("The browser's storage is full or denied, so the game was saved as a file.");
  }
});

async function openGame(file: File, isReplay: boolean): Promise<void> {
  const saved = await whileReading([file], async () => {
    const reading = await files.call<SavedGame | { error: string }>((remote) => remote.readGame(file));
    if ("error" in reading) throw new Error(reading.error);
    return reading;
  });
  if (saved)
    await startGame(
      isReplay ? { type: "replay", inputs: saved.inputs ?? [], seed: saved.seed } : { type: "saved", saved },
    );
}

function SavedGames({ onClose }: { onClose: () => void }): ReactNode {
  const key = useDocument((document) => document.key ?? "");
  const [games, setGames] = useState<StoredGame[]>();
  const [doomed, setDoomed] = useState<StoredGame>();
  useEffect(() => void storedGames(key).then(setGames, () => setGames([])), [key]);
  function open(file: File, isReplay: boolean): void {
    onClose();
    void openGame(file, isReplay);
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
            <button className="button outlined" onClick={() => open(new File([game.text], game.label), false)}>
              Load
            </button>
            <button className="button outlined" onClick={() => open(new File([game.text], game.label), true)}>
              <History size={14} aria-hidden /> Replay
            </button>
            <IconButton label="Download" onClick={() => downloadGame(game.text)}>
              <Download size={14} aria-hidden />
            </IconButton>
            <IconButton label="Delete" onClick={() => setDoomed(game)}>
              <Trash size={14} aria-hidden />
            </IconButton>
          </li>
        ))}
      </ul>
      <div className="actions">
        <button className="button outlined" onClick={() => askForFiles(".json", ([file]) => open(file, true), false)}>
          Replay a file…
        </button>
        <button className="button outlined" onClick={() => askForFiles(".json", ([file]) => open(file, false), false)}>
          Load a file…
        </button>
      </div>
      {doomed && (
        <ConfirmErasure name={doomed.label} onErase={() => remove(doomed)} onClose={() => setDoomed(undefined)}>
          This saved game will be removed from the browser. Undo cannot bring it back.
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
      <button className="button" onClick={() => [pause(), setOpen(true)]}>
        <FolderOpen size={15} aria-hidden /> Saved games…
      </button>
      {isOpen && <SavedGames onClose={() => setOpen(false)} />}
    </>
  );
}
