/** Whether two pieces of JSON say the same. A field that is undefined counts as one that is not there. */
export function isEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a) || Array.isArray(b))
    return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, i) => isEqual(item, b[i]));
  const fieldOf = (value: object, name: string): unknown =>
    Object.hasOwn(value, name) ? Reflect.get(value, name) : undefined;
  return (
    Object.keys(a).every((name) => isEqual(fieldOf(a, name), fieldOf(b, name))) &&
    Object.keys(b).every((name) => Object.hasOwn(a, name) || fieldOf(b, name) === undefined)
  );
}
