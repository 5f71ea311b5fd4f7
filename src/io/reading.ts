import type { AnimationClip, Texture } from 'three';
import type { Tessellator } from '../cad/tessellation/job.js';
import { InkwrightError } from '../spec/errors.js';
import { checkLimit, Fault } from '../spec/faults.js';
import { firstFew } from '../spec/first-few.js';
import { pathBeside, type Resolver, type TaskOptions } from '../spec/resolver.js';
import { type Decode, decodeAs, decodeUtf8, SOME_ENCODINGS } from '../spec/text.js';
import { sniffWrongDownload } from './content-sniffing.js';
import { encodedTexture } from './images/encoded.js';
import type { Model } from './model.js';

export interface LoadOptions extends TaskOptions {
  /** Meshes with no normals are smoothed across edges that bend by no more than this. Default: 30. */
  creaseAngleDeg?: number;
  /** False leaves meshes with the normals that the file has, or with none: quicker, and enough for lines alone. */
  normals?: boolean;
  /** How many pixels the whole model will span; STEP and IGES are tessellated to look round at it. Default: 1600. */
  pictureSidePx?: number;
  /** Runs OpenCascade for STEP and IGES, perhaps in workers or from a cache. Default: in this thread. */
  tessellator?: Tessellator;
  /** Of names, where the file states none: a label such as `gbk`. Default: UTF-8, or else Windows-1252 and a warning. */
  encoding?: string;
}

/** What a format's reader gives. Positions may still be doubles; tracks name their objects by `uuid`. */
export type Content = Pick<Model, 'root' | 'up' | 'statedUp' | 'unit' | 'authoredUnit'> & { clips?: AnimationClip[] };

/** A URL with a host, or a Windows network share. */
const REMOTE = /^(?!file:\/\/([/.]|[a-z]:))([a-z][a-z\d+.-]+:)?[\\/]{2}/i;

const MOST_NAMED = 8;

/** One file being read, with the way to the files that it names. */
export class Reading {
  readonly warnings = new Set<string>();
  /** For each kind of content that is not drawn, the parts that have it. */
  readonly #skipped = new Map<string, Set<string>>();
  readonly #textures = new Map<string, Promise<Texture | undefined>>();

  constructor(
    readonly path: string,
    readonly bytes: Uint8Array,
    private readonly resolver: Resolver,
    readonly options: LoadOptions,
  ) {}

  /** The file's name with no folder or extension. */
  get name(): string {
    return fileNameOf(this.path).replace(/\.[^.]*$/, '');
  }

  /** `message` is worded to follow the file's name. */
  warn(message: string): void {
    this.warnings.add(`${this.path} ${message}`);
  }

  /** Notes content that would show in the picture, but is not read. `what` is a plural, such as `NURBS surfaces`. */
  leaveOut(what: string, part: string = this.name): void {
    this.#skipped.set(what, (this.#skipped.get(what) ?? new Set<string>()).add(part || this.name));
  }

  /** A sentence for each kind of content that was left out, worded to follow the file's name. */
  get omissions(): string[] {
    return [...this.#skipped].map(([what, parts]) => `has ${what}, which are left out: ${someNames([...parts])}`);
  }

  /** Decodes text whose encoding the file does not state. */
  readonly text: Decode = (bytes) => {
    const { encoding } = this.options;
    if (!encoding) return this.utf8Text(bytes);
    const text = decodeAs(bytes, encoding);
    if (text.includes('\uFFFD')) this.warn(`holds text that is not ${encoding}; check --encoding`);
    return text;
  };

  /** Decodes text that should be UTF-8, which some exporters write in their machine's code page all the same. */
  readonly utf8Text: Decode = (bytes) => {
    const text = decodeUtf8(bytes);
    if (text !== undefined) return text;
    if (this.options.encoding) return this.text(bytes);
    this.warn(
      `holds text that is not UTF-8, read as Windows-1252; if names look wrong, give --encoding, such as ${SOME_ENCODINGS}`,
    );
    return decodeAs(bytes);
  };

  /** Reads a file that this one names, or that a side file of it (`namedIn`) does. */
  async sideFile(reference: string, namedIn: string = this.path): Promise<Uint8Array> {
    if (reference.startsWith('data:')) return decodeBase64(unescapeUri(reference.slice(reference.indexOf(',') + 1)));
    return (await this.findSideFile(reference, namedIn)).bytes;
  }

  /** As `sideFile`, with the path at which it was found. */
  async findSideFile(reference: string, namedIn: string): Promise<{ path: string; bytes: Uint8Array }> {
    if (REMOTE.test(unescapeUri(reference))) {
      throw new Fault(`names ${reference}, but nothing is fetched from a network; save that file beside the model`);
    }
    let cause: string | undefined;
    for (const place of likelyPlaces(reference)) {
      this.options.signal?.throwIfAborted();
      try {
        const path = pathBeside(namedIn, place);
        const bytes = await this.resolver.read(path);
        checkLimit('fileBytes', bytes.length);
        const wrongContent = sniffWrongDownload(bytes);
        if (wrongContent) throw new Fault(`needs ${reference}, which ${wrongContent}`);
        return { path, bytes };
      } catch (error) {
        if (!(error instanceof InkwrightError)) throw error;
        cause ??= error.message;
      }
    }
    throw new Fault(`needs ${reference}: ${cause}`);
  }

  /** Runs a step without which the model can still be drawn: its fault becomes a warning. */
  async optional<T>(lost: string, step: () => Promise<T>): Promise<T | undefined> {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.warn(`${error.message} (drawn without ${lost})`);
      return undefined;
    }
  }

  /** A new texture for the image of this name, which is read once. Undefined, with a warning, if it is unusable. */
  async texture(
    name: string,
    read: () => Promise<Uint8Array> | Uint8Array = () => this.sideFile(name),
  ): Promise<Texture | undefined> {
    if (!this.#textures.has(name)) {
      const label = name.startsWith('data:') ? 'embedded image' : name;
      this.#textures.set(
        name,
        this.optional('that texture', async () => encodedTexture(label, await read())),
      );
    }
    return (await this.#textures.get(name))?.clone();
  }
}

export function someNames(names: string[]): string {
  const quoted = names.map((name) => JSON.stringify(name));
  return firstFew(quoted, MOST_NAMED);
}

export function fileNameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** Exporters write paths of their author's machine, and escape them or not. */
function likelyPlaces(reference: string): Set<string> {
  const written = reference.replace(/^file:(\/\/\/(?=[a-z]:)|\/\/)?/i, '');
  const paths = [unescapeUri(written), written];
  const fileName = fileNameOf(paths[0]);
  return new Set([...paths, fileName, `textures/${fileName}`]);
}

export function unescapeUri(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

export function decodeBase64(base64: string): Uint8Array {
  let text: string;
  try {
    text = atob(base64);
  } catch {
    throw new Fault('holds embedded data that is not valid base64');
  }
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
