/**
 * The groups of nodes that can all reach each other, each group after those that it reaches. This is Tarjan's
 * algorithm, with a stack of its own, since a chain may be longer than the call stack allows.
 */
export function componentsOf<Node>(nodes: Iterable<Node>, next: (node: Node) => Node[]): Node[][] {
  const components: Node[][] = [];
  /** Where each node is among the `waiting`, or Infinity once it is in a group. */
  const places = new Map<Node, number>();
  const waiting: Node[] = [];
  const path: { place: number; lowest: number; ahead: Node[] }[] = [];
  function enter(node: Node): void {
    const place = waiting.push(node) - 1;
    places.set(node, place);
    path.push({ place, lowest: place, ahead: next(node).toReversed() });
  }
  for (const root of nodes) {
    if (!places.has(root)) enter(root);
    for (let at = path.at(-1); at; at = path.at(-1)) {
      const node = at.ahead.pop();
      if (node !== undefined) {
        const place = places.get(node);
        if (place === undefined) enter(node);
        else at.lowest = Math.min(at.lowest, place);
        continue;
      }
      path.pop();
      if (at.lowest < at.place) path[path.length - 1].lowest = Math.min(path[path.length - 1].lowest, at.lowest);
      else {
        const component = waiting.splice(at.place);
        for (const member of component) places.set(member, Infinity);
        components.push(component);
      }
    }
  }
  return components;
}
