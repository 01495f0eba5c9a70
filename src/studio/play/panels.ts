import type { Part } from "../ui/split";

/** What a lens puts around the stage. */
export interface Panels {
  left?: Part;
  below?: Part;
  right: Part;
}
