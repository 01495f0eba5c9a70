/**
 * A story as an interactive behaviour tree: four parts that run side by side, and meet only on the blackboard. It is
 * built from the arcs, and each node says which arc, beat or card it stands for, so that an edit to it is one to them.
 */
import type { Tree } from "../behavior/tree";
import { capitalise, describeEvent, describeText } from "../logic/describe";
import { tryParsing } from "../logic/parse";
import { printCondition } from "../logic/print";
import { type Id, lookup } from "../model/ids";
import type { Response } from "../model/play";
import type { Flow, Stop } from "../story/flow";
import type { Playbook } from "./playbook";

export interface Part {
  sort:
    | "part"
    | "arc"
    | "branch"
    | "beat"
    | "event"
    | "holds"
    | "fails"
    | "at"
    | "active"
    | "choice"
    | "go"
    | "ending"
    | "input"
    | "begin"
    | "conflict"
    | "respond"
    | "replan";
  label: string;
  arc?: Id;
  beat?: Id;
  card?: Id;
  interaction?: Id;
  /** A condition, or the beat that a step goes to. Without that, it ends the arc. */
  value?: string;
}

export type StoryNode = Tree<Part, Part> & { name: string; part: Part } & (
    | { type: "sequence" | "selector" | "parallel"; children: StoryNode[] }
    | { type: "loop"; child: StoryNode }
    | { type: "condition" | "leaf" }
  );

const leaf = (name: string, part: Part): StoryNode => ({ type: "leaf", name, part, leaf: part });
const test = (name: string, part: Part): StoryNode => ({ type: "condition", name, part, test: part });
const list = (type: "sequence" | "selector", name: string, part: Part, children: StoryNode[]): StoryNode => ({
  type,
  name,
  part,
  children,
});
const together = (name: string, part: Part, children: StoryNode[]): StoryNode => ({
  type: "parallel",
  until: "all",
  name,
  part,
  children,
});
const loop = (until: "forever" | "failure", name: string, part: Part, child: StoryNode): StoryNode => ({
  type: "loop",
  until,
  name,
  part,
  child,
});

const branchName = ({ stops }: Flow, row: number): string =>
  stops.at(row) ? (stops[row].beat.label ?? `Beat ${row + 1}`) : "The arc's end";

/** The parts of a trigger that must all hold. */
export function clausesOf(trigger = ""): string[] {
  const parsed = tryParsing(trigger);
  return parsed?.op === "and" ? parsed.parts.map((part) => printCondition(part)) : trigger.trim() ? [trigger] : [];
}

function beatNodes({ world, endings }: Playbook, flow: Flow, { beat, steps }: Stop): StoryNode[] {
  const name = `${flow.id}/${beat.id}`;
  const about = { arc: flow.id, beat: beat.id };
  const holding = (suffix: string, value: string, sort: "holds" | "fails" = "holds"): StoryNode =>
    test(`${name}/${suffix}`, {
      ...about,
      sort,
      value,
      label: capitalise(`${sort === "fails" ? "skip unless " : ""}${describeText(world, value)}`),
    });
  const events = (steps.at(-1)?.events ?? []).map(({ card, operator, cast }) =>
    leaf(`${flow.id}/${card}`, {
      ...about,
      sort: "event",
      card,
      label: capitalise(describeEvent(world, operator, cast)),
    }),
  );
  const group: Part = { ...about, sort: "beat", label: "At once" };
  const played = [
    ...(events.length > 1 ? [together(name, group, events)] : events),
    ...(beat.until === undefined ? [] : [holding("until", beat.until)]),
  ];
  const body =
    played.length > 1 ? [list("sequence", `${name}/played`, { ...group, label: "In turn" }, played)] : played;
  const guarded = beat.when
    ? [
        list("selector", `${name}/guard`, { ...group, label: "Only if" }, [
          holding("when", beat.when, "fails"),
          ...body,
        ]),
      ]
    : played;
  const go = (suffix: string, to: Id | undefined): StoryNode => {
    const row = flow.stops.findIndex((stop) => stop.beat.id === to);
    return leaf(`${name}/${suffix}`, {
      ...about,
      sort: "go",
      value: to,
      label: row < 0 ? "End this arc" : `Go to ${branchName(flow, row)}`,
    });
  };
  if (beat.ending !== undefined) {
    const label = `Ending: ${lookup(endings, beat.ending)?.label ?? beat.ending}`;
    return [...guarded, leaf(`${name}/ending`, { ...about, sort: "ending", value: beat.ending, label })];
  }
  const ways = beat.exits?.map(({ to, choice, when }, i) => {
    const steps = [
      ...(when?.trim() ? [holding(`${i}/when`, when)] : []),
      ...(choice === undefined
        ? []
        : [
            leaf(`${name}/${i}/choice`, {
              ...about,
              sort: "choice",
              value: to,
              label: `The player chooses “${choice}”`,
            }),
          ]),
      go(`${i}/go`, to),
    ];
    return steps.length > 1 ? list("sequence", `${name}/${i}`, { ...group, label: choice ?? "If" }, steps) : steps[0];
  });
  if (!ways || ways.length === 1) return [...guarded, ...(ways ?? [])];
  return [
    ...guarded,
    ways.length > 0 ? list("selector", `${name}/fork`, { ...group, label: "Fork" }, ways) : go("stop", undefined),
  ];
}

/** A chain is a sequence. An arc that branches loops over its branches, and the blackboard says which is next. */
export function arcTreeOf(playbook: Playbook, flow: Flow): StoryNode {
  const { id, stops } = flow;
  const part: Part = { sort: "arc", arc: id, label: "Its beats" };
  const targets = new Set(stops.flatMap(({ beat }) => beat.exits?.map(({ to }) => to) ?? []));
  const leavesOff = ({ beat }: Stop): boolean => (beat.exits ?? beat.ending) !== undefined;
  const heads = [...stops.keys()].filter(
    (row) => row === 0 || targets.has(stops[row].beat.id) || leavesOff(stops[row - 1]),
  );
  const nodesIn = (from: number, to?: number): StoryNode[] =>
    stops.slice(from, to).flatMap((stop) => beatNodes(playbook, flow, stop));
  if (heads.length <= 1 && targets.size === 0) return list("sequence", `${id}/beats`, part, nodesIn(0));
  const branches = heads.map((row, i) => {
    const next = heads.at(i + 1) ?? stops.length;
    const beat = stops[row].beat.id;
    const name = `${id}/${beat}/branch`;
    const about = { arc: id, beat };
    const value = stops.at(next)?.beat.id;
    const onward = leaf(`${name}/on`, {
      ...about,
      sort: "go",
      value,
      label: value ? `Go to ${branchName(flow, next)}` : "End this arc",
    });
    const label = row === 0 ? (stops[0].beat.label ?? "The beginning") : branchName(flow, row);
    return list("sequence", name, { ...about, sort: "branch", label }, [
      test(`${name}/at`, { ...about, sort: "at", label: "It has come this way" }),
      ...nodesIn(row, next),
      ...(leavesOff(stops[next - 1]) ? [] : [onward]),
    ]);
  });
  return loop(
    "failure",
    `${id}/beats`,
    part,
    list("selector", `${id}/branches`, { ...part, label: "The present branch" }, branches),
  );
}

export function describeResponse(
  { flows, endings }: Pick<Playbook, "flows" | "endings">,
  { repair, line, ending }: Response,
): string {
  if (ending !== undefined) return `Ending: ${lookup(endings, ending)?.label ?? ending}`;
  if (line !== undefined) return `It fails: “${line}”`;
  return repair === undefined ? "Plan a repair" : `Play “${flows.get(repair)?.arc.label ?? repair}”`;
}

export function storyTreeOf(playbook: Playbook): StoryNode {
  const { world, triggered, flows } = playbook;
  const part = (label: string): Part => ({ sort: "part", label });
  const ever = (name: string, label: string, child: StoryNode): StoryNode => loop("forever", name, part(label), child);
  const labelOf = (interaction: Id | undefined): string =>
    interaction === undefined
      ? "The player does nothing"
      : (world.interactions.get(interaction)?.operator.event.label ?? interaction);
  const inputs = [...world.interactions.keys()].map((id) =>
    leaf(`:input/${id}`, { sort: "input", interaction: id, label: labelOf(id) }),
  );
  const monitors = triggered.map(({ id, arc }) =>
    list("sequence", `:state/${id}`, { sort: "arc", arc: id, label: arc.label }, [
      ...clausesOf(arc.trigger).map((value, i) =>
        test(`:state/${id}/${i}`, { sort: "holds", arc: id, value, label: capitalise(describeText(world, value)) }),
      ),
      leaf(`:state/${id}/begin`, { sort: "begin", arc: id, label: `Begin it, at priority ${arc.priority ?? 0}` }),
    ]),
  );
  const arcs = [...flows.values()].map((flow) =>
    list("sequence", `${flow.id}/`, { sort: "arc", arc: flow.id, label: flow.arc.label }, [
      test(`${flow.id}//active`, { sort: "active", arc: flow.id, label: "It is active" }),
      arcTreeOf(playbook, flow),
    ]),
  );
  const responses = [...flows.values()].flatMap(({ id, arc }) =>
    (arc.responses ?? []).map((response, i) => {
      const name = `:conflict/${id}/${i}`;
      const about = { arc: id, interaction: response.interaction, value: String(i) };
      return list(
        "sequence",
        name,
        { ...about, sort: "conflict", label: `${labelOf(response.interaction)}, in “${arc.label}”` },
        [leaf(`${name}/respond`, { ...about, sort: "respond", label: describeResponse(playbook, response) })],
      );
    }),
  );
  return together(":story", part("The story"), [
    ever(":input", "Input monitor", list("sequence", ":input/all", part("Each interaction"), inputs)),
    ever(":state", "State monitor", together(":state/all", part("Each trigger"), monitors)),
    ever(":narrative", "Narrative", together(":narrative/all", part("Each arc"), arcs)),
    ever(
      ":conflict",
      "Conflict resolution",
      list("selector", ":conflict/all", part("The first that applies"), [
        ...responses,
        leaf(":conflict/replan", { sort: "replan", label: "Plan a repair" }),
      ]),
    ),
  ]);
}
