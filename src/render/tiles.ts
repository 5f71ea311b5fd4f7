import { type Camera, Matrix4, type PerspectiveCamera } from 'three';
import { InkwrightError } from '../spec/errors.js';
import { pictureScale } from '../spec/lines.js';
import type { Rgba } from '../spec/parameters.js';
import type { Box, Frame, Tile } from './passes/frame.js';

/** Bounds the memory that a frame's targets take, whatever the viewport's size. */
const LARGEST_TILE_SAMPLES = 4608;
/** Tiles start on a multiple of this at least, so that per-tile grids line up across them. */
const LEAST_ALIGNMENT_PX = 16;

export interface TileColors {
  background: Rgba;
  paper: Rgba;
}

/** Cuts what is shown into tiles that overlap by as much as the graph's passes reach. */
export function* tilesOf(frame: Frame, shown: Box, colors: TileColors): Generator<Tile> {
  const { picture, samplesPerPx, graph } = frame;
  const cells = graph
    .livePasses()
    .flatMap(({ writes }) => writes.flatMap(({ spec }) => (spec.isUnaligned ? [] : (spec.cell ?? []))));
  const alignmentPx = Math.max(LEAST_ALIGNMENT_PX, ...cells);
  const overlapPx = Math.ceil(graph.reachPx());
  const limitPx = Math.floor(frame.gpu.renderer.capabilities.maxTextureSize / samplesPerPx);
  const marginsPx = 2 * (overlapPx + alignmentPx);
  const roomPx = Math.min(Math.max(Math.floor(LARGEST_TILE_SAMPLES / samplesPerPx), 2 * marginsPx), limitPx);

  /** Along one axis: each piece's finished span, and that span with its overlap. */
  const spansOf = (start: number, end: number, side: number): [number, number, number, number][] => {
    const padded = (from: number, to: number): [number, number, number, number] => [
      from,
      to,
      Math.min(from, Math.max(0, Math.floor((from - overlapPx) / alignmentPx) * alignmentPx)),
      Math.max(to, Math.min(side, Math.ceil((to + overlapPx) / alignmentPx) * alignmentPx)),
    ];
    const whole = padded(start, end);
    if (whole[3] - whole[2] <= roomPx) return [whole];
    if (roomPx - marginsPx < alignmentPx) {
      throw new InkwrightError(`The style reaches ${overlapPx} px, too far for this device; use a smaller picture`);
    }
    const step = Math.ceil((end - start) / Math.ceil((end - start) / (roomPx - marginsPx)));
    const count = Math.ceil((end - start) / step);
    return Array.from({ length: count }, (_, at) => padded(start + at * step, Math.min(end, start + (at + 1) * step)));
  };

  for (const [bottom, top, outerBottom, outerTop] of spansOf(shown.bottom, shown.top, picture.height)) {
    for (const [left, right, outerLeft, outerRight] of spansOf(shown.left, shown.right, picture.width)) {
      const outer = { left: outerLeft, bottom: outerBottom, right: outerRight, top: outerTop };
      yield tileOf(frame, { left, bottom, right, top }, outer, colors);
    }
  }
}

/** Whether the box is the whole picture, and small enough to be drawn as one tile whatever the passes. */
export function isOneTile({ picture, samplesPerPx, gpu }: Frame, { left, bottom, right, top }: Box): boolean {
  const isWhole = left === 0 && bottom === 0 && right === picture.width && top === picture.height;
  const largest = Math.min(LARGEST_TILE_SAMPLES, gpu.renderer.capabilities.maxTextureSize);
  return isWhole && Math.max(right, top) * samplesPerPx <= largest;
}

/** A camera that sees just this box of the picture. */
export function cameraFor(frame: Frame, { left, bottom, right, top }: Box): Camera {
  const { camera, picture, gpu } = frame;
  const [width, height] = [right - left, top - bottom];
  if (left === 0 && bottom === 0 && width === picture.width && height === picture.height) return camera;
  // One camera is reused, since three keeps state for each one that it meets.
  const { cropped } = gpu.cache.get(`camera ${camera.type}`, () => ({
    cropped: new (camera.constructor as new () => Camera)(),
    dispose() {},
  }));
  cropped.copy(camera, false);
  cropped.matrixWorldAutoUpdate = false;
  cropped.matrixAutoUpdate = false;
  const crop = new Matrix4()
    .makeScale(picture.width / width, picture.height / height, 1)
    .setPosition((picture.width - left - right) / width, (picture.height - bottom - top) / height, 0);
  cropped.projectionMatrix.premultiply(crop);
  cropped.projectionMatrixInverse.copy(cropped.projectionMatrix).invert();
  return cropped;
}

function tileOf(frame: Frame, finished: Box, outer: Box, { background, paper }: TileColors): Tile {
  const { picture, samplesPerPx } = frame;
  const width = (outer.right - outer.left) * samplesPerPx;
  const height = (outer.top - outer.bottom) * samplesPerPx;
  const camera = cameraFor(frame, outer);
  const { near, far } = camera as PerspectiveCamera;
  const projection = camera.projectionMatrix.elements;
  const originPx = [outer.left, outer.bottom] as const;
  return {
    width,
    height,
    originPx,
    finished,
    camera,
    uniforms: {
      inkPictureSize: [picture.width, picture.height],
      inkTileOriginPx: originPx,
      inkLastTexel: [width - 1, height - 1],
      inkSamplesPerPx: samplesPerPx,
      inkScale: pictureScale(picture),
      inkTime: frame.time,
      inkBackground: background,
      inkPaperColor: paper.slice(0, 3),
      inkRay: [
        2 / (width * projection[0]),
        2 / (height * projection[5]),
        (projection[8] - projection[12] - 1) / projection[0],
        (projection[9] - projection[13] - 1) / projection[5],
      ],
      inkPerspective: projection[15] === 0 ? 1 : 0,
      inkNearFar: [near, far],
    },
  };
}
