/** Who chooses what each character does next. Of the controllers that want a character, the highest has them. */
import type { Demand, Switch } from "../detail/switcher";
import type { Literal } from "../logic/formula";
import type { DetailSettings } from "../model/viewing";
import { type Activity, CONTROLLERS, type ControllerName, type Ending } from "./activity";
import type { Subtask } from "./breakdown";
import type { SaveReader } from "./save-reader";

/** What changes a fact. */
export type Cause = ControllerName | "game" | "time";

/** A controller only chooses. What it chooses, it hands to the executor. */
export interface Controller {
  readonly name: ControllerName;
  /** Whether it has a character, or a thing, so that a lower controller may not. */
  wants(entity: number, over: ControllerName): boolean;
  /** What the higher ones want has changed: of these, or without a list, of anyone. */
  review?(entities?: readonly number[]): void;
  /** One of its activities is over, and has set these facts. */
  ended(activity: Activity, ending: Ending, outcome: Literal[]): void;
  /** One of its activities has done all that was due, and may have set facts in doing so. */
  stepped?(activity: Activity, hasSetFacts: boolean): void;
  /** Begins an inner activity for a step of a tree, with a share of it taken as done. False if there is none to begin. */
  beginSubtask?(outer: Activity, step: Subtask, share: number): boolean;
  /** One of its activities goes round without any time passing. */
  spins?(activity: Activity): void;
  /** Whether a planned activity whose time is up has to wait before it takes effect. */
  holdsBack?(activity: Activity): boolean;
  /** Whether a lower controller may make some changes. */
  permits?(changes: Literal[]): boolean;
  changed?(changes: Literal[], by: Cause): void;
  /** Areas have changed their levels. */
  switched?(switches: Switch[]): void;
  demands?(settings: DetailSettings): Demand[];
  /** Once everything is in place. A restored one has only to see to what its save did not. */
  begin?(): void;
  /** Plain data, for `restore`. The story and the player are saved by the game that they belong to. */
  save?(): unknown;
  restore?(reader: SaveReader, data: unknown): void;
}

export class Control {
  /** The highest first. */
  readonly controllers: Controller[] = [];
  readonly byName: Partial<Record<ControllerName, Controller>> = {};

  add<Each extends Controller>(controller: Each): Each {
    this.byName[controller.name] = controller;
    this.controllers.push(controller);
    this.controllers.sort((a, b) => CONTROLLERS.indexOf(b.name) - CONTROLLERS.indexOf(a.name));
    return controller;
  }

  /** The highest controller above one that wants an entity. */
  rivalOf(name: ControllerName, entity: number): ControllerName | undefined {
    for (const controller of this.controllers) {
      if (controller.name === name) break;
      if (controller.wants(entity, name)) return controller.name;
    }
    return undefined;
  }

  isFreeFor(name: ControllerName, entity: number): boolean {
    return this.rivalOf(name, entity) === undefined;
  }

  permits(name: ControllerName, changes: Literal[]): boolean {
    for (const controller of this.controllers) {
      if (controller.name === name) break;
      if (controller.permits?.(changes) === false) return false;
    }
    return true;
  }

  /** What one controller wants has changed, so those below it let go or take up. */
  reviewBelow(name: ControllerName, entities?: readonly number[]): void {
    let isBelow = false;
    for (const controller of this.controllers) {
      if (isBelow) controller.review?.(entities);
      isBelow ||= controller.name === name;
    }
  }
}
