function scrambled(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return (twice ^ (twice >>> 15)) >>> 0;
}

/** Numbers from 0 up to 1, in a separate stream for each name, so that drawing from one never reshuffles another. */
export class Streams {
  private readonly states = new Map<string, number>();

  constructor(private readonly seed: number) {}

  draw(name: string): number {
    const last =
      this.states.get(name) ??
      [...name].reduce((hash, letter) => scrambled(hash + (letter.codePointAt(0) ?? 0)), scrambled(this.seed));
    const next = (last + 0x9e3779b9) >>> 0;
    this.states.set(name, next);
    return scrambled(next) / 2 ** 32;
  }
}
