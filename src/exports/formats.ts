export const EXPORT_FORMATS = ["fountain", "ink", "twee", "csv", "html", "gltf"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** An arc to be exported has a dead end, or may have. */
export class Unfinished extends Error {
  constructor(
    readonly status: "impossible" | "undecided",
    message: string,
  ) {
    super(message);
  }
}
