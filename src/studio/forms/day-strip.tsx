import type { ReactNode } from "react";

export interface Stretch {
  /** Hours from the strip's midnight. One that ends before it begins runs round through midnight. */
  from: number;
  to: number;
  color: string;
  title: string;
}

/** The 24 hours of a day. Later stretches lie over earlier ones. */
export function DayStrip({ label, stretches, now }: { label: string; stretches: Stretch[]; now?: number }): ReactNode {
  const percent = (hours: number): string => `${(hours / 24) * 100}%`;
  const pieces = stretches.flatMap((each) =>
    each.to < each.from
      ? [
          { ...each, to: 24 },
          { ...each, from: 0 },
        ]
      : each,
  );
  return (
    <div className="day-strip" role="img" aria-label={label}>
      <div>
        {pieces.map(({ from, to, color, title }, i) => (
          <i key={i} title={title} style={{ left: percent(from), width: percent(to - from), background: color }} />
        ))}
        {now !== undefined && <b style={{ left: percent(now) }} />}
      </div>
      <p className="muted">
        {[0, 6, 12, 18, 24].map((hour) => (
          <span key={hour}>{hour}</span>
        ))}
      </p>
    </div>
  );
}
