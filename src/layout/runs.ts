/** Parts a chart into runs, and finds the links between those that close loops. */
import type { Chart, ChartLine, ChartNode } from "./chart";

export interface Run {
  nodes: ChartNode[];
  /** The line into each node but the first. There is none to what nothing leads to. */
  joints: (ChartLine | undefined)[];
  /** The places in the chart of its first and last nodes. */
  first: number;
  last: number;
  links: Link[];
  /** How far to the right its branch lies at the nearest fork above, from -1 to 1. */
  side: number;
}

/** Without a line, it only gives a place to what nothing leads to. */
export interface Link {
  to: Run;
  line?: ChartLine;
  isBack?: boolean;
}

interface Step {
  from: number;
  to: number;
  line?: ChartLine;
}

/** By node, the steps from it and to it. Every node can be reached from the first. */
function stepsOf({ nodes, lines }: Chart): { out: Step[][]; into: Step[][] } {
  const places = new Map(nodes.map(({ id }, place) => [id, place]));
  const out = nodes.map((): Step[] => []);
  const into = nodes.map((): Step[] => []);
  function add(step: Step): void {
    out[step.from].push(step);
    into[step.to].push(step);
  }
  for (const line of lines) add({ from: places.get(line.from) ?? 0, to: places.get(line.to) ?? 0, line });
  /** What is not reached stands beside the branch before it, or below that if it ends there. */
  function anchorFor(node: number): number {
    let at = node - 1;
    if (out[at].length === 0 || out[at].length > 1) return at;
    while (at > 0 && into[at].length === 1 && into[at][0].from < at && out[at].length === 1) at = into[at][0].from;
    return out[at].length > 1 ? at : node - 1;
  }
  const isReached = nodes.map(() => false);
  for (let root = 0; root < nodes.length; root++) {
    if (isReached[root]) continue;
    if (root > 0) add({ from: anchorFor(root), to: root });
    isReached[root] = true;
    const waiting = [root];
    for (const node of waiting)
      for (const { to } of out[node]) {
        if (!isReached[to]) waiting.push(to);
        isReached[to] = true;
      }
  }
  return { out, into };
}

export const sideOf = ({ links, side }: Run, link: Link): number =>
  links.length > 1 ? (2 * links.indexOf(link)) / (links.length - 1) - 1 : side;

/** A link is a way back if a depth-first search takes it to a run that it is still within. */
function markWaysBack(start: Run): void {
  const isOpen = new Map([[start, true]]);
  const path = [{ run: start, next: 0 }];
  for (let at = path.at(-1); at; at = path.at(-1)) {
    const link = at.run.links.at(at.next++);
    if (!link) {
      isOpen.set(at.run, false);
      path.pop();
    } else if (isOpen.has(link.to)) link.isBack = isOpen.get(link.to);
    else {
      isOpen.set(link.to, true);
      link.to.side = sideOf(at.run, link);
      path.push({ run: link.to, next: 0 });
    }
  }
}

export function runsOf(chart: Chart): Run[] {
  const { out, into } = stepsOf(chart);
  const isJoint = ({ from, to, line }: Step): boolean =>
    to > 0 && out[from].length === 1 && into[to].length === 1 && !line?.hasLabel;
  const runs = new Map<number, Run>();
  chart.nodes.forEach((node, first) => {
    if (into[first].some(isJoint)) return;
    const run: Run = { nodes: [node], joints: [undefined], first, last: first, links: [], side: 0 };
    for (let step = out[first].at(0); step && isJoint(step); step = out[step.to].at(0)) {
      run.nodes.push(chart.nodes[step.to]);
      run.joints.push(step.line);
      run.last = step.to;
    }
    runs.set(first, run);
  });
  const all = [...runs.values()];
  for (const run of all) run.links = out[run.last].map(({ to, line }) => ({ to: runs.get(to) ?? run, line }));
  if (all.length > 0) markWaysBack(all[0]);
  return all;
}
