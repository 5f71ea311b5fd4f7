import start, { type OcctResult } from 'occt-import-js';
import { damaged } from '../../faults.js';
import type { Reading } from '../../reading.js';
import { occtWasmUrl } from '../../wasm-urls.js';

const DEFAULT_PICTURE_SIDE_PX = 1600;
/** How far a chord may stray from its curve. */
const DEFLECTION_PX = 0.25;
/** The widest step around a circle, however small: it keeps holes round when a picture shows only a detail. */
const STEP_ANGLE_RAD = 0.35;

/** OpenCascade's triangles, in millimetres. Each file gets an instance of its own, since none gives its memory back. */
export async function tessellate(
  format: 'step' | 'iges',
  bytes: Uint8Array,
  { options }: Reading,
): Promise<OcctResult> {
  const silent = (): void => {};
  const occt = await start({ locateFile: occtWasmUrl, print: silent, printErr: silent });
  options.signal?.throwIfAborted();
  const result = occt.ReadFile(format, bytes, {
    linearUnit: 'millimeter',
    linearDeflectionType: 'bounding_box_ratio',
    linearDeflection: DEFLECTION_PX / (options.pictureSidePx ?? DEFAULT_PICTURE_SIDE_PX),
    angularDeflection: STEP_ANGLE_RAD,
  });
  if (!result.success) throw damaged(`it holds no shape that can be read as ${format.toUpperCase()}`);
  return result;
}
