export type { DetailSettings, Marker, Observer, Occluder } from "./schemas/viewing";
