import type { StepSource } from '../../../cad/products/product-tree.js';
import { readStep } from '../../../cad/read-step.js';
import { deflectionShare } from '../../../cad/tessellation/job.js';
import { checkLimit, Fault } from '../../../spec/faults.js';
import { pathBeside } from '../../../spec/resolver.js';
import { withoutByteOrderMark } from '../../../spec/text.js';
import { gunzip, joinPieces } from '../../bytes/inflate.js';
import { partKey, Zip } from '../../bytes/zip.js';
import { isGzip, isZip } from '../../content-sniffing.js';
import { type Content, fileNameOf, type Reading } from '../../reading.js';
import { unitOfLength } from '../../units.js';
import { upOfWriter } from '../up-axis.js';
import { objectsOf } from './objects.js';
import { threadTessellator } from './tessellator.js';

const STEP_NAME = /\.(ste?p|p21)$/;

export async function read(reading: Reading): Promise<Content> {
  const { tessellator = threadTessellator(), pictureSidePx, signal, onProgress } = reading.options;
  const files = new StepFiles(reading);
  const { nodes, unitMm } = await readStep(files.unpacked(reading), {
    name: reading.name,
    decode: reading.text,
    open: (reference, namedIn) => files.open(reference, namedIn),
    warn: (message) => reading.warn(message),
    tessellator,
    share: deflectionShare(pictureSidePx),
    signal,
    onProgress: (fraction) => onProgress?.(0.1 + 0.6 * fraction),
  });
  return {
    root: objectsOf(nodes),
    up: 'z',
    statedUp: upOfWriter(reading.bytes, 'step'),
    unit: 'mm',
    authoredUnit: unitOfLength(unitMm),
  };
}

/** The way to STEP files, on their own or zipped. An entry of a zip has the archive's path as its folder. */
class StepFiles {
  readonly #homes = new Map<string, { zip: Zip; archive: string; entry: string }>();
  readonly #opened = new Map<string, StepSource>();

  constructor(private readonly reading: Reading) {}

  async open(reference: string, namedIn: string): Promise<StepSource> {
    const home = this.#homes.get(namedIn);
    const entry = home && [pathBeside(home.entry, reference), fileNameOf(reference)].find((name) => home.zip.has(name));
    if (home && entry) return this.#entry(home.zip, home.archive, partKey(entry));
    const found = await this.reading.findSideFile(reference, home?.archive ?? namedIn);
    try {
      const source = this.#opened.get(found.path) ?? this.unpacked(found);
      this.#opened.set(found.path, source);
      return source;
    } catch (error) {
      throw error instanceof Fault ? new Fault(`needs ${reference}, which ${error.message}`) : error;
    }
  }

  unpacked({ path, bytes }: StepSource): StepSource {
    if (!isZip(bytes)) return { path, bytes: withoutByteOrderMark(isGzip(bytes) ? gunzip(bytes) : bytes) };
    const zip = new Zip(bytes);
    return this.#entry(zip, path, mainEntry(zip, path));
  }

  #entry(zip: Zip, archive: string, entry: string): StepSource {
    const path = `${archive}/${entry}`;
    checkLimit('fileBytes', zip.sizeOf(entry));
    const source = this.#opened.get(path) ?? { path, bytes: withoutByteOrderMark(joinPieces(zip.pieces(entry))) };
    this.#homes.set(path, { zip, archive, entry });
    this.#opened.set(path, source);
    return source;
  }
}

/** ISO 10303-21 gives the root of an archive a fixed name; other writers give it the archive's. */
function mainEntry(zip: Zip, path: string): string {
  const all = zip.names.filter((name) => !/(^|\/)(\.|__macosx\/|$)/.test(name));
  const names = all.length === 1 ? all : all.filter((name) => STEP_NAME.test(name));
  const stemOf = (name: string): string => partKey(fileNameOf(name)).replace(/\.[^.]*$/, '');
  const main = names.length === 1 ? names[0] : names.find((name) => ['iso-10303', stemOf(path)].includes(stemOf(name)));
  if (main) return main;
  throw new Fault(
    names.length === 0
      ? 'is a zip archive with no STEP file in it'
      : `holds ${names.length} STEP files, and none has its name; unpack it, and name the one to draw`,
  );
}
