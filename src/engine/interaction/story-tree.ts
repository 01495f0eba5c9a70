/**
 * A story as an interactive behaviour tree: four parts that run side by side, and meet only on the blackboard. The
 * director ticks this very tree. Each node says which arc, beat or card it stands for, so that an edit to it is one to them.
 */
import type { Tree } from "../behavior/tree";
import { conjuncts, type Formula } from "../logic/formula";
import type { Id } from "../model/ids";
import type { Flow } from "../story/flow";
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
    | "judge"
    | "rearm"
    | "rules"
    | "arbitrate"
    | "narrate"
    | "begin"
    | "conflict"
    | "respond"
    | "replan";
  /** Those of the tree that runs have none. `labelOf` has words for any. */
  label?: string;
  arc?: Id;
  beat?: Id;
  card?: Id;
  interaction?: Id;
  /** A condition, or the beat that a step goes to. Without that, it ends the arc. */
  value?: string;
  /** What a condition of the state monitor tests. */
  formula?: Formula;
}

export type StoryNode = Tree<Part, Part> & { name: string; part: Part } & (
    | { type: "sequence" | "selector" | "parallel"; children: StoryNode[] }
    | { type: "loop"; child: StoryNode }
    | { type: "condition" | "leaf" }
  );

export const leaf = (name: string, part: Part): StoryNode => ({ type: "leaf", name, part, leaf: part });
export const test = (name: string, part: Part): StoryNode => ({ type: "condition", name, part, test: part });
export const list = (type: "sequence" | "selector", name: string, part: Part, children: StoryNode[]): StoryNode => ({
  type,
  name,
  part,
  children,
});
export const together = (name: string, part: Part, children: StoryNode[]): StoryNode => ({
  type: "parallel",
  until: "all",
  name,
  part,
  children,
});
export const loop = (until: "forever" | "failure", name: string, part: Part, child: StoryNode): StoryNode => ({
  type: "loop",
  until,
  name,
  part,
  child,
});

/** Under each arc is a leaf that plays whatever of it comes next. `beatsOf` puts something in place of that, to show it. */
export function storyTreeOf(playbook: Playbook, beatsOf?: (flow: Flow) => StoryNode | undefined): StoryNode {
  const { world, triggered, flows, reactions } = playbook;
  const part: Part = { sort: "part" };
  const inputs = [...world.interactions.keys(), undefined].map((interaction) =>
    leaf(`:input/${interaction ?? ""}`, { sort: "input", interaction }),
  );
  const monitors = triggered.map(({ id: arc, trigger }) => {
    const name = `:state/${arc}`;
    const clauses = conjuncts(trigger).map((formula, i) => test(`${name}/${i}`, { sort: "holds", arc, formula }));
    return list("selector", name, { sort: "arc", arc }, [
      list("sequence", `${name}/if`, { sort: "arc", arc }, [...clauses, leaf(`${name}/begin`, { sort: "begin", arc })]),
      leaf(`${name}/rearm`, { sort: "rearm", arc }),
    ]);
  });
  const arcs = [...flows.values(), ...(reactions ? [reactions] : [])].map((flow) => {
    const arc = flow.id;
    const active = test(`${arc}//active`, { sort: "active", arc });
    const beats = (flow === reactions ? undefined : beatsOf?.(flow)) ?? leaf(`${arc}/beats`, { sort: "narrate", arc });
    return loop(
      "forever",
      `${arc}/`,
      { sort: "arc", arc },
      list("sequence", `${arc}//if`, { sort: "arc", arc }, [active, beats]),
    );
  });
  const responses = [...flows.values()].flatMap(({ id, arc }) =>
    (arc.responses ?? []).map(({ interaction }, i) => {
      const name = `:conflict/${id}/${i}`;
      const about = { arc: id, interaction, value: String(i) };
      return list("sequence", name, { ...about, sort: "conflict" }, [
        leaf(`${name}/respond`, { ...about, sort: "respond" }),
      ]);
    }),
  );
  return together(":story", part, [
    together(":input", part, [
      loop("forever", ":input/each", part, list("selector", ":input/all", part, inputs)),
      loop("forever", ":input/judging", part, leaf(":input//judge", { sort: "judge" })),
    ]),
    loop(
      "forever",
      ":conflict",
      part,
      list("selector", ":conflict/all", part, [...responses, leaf(":conflict/replan", { sort: "replan" })]),
    ),
    loop(
      "forever",
      ":state",
      part,
      list("sequence", ":state/all", part, [
        ...monitors,
        leaf(":state//rules", { sort: "rules" }),
        leaf(":state//arbitrate", { sort: "arbitrate" }),
      ]),
    ),
    together(":narrative", part, arcs),
  ]);
}
