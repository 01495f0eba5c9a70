import { database, partsOf, type StoredGame } from "./open";

export async function storeGame(game: StoredGame): Promise<void> {
  await (await database()).put("games", game);
}

/** The latest first. */
export async function storedGames(project: string): Promise<StoredGame[]> {
  return (await (await database()).getAll("games", partsOf(project))).reverse();
}

export async function removeGame({ project, savedAt }: StoredGame): Promise<void> {
  await (await database()).delete("games", [project, savedAt]);
}
