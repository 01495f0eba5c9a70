import type { ExporterApi } from "../../workers/exporter.worker";
import { WorkerLink } from "../jobs/worker-link";

export const exporter = new WorkerLink<ExporterApi>(
  () => new Worker(new URL("../../workers/exporter.worker.ts", import.meta.url), { type: "module" }),
);
