import type { ReactNode } from "react";

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** A cell of a table. `none` is shown where there is nothing to share out. */
export function Share({ part, whole, none }: { part: number; whole: number; none?: string }): ReactNode {
  const percent = `${whole > 0 ? Math.round((part / whole) * 100) : 0}%`;
  return (
    <td className="share" style={{ "--share": percent }}>
      {whole > 0 ? percent : (none ?? percent)}
    </td>
  );
}
