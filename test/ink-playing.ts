/** Plays an ink export and the runtime by the same choices. */
import { Compiler } from "inkjs/full";
import { expect } from "vitest";
import { loadProject, startGame } from "../src/engine";
import { seeded } from "../src/engine/structures/random";
import { exportProject } from "../src/exports/export";

export const MOST_CHOICES = 12;

function playInk(story, random) {
  story.ResetState();
  const turns = [];
  let ending;
  for (;;) {
    while (story.canContinue) {
      story.Continue();
      ending ??= story.currentTags.find((tag) => tag.startsWith("ending:"))?.slice(7);
    }
    const offered = story.currentChoices.map(({ text }) => text);
    if (offered.length === 0 || turns.length === MOST_CHOICES) return { turns, ending };
    const index = Math.floor(random() * offered.length);
    turns.push({ offered, chosen: offered[index] });
    story.ChooseChoiceIndex(index);
  }
}

function playRuntime(project, turns) {
  const game = startGame(project);
  const asked = () => game.prompts().map(({ label }) => label);
  function stepUntil(isDone) {
    for (let i = 0; i < 4000 && game.status().type !== "ended"; i++) {
      const happened = game.step(0.25);
      for (const { type, id } of happened) if (type === "action") game.report(id, true);
      if (isDone(happened)) return;
    }
  }
  let walking;
  function isAsking() {
    // A hypertext has no walking, so a walk that a repair asks for is simply taken.
    const walk = game.prompts().find(({ label }) => / goes to /.test(label));
    if (walk && walk.label !== walking) game.send(walk.order);
    walking = walk?.label;
    return !walk && (asked().length > 0 || game.status().type !== "playing");
  }
  for (const { offered, chosen } of turns) {
    stepUntil(isAsking);
    expect(offered).toEqual(expect.arrayContaining(asked()));
    if (chosen === "Wait" || chosen === "Do nothing") {
      stepUntil(() => asked().length === 0);
      continue;
    }
    const open = [...game.prompts(), ...game.offers()];
    expect(
      open.map(({ label }) => label),
      `${turns.map((turn) => turn.chosen)}`,
    ).toContain(chosen);
    const { order } = open.find(({ label }) => label === chosen);
    game.send(order);
    if (order.type !== "choose")
      stepUntil((happened) => happened.some(({ type }) => type === "player" || type === "event"));
  }
  stepUntil(isAsking);
  return game.status().ending;
}

/** Answers with the endings that were reached. */
export async function compare(source, runs) {
  const story = new Compiler((await exportProject(source, { format: "ink" }, {})).contents).Compile();
  const project = loadProject(JSON.stringify(source));
  const endings = new Set();
  const tried = new Set();
  for (let run = 0; run < runs; run++) {
    const { turns, ending } = playInk(story, seeded(run, "ink"));
    const route = turns.map(({ chosen }) => chosen).join(" > ");
    if (!tried.has(route)) expect(playRuntime(project, turns), route).toBe(ending);
    tried.add(route);
    endings.add(ending);
  }
  return [...endings].filter(Boolean).sort();
}
