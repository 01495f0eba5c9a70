import { Command as List } from "cmdk";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import { isBlank } from "../../engine/model/ids";
import { keyOf, labelOf, NOUNS, refsIn, TABLES } from "../../engine/model/tables";
import { type Command, isAvailable, isHere, runCommand } from "../commands/command";
import { commandFor, commands, watchAvailability } from "../commands/commands";
import { openRows } from "../commands/navigation";
import { currentProject } from "../document/derived";
import { useDocument } from "../document/document";
import { transact } from "../document/edits";
import { RowName } from "../forms/row-link";
import { currentStory } from "../jobs/story";
import { CommandLine } from "../ui/command-button";
import { Modal } from "../ui/modal";
import { matches } from "../ui/search-field";
import { openDialog, showScreen, useView } from "../view/view";
import { Conflicts } from "./conflicts";
import { Versions } from "./versions";

const close = (): void => openDialog(undefined);

const MOST_FOUND = 20;

/** The things in the project that have this in their names. */
function Found({ query }: { query: string }): ReactNode {
  const project = currentProject();
  const refs =
    query.trim().length < 2
      ? []
      : refsIn(
          project,
          TABLES.filter((table) => table !== "assets" && table !== "passages" && table !== "causes"),
        );
  return refs
    .filter((ref) => matches(labelOf(project, ref), query))
    .slice(0, MOST_FOUND)
    .map((ref) => (
      <List.Item
        key={keyOf(ref)}
        className="menu-item"
        value={`${labelOf(project, ref)} ${keyOf(ref)}`}
        onSelect={() => [close(), openRows([ref])]}
      >
        <RowName row={ref} />
        <small className="muted">{NOUNS[ref.table]}</small>
      </List.Item>
    ));
}

/** Choosing a command of another screen goes there. */
const homeOf = (command: Command): string =>
  isHere(command) || !command.screens ? "" : `in ${commandFor(command.screens[0]).label}`;

function CommandPalette(): ReactNode {
  const [query, setQuery] = useState("");
  function run(command: Command): void {
    close();
    const [home] = isHere(command) ? [] : (command.screens ?? []);
    if (home) showScreen(home);
    runCommand(command);
  }
  const all = Object.values<Command>(commands).filter((command) => command !== commands.palette);
  // A review or a run may end while the palette is open.
  useSyncExternalStore(watchAvailability, () => all.map(isAvailable).join());
  const listed = [
    ...all.filter(isAvailable),
    ...all.filter((command) => !isHere(command)),
    ...all.filter((command) => isHere(command) && !isAvailable(command)),
  ];
  return (
    <Modal title="Commands" className="command-palette" onClose={close}>
      <List label="Commands" filter={(label, query) => Number(matches(label, query))}>
        <List.Input placeholder="Type a command, or the name of anything" value={query} onValueChange={setQuery} />
        <List.List>
          <List.Empty>Nothing has that name.</List.Empty>
          {listed.map((command) => (
            <List.Item
              key={`${command.label} ${command.screens}`}
              className="menu-item"
              value={`${command.label} ${homeOf(command)}`}
              disabled={isHere(command) && !isAvailable(command)}
              onSelect={() => run(command)}
            >
              <CommandLine command={command} note={homeOf(command)} />
            </List.Item>
          ))}
          <Found query={query} />
        </List.List>
      </List>
    </Modal>
  );
}

function Rename({
  title,
  name,
  onRename,
}: {
  title: string;
  name: string;
  onRename: (name: string) => void;
}): ReactNode {
  const [text, setText] = useState(name);
  return (
    <Modal title={title} onClose={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onRename(text.trim());
          close();
        }}
      >
        <input className="field" aria-label="Name" value={text} onChange={(event) => setText(event.target.value)} />
        <div className="actions">
          <button type="button" className="button outlined" onClick={close}>
            Cancel
          </button>
          <button className="button primary" disabled={isBlank(text)}>
            Rename
          </button>
        </div>
      </form>
    </Modal>
  );
}

export function Dialogs(): ReactNode {
  const dialog = useView((view) => view.dialog);
  if (dialog === "commands") return <CommandPalette />;
  if (dialog === "versions") return <Versions />;
  if (dialog === "conflicts") return <Conflicts />;
  if (dialog === "rename-arc") {
    const { id, arc } = currentStory();
    const rename = (label: string): unknown => transact("Rename arc", (project) => (project.arcs[id].label = label));
    return <Rename title="Rename the arc" name={arc.label} onRename={rename} />;
  }
  const rename = (name: string): unknown => transact("Rename project", (project) => (project.name = name));
  return (
    dialog === "rename-project" && (
      <Rename title="Rename the project" name={useDocument.getState().project.name} onRename={rename} />
    )
  );
}
