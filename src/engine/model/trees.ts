/** Reading and editing behaviour trees. A node is named by its way down from the root: `0`, `0.2`, `0.2.1`. */
import type { Behavior } from "./project";

export const ROOT = "0";

export const childrenOf = (node: Behavior): Behavior[] =>
  "children" in node ? node.children : "child" in node ? [node.child] : [];
export const parentName = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf(".")));
export const indexIn = (name: string): number => Number(name.slice(name.lastIndexOf(".") + 1));
export const isWithin = (name: string, above: string): boolean => name === above || name.startsWith(`${above}.`);

/** Parents come before their children. */
export function nodesOf(node: Behavior, name = ROOT): { name: string; node: Behavior }[] {
  return [{ name, node }, ...childrenOf(node).flatMap((child, i) => nodesOf(child, `${name}.${i}`))];
}

export type Saying = Extract<Behavior, { type: "say" }>;

/** Edits each Say step in turn. Whatever has no change within it stays the very same. */
export function mapSayings(node: Behavior, edit: (step: Saying) => Saying): Behavior {
  if (node.type === "say") return edit(node);
  const before = childrenOf(node);
  const children = before.map((child) => mapSayings(child, edit));
  if (children.every((child, i) => child === before[i])) return node;
  return "child" in node ? { ...node, child: children[0] } : "children" in node ? { ...node, children } : node;
}

export function nodeAt(tree: Behavior | undefined, name: string): Behavior | undefined {
  return name
    .split(".")
    .slice(1)
    .reduce<Behavior | undefined>((node, i) => node && childrenOf(node)[Number(i)], name === "" ? undefined : tree);
}

export const sequenceOf = (children: Behavior[]): Behavior => ({ type: "sequence", children });

/** Puts any number of nodes in the place of one. Where only one will fit, they become a sequence. */
export function replaceNode(tree: Behavior, name: string, nodes: Behavior[]): Behavior {
  const one = nodes.length === 1 ? nodes[0] : sequenceOf(nodes);
  const parent = nodeAt(tree, parentName(name));
  if (!parent) return one;
  const next =
    "children" in parent
      ? { ...parent, children: parent.children.toSpliced(indexIn(name), 1, ...nodes) }
      : { ...parent, child: one };
  return replaceNode(tree, parentName(name), [next]);
}

/** Puts a node where `name` is, under a parent that has a list of children. */
export function insertNode(tree: Behavior, name: string, node: Behavior): Behavior {
  const parent = nodeAt(tree, parentName(name));
  if (!parent || !("children" in parent)) return tree;
  return replaceNode(tree, parentName(name), [
    { ...parent, children: parent.children.toSpliced(indexIn(name), 0, node) },
  ]);
}

/** Moves a node to before the one now at `to`. Returns the tree, and the node's name in it. */
export function moveNode(tree: Behavior, from: string, to: string): { tree: Behavior; name: string } {
  const node = nodeAt(tree, from);
  const parent = nodeAt(tree, parentName(to));
  if (!node || !parent || !("children" in parent) || isWithin(parentName(to), from)) return { tree, name: from };
  const copy = { ...node };
  const hole = sequenceOf([]);
  const doubled = insertNode(replaceNode(tree, from, [hole]), to, copy);
  const nameIn = (within: Behavior, wanted: Behavior): string =>
    nodesOf(within).find((each) => each.node === wanted)?.name ?? ROOT;
  const moved = replaceNode(doubled, nameIn(doubled, hole), []);
  return { tree: moved, name: nameIn(moved, copy) };
}
