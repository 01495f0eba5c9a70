/** Who is using each object in a crowd, and who is waiting for it. Nobody is in two queues. */
export class Queues {
  readonly byThing = new Map<number, number[]>();
  private readonly byPerson = new Map<number, number[]>();

  /** Returns how many are ahead. Someone who is in the queue already keeps their place. */
  join(who: number, thing: number): number {
    const queue = this.byThing.get(thing) ?? [];
    if (this.byPerson.get(who) !== queue) {
      this.leave(who);
      queue.push(who);
      this.byThing.set(thing, queue);
      this.byPerson.set(who, queue);
    }
    return queue.indexOf(who);
  }

  leave(who: number): void {
    const queue = this.byPerson.get(who);
    queue?.splice(queue.indexOf(who), 1);
    this.byPerson.delete(who);
  }

  has = (who: number): boolean => this.byPerson.has(who);

  lengthAt = (thing: number): number => this.byThing.get(thing)?.length ?? 0;
}
