import { database, partsOf, type StoredVersion } from "./open";
import { expired } from "./rotation";

/** The latest first. */
export async function storedVersions(project: string): Promise<StoredVersion[]> {
  return (await (await database()).getAll("versions", partsOf(project))).reverse();
}

export async function removeVersion({ project, savedAt }: StoredVersion): Promise<void> {
  const change = (await database()).transaction(["versions", "archives"], "readwrite");
  await Promise.all([
    change.objectStore("versions").delete([project, savedAt]),
    change.objectStore("archives").delete([project, savedAt]),
    change.done,
  ]);
}

/** The file is kept byte for byte, whether or not it can be read. */
export async function storeVersion(project: string, file: Blob, name?: string, time = Date.now()): Promise<void> {
  const archive = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const change = (await database()).transaction(["versions", "archives"], "readwrite", { durability: "strict" });
  const versions = change.objectStore("versions");
  let savedAt = time;
  while (await versions.count([project, savedAt])) savedAt++;
  await Promise.all([
    versions.put({ project, savedAt, name, bytes: archive.byteLength }),
    change.objectStore("archives").put(archive, [project, savedAt]),
    change.done,
  ]);
  for (const old of expired(await storedVersions(project))) await removeVersion(old);
}

export async function fileOfVersion({ project, savedAt }: StoredVersion): Promise<File> {
  const archive = await (await database()).get("archives", [project, savedAt]);
  if (!archive) throw new Error("That version has been deleted.");
  return new File(
    [await new Response(new Blob([archive]).stream().pipeThrough(new DecompressionStream("gzip"))).blob()],
    "version",
  );
}
