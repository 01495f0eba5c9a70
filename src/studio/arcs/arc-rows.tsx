import { ChevronDown, ChevronRight, CircleX, Ellipsis, FolderMinus, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import type { Folder } from "../../engine/editing/arc-folders";
import type { Id } from "../../engine/model/ids";
import { commands } from "../commands/commands";
import { dissolveFolder, nameFolder, setFolderOpen, startNamingFolder } from "../commands/folder-commands";
import { setFields } from "../commands/row-edits";
import { TextField } from "../forms/fields";
import { useChecks } from "../jobs/checks";
import { CommandMenu } from "../ui/command-button";
import { counted } from "../ui/counted";
import { beginDrag } from "../ui/drag";
import { showArc, useView } from "../view/view";

interface ArcProps {
  id: Id;
  label: string;
  folder: Folder;
  isShown: boolean;
  tabIndex: number;
}

export function ArcRow({ id, label, folder, isShown, tabIndex }: ArcProps): ReactNode {
  const isNaming = useView(({ naming }) => naming === id);
  const hasError = useChecks(({ byRow }) => byRow.get(`arcs.${id}`)?.some(({ severity }) => severity === "error"));
  if (isNaming)
    return (
      <TextField
        isName
        caret={`arc ${id}`}
        label="The arc's name"
        className="grow name"
        value={label}
        onChange={(name) => setFields({ table: "arcs", id }, { label: name })}
        onBlur={({ target }) => target !== document.activeElement && useView.setState({ naming: undefined })}
      />
    );
  return (
    <button
      className="library-item link"
      data-filed={folder.name !== undefined}
      title={hasError ? `${label} has an error` : label}
      tabIndex={tabIndex}
      aria-current={isShown}
      onPointerDown={(press) => !folder.isAutomatic && beginDrag(press, { type: "arc", id }, label)}
      onClick={() => showArc(id)}
      onDoubleClick={commands.renameArc.run}
    >
      <span className="grow clip">{label}</span>
      {hasError && <CircleX size={13} className="mark-error" aria-hidden />}
    </button>
  );
}

export function FolderRow({
  folder,
  isOpen,
  tabIndex,
}: {
  folder: Folder;
  isOpen: boolean;
  tabIndex: number;
}): ReactNode {
  const { key, name = "", isAutomatic, arcs } = folder;
  const isNaming = useView(({ namingFolder }) => namingFolder === key);
  if (isNaming)
    return (
      <TextField
        isName
        caret={`folder ${name}`}
        label="The folder's name"
        className="grow name"
        value={name}
        onChange={(next) => nameFolder(name, next)}
        onBlur={({ target }) => target !== document.activeElement && useView.setState({ namingFolder: undefined })}
      />
    );
  const rename = { label: "Rename folder", icon: Pencil, run: () => startNamingFolder(name) };
  const dissolve = { label: "Dissolve folder", icon: FolderMinus, run: () => dissolveFolder(name) };
  return (
    <>
      <button
        className="library-item link folder"
        aria-label={`${name}: ${counted(arcs.length, "arc")}`}
        aria-expanded={isOpen}
        tabIndex={tabIndex}
        onClick={() => setFolderOpen(key, !isOpen)}
      >
        {isOpen ? <ChevronDown size={14} aria-hidden /> : <ChevronRight size={14} aria-hidden />}
        <span className="grow clip">{name}</span>
        <small className="muted">{arcs.length}</small>
      </button>
      {!isAutomatic && (
        <CommandMenu groups={[[rename, dissolve]]}>
          <button className="button icon small" aria-label={`${name}: folder menu`} tabIndex={tabIndex}>
            <Ellipsis size={14} aria-hidden />
          </button>
        </CommandMenu>
      )}
    </>
  );
}
