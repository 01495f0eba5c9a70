/** Lays a tree out from left to right, with each list of steps running down the page in the order that it runs. */
import { isWithin, parentName, ROOT } from "../../engine/model/trees";

export interface Branching<T> {
  type: string;
  children?: T[];
  child?: T;
}

export interface Box<T> {
  name: string;
  /** Absent for the button that ends a list, whose name is that of the step that it would add. */
  node?: T;
  x: number;
  y: number;
  width: number;
  height: number;
}

const STEP = { width: 270, height: 46 };
const CONTROL = { width: 144, height: 46 };
const ADDER = { width: 96, height: 24 };
const ACROSS = 34;
const DOWN = 8;

interface Options<T> {
  /** Its children are left out. */
  isFolded?: (node: T) => boolean;
  hasAdders?: boolean;
  controlWidth?: number;
}

export function layOut<T extends Branching<T>>(tree: T, options: Options<T> = {}): Box<T>[] {
  const { isFolded, hasAdders = true, controlWidth = CONTROL.width } = options;
  const boxes: Box<T>[] = [];
  /** Returns where the next box below can go. */
  function place(node: T, name: string, x: number, top: number): number {
    const size = (node.children ?? node.child) ? { ...CONTROL, width: controlWidth } : STEP;
    boxes.push({ name, node, x, y: top, ...size });
    const inner = x + size.width + ACROSS;
    const children = isFolded?.(node) ? [] : (node.children ?? (node.child ? [node.child] : []));
    let y = children.reduce((next, child, i) => place(child, `${name}.${i}`, inner, next), top);
    if (hasAdders && (node.children ?? (name === ROOT && children.length === 0))) {
      const isBelow = !node.children;
      if (isBelow) y += size.height + DOWN;
      boxes.push({ name: `${name}.${children.length}`, x: isBelow ? x : inner, y: y === top ? y + 11 : y, ...ADDER });
      y += ADDER.height + DOWN * 2;
    }
    return Math.max(y, top + size.height + DOWN);
  }
  place(tree, ROOT, 0, 0);
  return boxes;
}

/** The box before which a dragged step would go: the nearest that is in a list, and not within the step itself. */
export function dropTarget<T extends Branching<T>>(
  boxes: Box<T>[],
  dragged: string,
  { x, y }: { x: number; y: number },
): Box<T> | undefined {
  const lists = new Set(boxes.flatMap(({ name, node }) => (node?.children ? [name] : [])));
  const gap = (box: Box<T>): number => Math.abs(box.y - y) + Math.max(0, box.x - x, x - box.x - box.width) * 0.6;
  return boxes
    .filter(({ name }) => lists.has(parentName(name)) && !isWithin(parentName(name), dragged))
    .sort((a, b) => gap(a) - gap(b))
    .at(0);
}
