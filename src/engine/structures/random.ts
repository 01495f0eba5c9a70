function scrambled(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return (twice ^ (twice >>> 15)) >>> 0;
}

/** A stream's state is one whole number. These begin one, move it on, and read a number from 0 up to 1 off it. */
export const streamOf = (seed: number, name: string): number =>
  [...name].reduce((hash, letter) => scrambled(hash + (letter.codePointAt(0) ?? 0)), scrambled(seed));
export const branchOf = (state: number, branch: number): number => scrambled(state + scrambled(branch)) | 0;
export const advanced = (state: number): number => (state + 0x9e3779b9) | 0;
export const drawnFrom = (state: number): number => scrambled(state) / 2 ** 32;

/** Numbers from 0 up to 1 that depend on nothing but the seed and the name. */
export function seeded(seed: number, name: string): () => number {
  let state = streamOf(seed, name);
  return () => drawnFrom((state = advanced(state)));
}
