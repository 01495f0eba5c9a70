/** The public API. Everything else may change between releases. */
import type * as api from "./api.js";
import { InputError as Fault } from "./model/problem";
import { HostedGame } from "./runtime/hosted-game";
import { completeIn, handleFor } from "./runtime/projects";

export type {
  Action,
  Activity,
  Background,
  CompleteOptions,
  Completion,
  Game,
  GameOptions,
  Happening,
  Line,
  Observer,
  Offer,
  Order,
  Point,
  Project,
  Status,
  StoryEvent,
  Thing,
  ThingsOptions,
} from "./api.js";

export type InputError = api.InputError;
export const InputError: abstract new (...args: never[]) => InputError = Fault;

/** Reads the text of a `.story.json` file. Throws an InputError if it cannot be read, or if its world has errors. */
export function loadProject(text: string): api.Project {
  return handleFor(text);
}

/** Fills an arc's open slots, and inserts the events that it needs. */
export function completeArc(project: api.Project, arc: string, options: api.CompleteOptions = {}): api.Completion {
  return completeIn(project, arc, options);
}

/** Begins a game, or goes on with a saved one. Arcs that have gaps are completed first. */
export function startGame(project: api.Project, options: api.GameOptions = {}): api.Game {
  return new HostedGame(project, options);
}
