import { openDB } from "idb";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { emptyProject } from "../src/engine/model/project";
import { readProject } from "../src/engine/model/read-project";
import { writeProject } from "../src/engine/model/write-project";
import { oneAtATime } from "../src/studio/jobs/one-at-a-time";
import { DiskFile, openTab, picker, until, useBrowser } from "./tabs";

useBrowser();

const textOf = (name) => writeProject(emptyProject(name));
const NEWER = textOf("Future").replace('"version": 2', '"version": 3');

async function tabWithFile() {
  const tab = await openTab();
  const file = (picker.file = new DiskFile("my.story.json", textOf("One")));
  await tab.chooseFile();
  await until(() => tab.unsaved.size === 0);
  return { tab, file };
}

async function twoTabs() {
  const { tab, file } = await tabWithFile();
  const other = await openTab();
  await other.openStored(tab.key());
  await other.lookAtFile();
  return { tab, other, file };
}

test("a tab knows that its project was deleted or erased elsewhere, and can save it again", async () => {
  const { tab, other } = await twoTabs();
  const key = tab.key();
  const removalIs = (removal) => until(() => tab.useSaveStatus.getState().removal === removal);
  other.closeProject();
  await other.markDeleted(key, true);
  await removalIs("deleted");
  await other.markDeleted(key, false);
  await removalIs(undefined);
  await other.markDeleted(key, true);
  await other.eraseDeleted(key);
  await removalIs("erased");
  expect(await other.storedProjects()).toEqual([]);

  tab.bringBack();
  await removalIs(undefined);
  await other.openStored(key);
  expect(other.useDocument.getState().project).toEqual(tab.useDocument.getState().project);
});

test("a project that another tab has gone on editing is not erased from a list that is out of date", async () => {
  const { tab, other } = await twoTabs();
  await other.markDeleted(tab.key(), true);
  await tab.rename("Two");
  await expect(other.eraseDeleted(tab.key())).rejects.toThrow("brought this project back");
  expect(await other.storedProjects()).toMatchObject([{ name: "Two" }]);
});

test("another tab's save is no outside change, but another program's is", async () => {
  const { tab, other, file } = await twoTabs();
  await tab.rename("Two");
  await tab.saveFile();
  await until(() => other.name() === "Two");
  expect(await other.lookAtFile()).toBeUndefined();
  expect(other.useDisk.getState().written).toBe(other.useDocument.getState().project);

  await other.rename("Three");
  await other.takeFile();
  expect(other.name()).toBe("Three");
  await other.saveFile();
  expect(file.text).toBe(textOf("Three"));

  file.put(textOf("Outside"));
  expect([await tab.lookAtFile(), await other.lookAtFile()]).toEqual([expect.any(File), expect.any(File)]);
  await tab.saveFile();
  expect(file.text).toBe(textOf("Outside"));
  await tab.takeFile();
  expect([tab.name(), await other.lookAtFile()]).toEqual(["Outside", undefined]);
});

test("a tab that has missed an edit saves the newer project, to the file that was last chosen", async () => {
  const { tab, other, file } = await twoTabs();
  document.hidden = true;
  const second = (picker.file = new DiskFile("second.story.json"));
  await tab.saveAs();
  await tab.rename("Two");
  expect(other.name()).toBe("One");
  await other.saveFile();
  expect([file.text, second.text]).toEqual([textOf("One"), textOf("Two")]);
});

const withEnding = (id) => (project) => ({ ...project, endings: { ...project.endings, [id]: { label: id } } });
const endingsOf = (tab) => Object.keys(tab.useDocument.getState().project.endings).sort();
const saved = (...tabs) => until(() => tabs.every(({ unsaved }) => unsaved.size === 0));

test("edits made in two tabs at once are merged, and each undoes only its own", async () => {
  const { tab, other } = await twoTabs();
  tab.revise("Add", withEnding("first"));
  other.revise("Add", withEnding("second"));
  await until(() => endingsOf(tab).length + endingsOf(other).length === 4);
  tab.travel("past");
  await until(() => endingsOf(other).length === 1);
  expect([endingsOf(tab), endingsOf(other), await other.storedProjects()]).toMatchObject([
    ["second"],
    ["second"],
    [{}],
  ]);
});

test(
  "undo and redo outlast a reload, also once the edits have been folded into the texts",
  { tags: ["slow"] },
  async () => {
    const { tab } = await tabWithFile();
    const beat = (id) => ({ id, cards: [] });
    const withBeats = (edit) => (project) => ({
      ...project,
      arcs: { main: { label: "Main", order: 1, beats: edit(project.arcs.main?.beats ?? []) } },
    });
    const idsIn = (each) =>
      each.useDocument
        .getState()
        .project.arcs.main?.beats.map(({ id }) => id)
        .join("");
    tab.revise(
      "Add",
      withBeats(() => [..."abcd"].map(beat)),
    );
    tab.revise(
      "Move",
      withBeats(([first, ...rest]) => rest.toSpliced(2, 0, first)),
    );
    tab.revise(
      "Delete",
      withBeats((beats) => beats.toSpliced(1, 1)),
    );
    for (let i = 0; i < 310; i++) await tab.rename(`Name ${i}`);
    tab.travel("past");
    await saved(tab);
    expect((await tab.storedProject(tab.key())).edits.count).toBeLessThan(20);

    const reloaded = await openTab();
    await reloaded.openStored(tab.key());
    reloaded.travel("future");
    expect([reloaded.name(), idsIn(reloaded)]).toEqual(["Name 309", "bad"]);
    for (let i = 0; i < 310; i++) reloaded.travel("past");
    const back = [1, 2, 3].map(() => (reloaded.travel("past"), idsIn(reloaded)));
    expect([reloaded.name(), back]).toEqual(["One", ["bcad", "abcd", undefined]]);
  },
);

test("a project in the first release's database opens whole, and is edited and opened again", async () => {
  const text = readFileSync("test/fixtures/format-1/bears.story.json", "utf8");
  const old = await openDB("beatwright", 2, {
    upgrade(base) {
      base.createObjectStore("projects", { keyPath: "key" });
      for (const name of ["games", "versions"]) base.createObjectStore(name, { keyPath: ["project", "savedAt"] });
      for (const name of ["texts", "archives", "links"]) base.createObjectStore(name);
    },
  });
  await old.put("projects", { key: "bears", name: "Bears", savedAt: 1, stamp: "tab 1" });
  for (const [name, field] of Object.entries(JSON.parse(text)))
    await old.put("texts", JSON.stringify(field), ["bears", name]);
  old.close();

  const tab = await openTab();
  await tab.openStored("bears");
  expect(tab.useDocument.getState().project).toEqual(readProject(text));
  await tab.rename("Two");
  await tab.rename("Three");
  const reloaded = await openTab();
  await reloaded.openStored("bears");
  expect(reloaded.useDocument.getState().project).toEqual({ ...readProject(text), name: "Three" });
  const [snapshot] = await tab.storedVersions("bears");
  expect(JSON.parse(await (await tab.fileOfVersion(snapshot)).text())).toEqual(JSON.parse(text));
});

test("a file and a project that have both changed are merged, and a damaged file is not", async () => {
  const { tab, file } = await tabWithFile();
  tab.revise("Add", withEnding("mine"));
  const outside = writeProject(withEnding("theirs")(emptyProject("Outside")));
  file.put(outside.slice(0, -30));
  await tab.mergeFile();
  expect([tab.failure(), endingsOf(tab)]).toEqual([expect.stringContaining("is damaged"), ["mine"]]);

  file.put(outside);
  await tab.mergeFile();
  expect([tab.name(), endingsOf(tab), file.text, await tab.lookAtFile()]).toEqual([
    "Outside",
    ["mine", "theirs"],
    outside,
    undefined,
  ]);
  await tab.saveFile();
  expect(Object.keys(readProject(file.text).endings)).toEqual(["mine", "theirs"]);
  tab.travel("past");
  expect([tab.name(), endingsOf(tab)]).toEqual(["One", ["mine"]]);
});

test("a newer file that the picker has emptied is put back", async () => {
  const { tab, file } = await tabWithFile();
  const refused = (picker.file = new DiskFile("future.story.json", NEWER));
  await tab.chooseFile();
  file.put(NEWER);
  for (const each of [refused, file]) {
    picker.file = each;
    await tab.saveAs();
    expect([each.text, tab.failure()]).toEqual([NEWER, expect.stringContaining(`“${each.name}” was saved by a newer`)]);
  }
});

test("Save as keeps the unseen change that it writes over", async () => {
  const { tab, file } = await tabWithFile();
  file.put(textOf("Outside"));
  await tab.saveAs();
  const [version] = await tab.storedVersions(tab.key());
  expect([file.text, await (await tab.fileOfVersion(version)).text()]).toEqual([textOf("One"), textOf("Outside")]);
});

test("a picker that is cancelled, however quickly, does nothing, and one that fails says so", async () => {
  const { tab } = await tabWithFile();
  const key = tab.key();
  picker.file = undefined;
  await tab.saveAs();
  await tab.chooseFile();
  expect([tab.key(), tab.useNotices.getState()]).toEqual([key, {}]);

  picker.file = new DiskFile("blocked.story.json");
  picker.file.createWritable = () => Promise.reject(new DOMException("The write was blocked.", "AbortError"));
  await tab.saveAs();
  expect(tab.failure()).toBe("The write was blocked.");
});

test("a file that is gone is not called up to date, and saving asks where", async () => {
  const { tab, file } = await tabWithFile();
  file.put(undefined);
  await tab.lookAtFile();
  expect(tab.useDisk.getState().isGone).toBe(true);
  picker.file = new DiskFile("moved.story.json");
  await tab.saveFile();
  expect([file.text, picker.file.text]).toEqual([undefined, textOf("One")]);
});

test("slow work is not started again until it has ended, even if it fails", async () => {
  let starts = 0;
  const work = oneAtATime(() => Promise.reject(new Error(`Try ${++starts}`)));
  await Promise.allSettled([work(), work()]);
  await expect(work()).rejects.toThrow("Try 2");
});
