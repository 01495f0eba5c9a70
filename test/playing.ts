/** Interactive stories, written briefly, and played. */
import { playbookOf } from "../src/engine/interaction/playbook";
import { compileWorld } from "../src/engine/logic/compile";
import { RecordedGame } from "../src/engine/play/replay";
import { background } from "../src/engine/simulation/background";

/** A row is a beat's own fields, or its cards: "throw bo max ? | wait luna". */
export function arcOf(project, rows, more = {}) {
  const beats = rows.map((row, i) => {
    if (typeof row !== "string") return { id: `b${i}`, cards: [], ...row };
    const cards = row.split("|").map((text, column) => {
      const [event, ...names] = text.trim().split(" ");
      const cast = project.events[event].roles.map(({ id }, slot) => [id, names[slot]]).filter(([, id]) => id !== "?");
      return { id: `c${i}-${column}`, event, cast: Object.fromEntries(cast) };
    });
    return { id: `b${i}`, cards };
  });
  return { label: "Arc", order: 1, beats, ...more };
}

export const bookOf = (project) => playbookOf(project, compileWorld(project));
export const begin = (project, options = {}) =>
  new RecordedGame(bookOf(project), { background, detail: "lowest", ...options });
export const lines = (game, ...types) =>
  game.board.journal.entries.filter(({ type }) => types.length === 0 || types.includes(type)).map(({ text }) => text);

/** By game: how long its journal was at the last order, since a refusal may come at once. */
const ordered = new WeakMap();

/** Plays on until something new in the journal has this in it. */
export function until(game, text) {
  const { journal } = game.board;
  const from = ordered.get(game) ?? journal.entries.length;
  ordered.delete(game);
  const end = game.time + 300_000;
  const find = () => journal.entries.slice(from).find((entry) => entry.text.includes(text));
  while (!find() && game.time < end && game.standing.type !== "ended") game.advanceTo(game.time + 100);
  if (!find()) throw new Error(`Nothing came to "${text}":\n${lines(game).join("\n")}`);
  return find();
}

export function interact(game, interaction, cast) {
  ordered.set(game, game.board.journal.entries.length);
  game.send({ type: "interact", interaction, cast });
}
