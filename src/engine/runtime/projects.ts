/** What lies behind the projects that a game holds. */
import * as v from "valibot";
import type * as api from "../api";
import { captionOf } from "../dialogue/said";
import { type Playbook, playbookOf } from "../interaction/playbook";
import { compileWorld } from "../logic/compile";
import { capitalise } from "../logic/describe";
import { castOf, DRAFT, keepingEvents, type Occurrence } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { playedArcs, storiesOf } from "../model/arcs";
import { projectFrom } from "../model/check-project";
import { playedSchema } from "../model/played-schema";
import { InputError } from "../model/problem";
import type { Project } from "../model/project";
import { checked } from "../model/shape";
import { withRow } from "../model/tables";
import { completeArc } from "../story/complete";
import { defaultRoute } from "../story/default-route";
import { flowOf } from "../story/flow";
import { storyCalled, withGapsFilled, withOnly } from "../story/ready";
import { scriptAlong } from "../story/walk";
import { translated } from "../writing/translation";

interface Loaded {
  project: Project;
  world: World;
  /** By arc and language. */
  editions: Map<string, { project: Project; playbook: Playbook }>;
}

const loaded = new WeakMap<api.Project, Loaded>();

function handleOf(project: Project, world: World): api.Project {
  const handle = Object.freeze({
    name: project.name,
    arcs: storiesOf(project).map(([id]) => id),
    languages: Object.keys(project.languages ?? {}).sort(),
  });
  loaded.set(handle, { project, world, editions: new Map() });
  return handle;
}

function behind(handle: api.Project): Loaded {
  const found = loaded.get(handle);
  if (!found) throw new InputError("Expected what loadProject gave.", "project");
  return found;
}

export function handleFor(text: string): api.Project {
  const project = projectFrom(checked(v.string(), text, "text"), playedSchema);
  const world = compileWorld(project);
  const error = world.problems.find(({ severity }) => severity === "error");
  if (error) throw new InputError(error.message, error.place);
  return handleOf(project, world);
}

export function eventFor(world: World, event: Occurrence, state?: State): api.StoryEvent {
  const text = capitalise(captionOf(world, event, state));
  return event.operator.id === DRAFT
    ? { cast: {}, text }
    : { event: event.operator.id, cast: castOf(world, event), text, ...(event.operator.fails && { fails: true }) };
}

export function completeIn(handle: api.Project, id: string, { shouldStop }: api.CompleteOptions): api.Completion {
  const { project, world } = behind(handle);
  const answer = completeArc(world, id, storyCalled(project, checked(v.string(), id, "arc")), {
    onProgress: () => shouldStop?.() ?? false,
  });
  if (answer.status === "invalid") throw new InputError(answer.problems[0].message, answer.problems[0].place);
  if (answer.status !== "complete") return { status: answer.status, reason: answer.reason };
  const flow = flowOf(world, id, answer.arc);
  const beats = keepingEvents(scriptAlong(world, flow, defaultRoute(world, flow)).beats, ({ isSilent }) => !isSilent)
    .filter(({ events }) => events.length > 0)
    .map(({ events }) =>
      events.map((event) => ({
        ...eventFor(world, event),
        origin: event.inserted ? ("planner" as const) : ("author" as const),
      })),
    );
  return { status: "complete", project: handleOf(withRow(project, "arcs", id, answer.arc), world), beats };
}

/** The project as it is played. An arc that cannot be completed is left to be repaired as it goes. */
export function editionOf(
  handle: api.Project,
  arc?: string,
  language?: string,
): { project: Project; playbook: Playbook } {
  const { project: source, world: own, editions } = behind(handle);
  const key = JSON.stringify([arc, language]);
  const known = editions.get(key);
  if (known) return known;
  const chosen = withOnly(translated(source, language), arc);
  const world = language === undefined ? own : compileWorld(chosen);
  const { project } = withGapsFilled(chosen, world, playedArcs(chosen));
  const edition = { project, playbook: playbookOf(project, world, source, arc) };
  editions.set(key, edition);
  return edition;
}
