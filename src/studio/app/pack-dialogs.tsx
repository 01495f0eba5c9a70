import { Download, FolderOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { packOf, reusableRows } from "../../engine/editing/packs";
import { listOf } from "../../engine/logic/describe";
import { idFromLabel } from "../../engine/model/ids";
import { keyOf, labelOf, NOUNS, type Pack, type Ref, TABLES } from "../../engine/model/tables";
import { pickedThatExist } from "../commands/row-edits";
import { currentProject } from "../document/derived";
import { RowName } from "../forms/row-link";
import { files, loadStarterPack, readPack, whileReading } from "../storage/files";
import { askForFiles, download } from "../storage/pickers";
import { useOpening } from "../storage/projects";
import { counted } from "../ui/counted";
import { Modal } from "../ui/modal";
import { matches, SearchField } from "../ui/search-field";
import { reportFailure } from "../view/notices";
import { openDialog, useView } from "../view/view";
import { useStarterPacks } from "./new-world";
import { PackImport } from "./pack-import";

const close = (): void => openDialog(undefined);
const MOST_SHOWN = 300;

function offer(pack: Pack | undefined): void {
  close();
  useOpening.setState({ pack: pack && { ...pack, chosen: [] } });
}

function Packs(): ReactNode {
  const fromFile = (): void =>
    askForFiles(".json", async (chosen) => offer(await whileReading(chosen, () => readPack(chosen[0]))), false);
  return (
    <Modal title="Add a pack" onClose={close}>
      <div className="pack-list">
        {useStarterPacks().map(({ id, name, description }) => (
          <div key={id} className="row">
            <p className="grow">
              <strong>{name}</strong>
              <br />
              <span className="muted">{description}</span>
            </p>
            <button
              className="button outlined"
              aria-label={`Add ${name}`}
              onClick={() =>
                void loadStarterPack(id).then(offer, (error: unknown) =>
                  reportFailure(`“${name}” could not be loaded`, error),
                )
              }
            >
              Add…
            </button>
          </div>
        ))}
      </div>
      <div>
        <button className="button outlined" onClick={fromFile}>
          <FolderOpen size={16} aria-hidden /> From a pack or a project file…
        </button>
      </div>
    </Modal>
  );
}

function PackExport(): ReactNode {
  const [project] = useState(currentProject);
  const [all] = useState(() => reusableRows(project));
  const [chosen, setChosen] = useState(() => new Set(pickedThatExist().map(keyOf)));
  const [name, setName] = useState(`${project.name} pack`);
  const [query, setQuery] = useState("");
  const contents = packOf(
    project,
    all.filter((ref) => chosen.has(keyOf(ref))),
    name.trim(),
  );
  const tally = TABLES.flatMap((table) =>
    Object.keys(contents[table]).length > 0 ? counted(Object.keys(contents[table]).length, NOUNS[table]) : [],
  );
  const found = all.filter((ref) => matches(`${labelOf(project, ref)} ${NOUNS[ref.table]}`, query));
  const mark = (refs: Ref[], isOn: boolean): void =>
    setChosen(
      new Set(
        isOn ? [...chosen, ...refs.map(keyOf)] : [...chosen].filter((key) => !refs.some((ref) => keyOf(ref) === key)),
      ),
    );
  async function save(): Promise<void> {
    download(
      `${idFromLabel(name, "pack")}.pack.json`,
      await files.call((remote) => remote.writePack({ contents, chosen: [] })),
    );
    close();
  }
  return (
    <Modal title="Export a pack" className="wide" onClose={close}>
      <input className="field" aria-label="Name" value={name} onChange={({ target }) => setName(target.value)} />
      <div className="row">
        <SearchField label="Find" value={query} onChange={setQuery} />
        <button className="button" onClick={() => mark(found, true)}>
          Tick these
        </button>
        <button className="button" onClick={() => mark(found, false)}>
          Untick these
        </button>
      </div>
      <div className="row-grid">
        {found.slice(0, MOST_SHOWN).map((ref) => {
          const isNeeded = !chosen.has(keyOf(ref)) && Object.hasOwn(contents[ref.table], ref.id);
          return (
            <label
              key={keyOf(ref)}
              className="row"
              title={isNeeded ? "Something that is ticked depends on it" : undefined}
            >
              <input
                type="checkbox"
                checked={isNeeded || chosen.has(keyOf(ref))}
                disabled={isNeeded}
                onChange={({ target }) => mark([ref], target.checked)}
              />
              <RowName row={ref} />
              <small className="muted">{NOUNS[ref.table]}</small>
            </label>
          );
        })}
      </div>
      <p className="muted" role="status">
        {tally.length > 0
          ? `With all that they depend on: ${listOf(tally)}.`
          : "Tick what to share. Whatever it depends on comes along."}
      </p>
      <div className="actions">
        <button
          className="button primary"
          disabled={tally.length === 0}
          onClick={() => void save().catch((error: unknown) => reportFailure("The file could not be made", error))}
        >
          <Download size={16} aria-hidden /> Download
        </button>
      </div>
    </Modal>
  );
}

export function PackDialogs(): ReactNode {
  const dialog = useView((view) => view.dialog);
  const pack = useOpening((opening) => opening.pack);
  if (pack) return <PackImport pack={pack} />;
  return dialog === "packs" ? <Packs /> : dialog === "export-pack" && <PackExport />;
}
