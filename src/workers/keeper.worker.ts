import { expose } from "comlink";
import type { Patch } from "../engine/model/tables";
import { storeProject } from "./database";
import { project, update } from "./mirror";

const keeper = {
  update,
  /** Resolves once the browser has confirmed the write. */
  store(key: string, patch: Patch): Promise<void> {
    update(patch);
    return storeProject(key, project());
  },
};

export type KeeperApi = typeof keeper;
expose(keeper);
