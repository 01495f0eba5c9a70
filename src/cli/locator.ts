/** Finds problems' places in the text of a project. There may be thousands, so none costs a pass over the file. */
import { type Node, parseTree } from "jsonc-parser";

/** The index of the last start that is not beyond the offset. */
function rowOf(starts: number[], offset: number): number {
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (starts[middle] <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

function fieldsOf({ type, children = [] }: Node): Map<string, Node> {
  const properties = type === "object" ? children.map((property) => property.children ?? []) : [];
  return new Map(properties.map(([name, value]) => [String(name.value), value]));
}

/** Gives the line and column of as much of a place as the file has. The text must be sound JSON, or empty. */
export function locator(text: string): (place: string) => { line: number; column: number } {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const root = parseTree(text);
  const known = new Map<Node, Map<string, Node>>();

  function childOf(node: Node, step: string, index: string | undefined): Node | undefined {
    if (index !== undefined) return node.type === "array" ? node.children?.[Number(index)] : undefined;
    const fields = known.get(node) ?? fieldsOf(node);
    known.set(node, fields);
    return fields.get(step);
  }

  return (place) => {
    let node = root;
    for (const [step, index] of place.split(/[, ]/)[0].matchAll(/\[(\d+)\]|[^.[]+/g)) {
      const next = node && childOf(node, step, index);
      if (!next) break;
      node = next;
    }
    const offset = node?.offset ?? 0;
    const row = rowOf(starts, offset);
    return { line: row + 1, column: offset - starts[row] + 1 };
  };
}
