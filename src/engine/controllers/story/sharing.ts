/** How a story shares people and things with the lower controllers. It comes with the background, as they do. */
import type { Status } from "../../behavior/tree";
import type { ScriptBeat } from "../../logic/script";
import type { ControllerName } from "../../world/activity";
import type { RunningWorld } from "../../world/running-world";
import { Claims } from "./claims";
import { Fetching, type Gathering } from "./fetching";

interface Story {
  readonly status: Status;
  readonly tellings: readonly (Gathering & { claims?: Claims })[];
  /** Whether an event that is still to come makes it busy. */
  awaits(entity: number): boolean;
}

export class Sharing {
  readonly fetching: Fetching;

  constructor(private readonly running: RunningWorld) {
    this.fetching = new Fetching(running);
  }

  claimsFor(beats: ScriptBeat[]): Claims {
    return new Claims(this.running, beats);
  }

  /** Crowds give up only those who are in the middle of the story, routines also those whom it needs next, and agents all its cast. */
  wants(story: Story, entity: number, over: ControllerName): boolean {
    const { running } = this;
    const { status, tellings } = story;
    if (status !== "running" && over !== "crowd") return false;
    const isKept = this.fetching.walks.has(entity) || tellings.some(({ claims }) => claims?.has(entity));
    if (over === "crowd") return isKept;
    if (over === "goals") return isKept || story.awaits(entity);
    if (!running.world.entities[entity].character)
      return !running.isFixture(entity) && (isKept || story.awaits(entity));
    const isCalled = (telling: Gathering): boolean =>
      telling.coming().some((event) => event.cast.includes(entity) && !telling.finished.has(event));
    return isKept || tellings.some(isCalled);
  }
}
