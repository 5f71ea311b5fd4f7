declare module 'occt-import-js' {
  export interface OcctMesh {
    name: string;
    /** Linear RGB. */
    color?: number[];
    brep_faces: { first: number; last: number; color: number[] | null }[];
    attributes: { position: { array: number[] } };
    index: { array: number[] };
  }
  export interface OcctNode {
    name: string;
    meshes: number[];
    children: OcctNode[];
  }
  export interface OcctResult {
    success: boolean;
    root: OcctNode;
    meshes: OcctMesh[];
  }
  export interface Occt {
    ReadFile(format: 'step' | 'iges', bytes: Uint8Array, parameters: object): OcctResult;
  }
  export default function start(settings: object): Promise<Occt>;
}

declare module 'draco3d/draco_decoder_nodejs.js' {
  export default function start(settings: object): Promise<import('draco3d').DecoderModule>;
}

declare module 'saxen' {
  type Decode = (text: string) => string;
  export class Parser {
    on(
      event: 'openTag',
      handle: (name: string, attributes: () => Record<string, string>, decode: Decode) => void,
    ): void;
    on(event: 'closeTag', handle: (name: string) => void): void;
    on(event: 'text', handle: (text: string, decode: Decode) => void): void;
    on(event: 'cdata', handle: (text: string) => void): void;
    on(event: 'error', handle: (error: Error) => void): void;
    write(xml: string): void;
    end(): void;
  }
}
