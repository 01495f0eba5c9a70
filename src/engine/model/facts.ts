import type { Fact } from "./project";

/** It follows from other facts, and is never set. */
export const isWorkedOut = ({ means, builtIn }: Fact): boolean =>
  means !== undefined || builtIn === "together" || builtIn === "route";
