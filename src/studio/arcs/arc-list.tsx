import { useVirtualizer } from "@tanstack/react-virtual";
import { Ellipsis, FolderInput } from "lucide-react";
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import type { Folder } from "../../engine/editing/arc-folders";
import type { Command } from "../commands/command";
import { commands } from "../commands/commands";
import { canMoveArc, fileArc, listedFolders, setFolderOpen } from "../commands/folder-commands";
import { useDocument } from "../document/document";
import { currentStory, useOfStory } from "../jobs/story";
import { CommandButton, CommandMenu } from "../ui/command-button";
import { matches, SearchField } from "../ui/search-field";
import { showArc, useView } from "../view/view";
import { ArcRow, FolderRow } from "./arc-rows";
import "./arcs.css";
import { type ListLine, useArcDrops } from "./use-arc-drops";

const HEIGHT = 26;

/** A search looks inside closed folders, and finds all that is in a folder of that name. */
function linesOf(folders: Folder[], closed: string[], query: string): ListLine[] {
  return folders.flatMap((folder): ListLine[] => {
    const found = folder.arcs.filter(({ label }) => query === "" || matches(`${label} ${folder.name ?? ""}`, query));
    const arcs = found.map((arc) => ({ key: `arc ${arc.id}`, folder, arc }));
    if (folder.name === undefined || found.length === 0) return arcs;
    return [{ key: folder.key, folder }, ...(query === "" && closed.includes(folder.key) ? [] : arcs)];
  });
}

function ArcMenu({ folders, own }: { folders: Folder[]; own: Folder | undefined }): ReactNode {
  const moves = folders
    .filter((folder) => folder !== own && folder.name !== undefined && !folder.isAutomatic)
    .map(({ name }): Command => ({
      label: `Move to “${name}”`,
      icon: FolderInput,
      isAvailable: canMoveArc,
      run: () => fileArc(currentStory().id, name),
    }));
  return (
    <CommandMenu
      groups={[
        [commands.renameArc, commands.arcSettings, commands.duplicateArc],
        [commands.deleteArc],
        [commands.arcUp, commands.arcDown],
        [commands.newFolder, commands.unfileArc, ...moves],
      ]}
    >
      <button className="button icon" aria-label="Arc menu">
        <Ellipsis size={16} aria-hidden />
      </button>
    </CommandMenu>
  );
}

/** Only the lines in view are in the page, with the open arc's and any that has the focus or is being named. */
export function ArcList(): ReactNode {
  const folders = useDocument(({ project }) => listedFolders(project));
  const shown = useOfStory(({ id }) => id);
  const closed = useView((view) => view.closedFolders);
  const namingFolder = useView((view) => view.namingFolder);
  const naming = useView((view) => view.naming) ?? namingFolder;
  const [query, setQuery] = useState("");
  const [focused, setFocused] = useState<string>();
  // What is being named has to be in the list.
  const [lastNaming, setLastNaming] = useState(naming);
  if (naming !== lastNaming) {
    setLastNaming(naming);
    if (naming !== undefined) setQuery("");
  }
  const lines = useMemo(() => linesOf(folders, closed, query), [folders, closed, query]);
  const indexOf = (key: string | undefined): number => lines.findIndex((line) => line.key === key);
  const shownAt = indexOf(`arc ${shown}`);
  const tabStop = [indexOf(focused), shownAt].find((index) => index >= 0) ?? 0;
  const kept = [tabStop, shownAt, indexOf(namingFolder)].filter((index) => index >= 0 && index < lines.length);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => HEIGHT,
    overscan: 12,
    useFlushSync: false,
  });
  const indices = [...new Set([...list.getVirtualItems().map(({ index }) => index), ...kept])].sort((a, b) => a - b);
  const [zone, target] = useArcDrops(lines);

  const own = folders.find(({ arcs }) => arcs.some(({ id }) => id === shown));
  const ownKey = own?.key;
  const place = own?.arcs.findIndex(({ id }) => id === shown);
  useLayoutEffect(() => void (ownKey !== undefined && setFolderOpen(ownKey, true)), [shown, ownKey]);
  const reveal = useEffectEvent(() => shownAt >= 0 && list.scrollToIndex(shownAt));
  useEffect(() => {
    // After the frame, by when its folder has opened.
    const timer = setTimeout(reveal, 40);
    return () => clearTimeout(timer);
  }, [shown, ownKey, place]);

  function step({ key, altKey, target: from, nativeEvent }: KeyboardEvent): void {
    if ((key !== "ArrowDown" && key !== "ArrowUp") || altKey) return;
    if (!(from instanceof Element) || !from.matches(".arc-list .library-item")) return;
    nativeEvent.preventDefault();
    const next = tabStop + (key === "ArrowDown" ? 1 : -1);
    scroller.current?.querySelector<HTMLElement>(`[data-index="${next}"] button`)?.focus();
  }

  function openFirst(): void {
    const first = lines.find(({ arc }) => arc)?.arc;
    if (first) showArc(first.id);
  }

  return (
    <section className="pane" aria-label="Arcs" ref={zone}>
      <div className="bar">
        <SearchField label="Arcs" value={query} onChange={setQuery} onEnter={openFirst} />
        <CommandButton command={commands.newArc} />
        <ArcMenu folders={folders} own={own} />
      </div>
      <div className="scroll library arc-list" ref={scroller} onKeyDown={step}>
        <div style={{ height: lines.length * HEIGHT }}>
          {indices.map((index) => {
            const { key, folder, arc } = lines[index];
            const tabIndex = index === tabStop ? 0 : -1;
            return (
              <div
                key={key}
                data-index={index}
                data-drop={target?.line?.key === key ? target.side : undefined}
                style={{ top: index * HEIGHT, height: HEIGHT }}
                onFocus={() => setFocused(key)}
              >
                {arc ? (
                  <ArcRow {...arc} folder={folder} isShown={arc.id === shown} tabIndex={tabIndex} />
                ) : (
                  <FolderRow folder={folder} isOpen={query !== "" || !closed.includes(key)} tabIndex={tabIndex} />
                )}
              </div>
            );
          })}
        </div>
        {lines.length === 0 && (
          <p className="muted">{query ? `No arc matches “${query}”.` : "There are no arcs yet."}</p>
        )}
      </div>
    </section>
  );
}
