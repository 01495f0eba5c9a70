import { Dices, Eraser, FileDown, FileUp, Lock, RefreshCw, Sprout } from "lucide-react";
import { GENERATION_PARTS } from "../../engine/logic/world";
import { isEqual } from "../../engine/model/equal";
import { biomesOf } from "../../engine/model/generation";
import { type Id, idFromLabel } from "../../engine/model/ids";
import { writeTracery } from "../../formats/tracery";
import { currentProject } from "../document/derived";
import { generate, generator, tilesOf } from "../jobs/generation";
import { askForFiles, download } from "../storage/pickers";
import { counted } from "../ui/counted";
import { reportFailure, toast } from "../view/notices";
import { useView } from "../view/view";
import { onlyIn } from "./command";
import { editRow, pickedThatExist } from "./row-edits";

const GROWTH = 10;
const SEEDS = 100_000;

const hasBiomes = (): boolean => biomesOf(currentProject()).length > 0;
const hasMap = (): boolean => tilesOf(currentProject()).size > 0;
/** Elsewhere a letter is more likely a slip than a wish to change a map that is out of sight. */
const showsMap = (): boolean => ["map", "scene"].includes(useView.getState().generateView);
const fileName = (ending: string): string => `${idFromLabel(currentProject().name, "project")}.${ending}`;

const pickedTile = (): Id | undefined =>
  pickedThatExist().find(({ table, id }) => table === "areas" && currentProject().areas[id].tile)?.id;

const isLocked = (): boolean => currentProject().areas[pickedTile() ?? ""]?.tile?.locked ?? false;

function toggleLock(): void {
  editRow({ table: "areas", id: pickedTile() ?? "" }, isLocked() ? "Unlock" : "Lock", ({ tile }) => {
    if (tile?.locked) delete tile.locked;
    else if (tile) tile.locked = true;
  });
}

async function reroll(): Promise<void> {
  const area = pickedTile() ?? "";
  const making = (): unknown =>
    Object.values(currentProject().causes).find(({ gives }) => gives[0]?.startsWith(`${area} is `));
  const before = making();
  if ((await generate({ type: "reroll", area })) && before && before === making())
    toast("Some of it stays, because something that is locked or was edited by hand rests on it.");
}

async function importGrammar([file]: File[]): Promise<void> {
  const { grammar: before = {} } = currentProject();
  if (!(await generate({ type: "tracery", file }))) return;
  const { grammar = {} } = currentProject();
  const changed = Object.keys(grammar).filter((each) => !isEqual(grammar[each], before[each]));
  const replaced = changed.filter((symbol) => Object.hasOwn(before, symbol)).length;
  useView.setState({ generateView: "grammar", symbol: changed.includes("origin") ? "origin" : changed.at(0) });
  toast(`Added ${counted(changed.length - replaced, "symbol")}, and replaced ${replaced}. Undo takes that back.`);
}

async function importFacts([file]: File[]): Promise<void> {
  if (await generate({ type: "predicates", file })) useView.setState({ generateView: "map" });
}

async function exportFacts(): Promise<void> {
  try {
    const text = await generator.call((remote) => remote.predicates(generator.updateFor(GENERATION_PARTS)));
    download(fileName("facts.txt"), text);
  } catch (error) {
    reportFailure("The file could not be made", error);
  }
}

export const generateCommands = onlyIn(["generate"], {
  grow: {
    label: `Grow by ${GROWTH}`,
    icon: Sprout,
    keys: ["g"],
    hasKeysHere: showsMap,
    isAvailable: hasBiomes,
    run: () => generate({ type: "explore", more: GROWTH }),
  },
  reseed: {
    label: "Try another seed",
    icon: Dices,
    keys: ["s"],
    hasKeysHere: showsMap,
    isAvailable: hasBiomes,
    run: () => generate({ type: "regenerate", settings: { seed: Math.floor(Math.random() * SEEDS) } }),
  },
  regenerate: {
    label: "Regenerate",
    icon: RefreshCw,
    keys: ["mod+enter"],
    isAvailable: hasMap,
    run: () => generate({ type: "regenerate" }),
  },
  clearMap: { label: "Clear the map", icon: Eraser, isAvailable: hasMap, run: () => generate({ type: "clear" }) },
  reroll: {
    label: "Reroll the area",
    icon: Dices,
    keys: ["r"],
    hasKeysHere: showsMap,
    isAvailable: () => pickedTile() !== undefined && !isLocked(),
    run: reroll,
  },
  lock: {
    label: "Lock the area",
    icon: Lock,
    keys: ["l"],
    hasKeysHere: showsMap,
    isAvailable: () => pickedTile() !== undefined,
    run: toggleLock,
  },
  importGrammar: {
    label: "Import a Tracery grammar…",
    icon: FileUp,
    run: () => askForFiles(".json,.txt", importGrammar, false),
  },
  exportGrammar: {
    label: "Export the grammar",
    icon: FileDown,
    isAvailable: () => currentProject().grammar !== undefined,
    run: () => download(fileName("tracery.json"), new Blob([writeTracery(currentProject().grammar ?? {})])),
  },
  importFacts: { label: "Import facts…", icon: FileUp, run: () => askForFiles(".txt,.pl", importFacts, false) },
  exportFacts: { label: "Export the facts", icon: FileDown, run: exportFacts },
});
