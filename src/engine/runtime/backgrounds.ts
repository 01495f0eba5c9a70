/** What lies behind the handle that "beatwright/background" exports. */
import type * as api from "../api";
import { InputError } from "../model/problem";
import type { Background } from "../simulation/background";
import type { pictureOf } from "../simulation/picture";

export type Surroundings = Background & { pictureOf: typeof pictureOf };

const backgrounds = new WeakMap<object, Surroundings>();

export function handleForBackground(background: Surroundings): api.Background {
  const handle = Object.freeze({ name: "background" });
  backgrounds.set(handle, background);
  return handle;
}

export function backgroundBehind(handle: unknown): Surroundings | undefined {
  const found = backgrounds.get(Object(handle));
  if (!found && handle !== undefined)
    throw new InputError('Expected what "beatwright/background" exports.', "options.background");
  return found;
}
