import { type Id, lookup } from "../../engine/model/ids";
import type { Project } from "../../engine/model/project";

export const colorOf = ({ intentions }: Pick<Project, "intentions">, intention: Id | undefined): string =>
  lookup(intentions, intention ?? "")?.color ?? "#8b93a5";

/** From a cool grey at the lowest level to a warm red at the top. */
export function colorOfLevel(level: number, top: number): string {
  const share = Math.min(1, (level - 1) / Math.max(1, top - 1));
  return `oklch(${0.72 + Math.sin(share * Math.PI) * 0.06 - share * 0.04} ${0.03 + Math.sqrt(share) * 0.13} ${270 - share * 235})`;
}
