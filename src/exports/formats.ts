export const EXPORT_FORMATS = ["fountain", "ink", "twee", "csv", "html", "gltf"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];
