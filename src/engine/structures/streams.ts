import { advanced, drawnFrom, streamOf } from "./random";

/** Numbers from 0 up to 1, in a separate stream for each name, so that drawing from one never reshuffles another. */
export class Streams {
  private readonly states = new Map<string, number>();

  constructor(private readonly seed: number) {}

  draw(name: string): number {
    const next = advanced(this.states.get(name) ?? streamOf(this.seed, name));
    this.states.set(name, next);
    return drawnFrom(next);
  }
}
