/** What lies behind the handle that "beatwright/background" exports. */
import type * as api from "../api";
import { InputError } from "../model/problem";
import type { Background } from "../simulation/background";

const backgrounds = new WeakMap<object, Background>();

export function handleForBackground(background: Background): api.Background {
  const handle = Object.freeze({ name: "background" });
  backgrounds.set(handle, background);
  return handle;
}

export function backgroundBehind(handle: unknown): Background | undefined {
  const found = backgrounds.get(Object(handle));
  if (!found && handle !== undefined)
    throw new InputError('Expected what "beatwright/background" exports.', "options.background");
  return found;
}
