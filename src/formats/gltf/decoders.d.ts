/** What we use of the modules that scripts/decoders-plugin.js makes. */
declare module "virtual:draco" {
  interface DracoMesh {
    num_faces(): number;
    num_points(): number;
  }
  export default function start(): Promise<{
    Decoder: new () => { DecodeBufferToMesh(buffer: unknown, mesh: DracoMesh): unknown };
  }>;
  export type { DracoMesh };
}

declare module "virtual:basis" {
  interface Ktx2File {
    isValid(): boolean;
    getWidth(): number;
    getHeight(): number;
    startTranscoding(): number;
    transcodeImage(
      into: Uint8Array,
      level: number,
      layer: number,
      face: number,
      format: number,
      alphaAsColor: number,
      firstChannel: number,
      secondChannel: number,
    ): number;
    close(): void;
    delete(): void;
  }
  export default function start(): Promise<{ initializeBasis(): void; KTX2File: new (bytes: Uint8Array) => Ktx2File }>;
}
