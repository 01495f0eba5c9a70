/** A worker's copy of the project as the studio is showing it, and its world. */
import { rehearsalOf } from "../engine/generation/rehearsal";
import { compileWorld, sameWorld } from "../engine/logic/compile";
import type { World } from "../engine/logic/world";
import { type Id, lookup } from "../engine/model/ids";
import type { Project } from "../engine/model/project";
import { translated } from "../engine/writing/translation";
import * as mirror from "./mirror";

export interface Showing {
  /** The arc on the board. A quest template has a world of stand-ins. */
  arc?: Id;
  language?: Id;
}

export type ShownUpdate = mirror.Update & Showing;

let showing: Showing = {};
let shown: (Showing & { source: Project; project: Project }) | undefined;
let compiled: World | undefined;

export function update({ arc, language, ...changes }: ShownUpdate): void {
  mirror.update(changes);
  showing = { arc, language };
}

export function project(): Project {
  const { arc = "", language } = showing;
  const source = rehearsalOf(mirror.project(), arc);
  if (language === undefined || !lookup(source.languages, language)) return source;
  if (shown?.source !== source || shown.language !== language)
    shown = { source, language, project: translated(source, language) };
  return shown.project;
}

/** It is compiled when it is next needed. */
export function world(): World {
  if (!compiled || !sameWorld(compiled.source, project())) compiled = compileWorld(project());
  return compiled;
}
