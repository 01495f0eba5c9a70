/** An arc as it is written, as a part of the story's tree. In play, its place is taken by the beats that come next. */
import { capitalise, describeEvent, describeText } from "../logic/describe";
import { type Id, lookup } from "../model/ids";
import type { Flow, Stop } from "../story/flow";
import type { Playbook } from "./playbook";
import { leaf, list, loop, type Part, type StoryNode, test, together } from "./story-tree";

export const childrenOf = (node: StoryNode): StoryNode[] =>
  "children" in node ? node.children : "child" in node ? [node.child] : [];

const branchName = ({ stops }: Flow, row: number): string =>
  stops.at(row) ? (stops[row].beat.label ?? `Beat ${row + 1}`) : "The arc's end";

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
