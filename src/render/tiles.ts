import { type Camera, Matrix4, type PerspectiveCamera } from 'three';
import { withoutUserData } from '../mesh/without-user-data.js';
import { InkwrightError } from '../spec/errors.js';
import { pictureScale } from '../spec/lines.js';
import type { Rgba } from '../spec/parameters.js';
import { TargetTally } from './gpu/target-pool.js';
import type { Box, Frame, Target, Tile } from './passes/frame.js';

/** What a frame's targets may take, whatever the viewport's size. Phones and shared GPUs give up not far above. */
export const TILE_BYTES = 256e6;
const LEAST_TILE_BYTES = TILE_BYTES / 8;

/** For after a lost context, whose likeliest cause is a lack of memory. */
export const halvedTileBytes = (bytes: number): number => Math.max(bytes / 2, Math.min(bytes, LEAST_TILE_BYTES));

/** The sheet of paper is kept from frame to frame, outside the graph. */
const PAPER_BYTES_PER_SAMPLE = 4;
/** Each tile draws the meshes again, which is taken to cost as much as shading this many pixels. */
const TILE_COST_PX = 50_000;
/** Tiles start on a multiple of this at least, so that per-tile grids line up across them. */
const LEAST_ALIGNMENT_PX = 16;

export interface TileColors {
  background: Rgba;
  paper: Rgba;
}

/**
 * Software GL keeps its targets in main memory, and pays in full for every overlap. It may take these multiples of the
 * bytes, and takes the least at which tiles add no more than this share to its work.
 */
const SOFTWARE_ALLOWANCES = [2, 4, 8];
const SOFTWARE_OVERHEAD = 0.1;

/** Along one axis: a piece's finished span, and that span with its overlap. */
type Span = [from: number, to: number, outerFrom: number, outerTo: number];

type Grid = [columns: Span[], rows: Span[]];

const outerLength = ([[, , from, to]]: Span[]): number => to - from;

const costOf = ([columns, rows]: Grid): number =>
  columns.length * rows.length * (outerLength(columns) * outerLength(rows) + TILE_COST_PX);

/** Cuts what is shown into tiles that fit in the frame's bytes, and overlap by as much as the graph's passes reach. */
export function* tilesOf(frame: Frame, shown: Box, colors: TileColors, isOneTile: boolean): Generator<Tile> {
  const [columns, rows] = isOneTile ? gridOf(frame, shown, Infinity) : gridFor(frame, shown);
  for (const [bottom, top, outerBottom, outerTop] of rows) {
    for (const [left, right, outerLeft, outerRight] of columns) {
      const outer = { left: outerLeft, bottom: outerBottom, right: outerRight, top: outerTop };
      yield tileOf(frame, { left, bottom, right, top }, outer, colors);
    }
  }
}

/** Whether the box is the whole picture, and the passes that make `result` fit in one tile. */
export function fitsOneTile(frame: Frame, { left, bottom, right, top }: Box, result: Target): boolean {
  const isWhole = left === 0 && bottom === 0 && right === frame.picture.width && top === frame.picture.height;
  return isWhole && Math.max(right, top) <= longestSidePx(frame) && right * top <= mostPixels(frame, [result]);
}

const longestSidePx = ({ gpu, samplesPerPx }: Frame): number =>
  Math.floor(gpu.renderer.capabilities.maxTextureSize / samplesPerPx);

/** In one tile, with its overlap. */
function mostPixels({ graph, samplesPerPx, tileBytes }: Frame, wanted?: Target[]): number {
  const tally = new TargetTally();
  graph.dryRun(tally, wanted);
  const hasPaper = graph.livePasses(wanted).some(({ name }) => name === 'paper');
  const bytesPerSample = tally.bytesPerSample + (hasPaper ? PAPER_BYTES_PER_SAMPLE : 0);
  // A shadow map does not shrink with the tiles, so it must not crowd them out.
  return Math.max(tileBytes - tally.fixedBytes, tileBytes / 2) / (bytesPerSample * samplesPerPx ** 2);
}

function gridFor(frame: Frame, shown: Box): Grid {
  let grid = gridOf(frame, shown, mostPixels(frame));
  if (grid.every((spans) => spans.length === 1) || !frame.gpu.isSoftware) return grid;
  const fairCost = (1 + SOFTWARE_OVERHEAD) * costOf(gridOf(frame, shown, Infinity));
  for (const allowance of SOFTWARE_ALLOWANCES) {
    if (costOf(grid) <= fairCost) break;
    grid = gridOf(frame, shown, mostPixels({ ...frame, tileBytes: allowance * frame.tileBytes }));
  }
  return grid;
}

/** The columns and rows that cost least to draw, of those whose tiles have at most so many pixels. */
function gridOf(frame: Frame, shown: Box, mostPx: number): Grid {
  const { picture, graph } = frame;
  const cells = graph
    .livePasses()
    .flatMap(({ writes }) => writes.flatMap(({ spec }) => (spec.isUnaligned ? [] : (spec.cell ?? []))));
  const alignmentPx = Math.max(LEAST_ALIGNMENT_PX, ...cells);
  const overlapPx = Math.ceil(graph.reachPx());
  // Pieces no longer than their overlap would save little memory, at many times the work.
  const choicesAlong = (start: number, end: number, side: number): Span[][] =>
    Array.from({ length: Math.max(1, Math.floor((end - start) / (overlapPx + alignmentPx))) }, (_, cuts) =>
      spansOf([start, end], side, cuts + 1, { overlapPx, alignmentPx }),
    ).filter((spans) => outerLength(spans) <= longestSidePx(frame));
  const [oneColumn, oneRow] = [
    spansOf([shown.left, shown.right], picture.width, 1, { overlapPx, alignmentPx }),
    spansOf([shown.bottom, shown.top], picture.height, 1, { overlapPx, alignmentPx }),
  ];
  const [width, height] = [oneColumn, oneRow].map(outerLength);
  if (width * height <= mostPx && Math.max(width, height) <= longestSidePx(frame)) return [oneColumn, oneRow];

  const across = choicesAlong(shown.left, shown.right, picture.width);
  const up = choicesAlong(shown.bottom, shown.top, picture.height);
  if (across.length === 0 || up.length === 0) {
    throw new InkwrightError(`The style reaches ${overlapPx} px, too far for this device; use a smaller picture`);
  }
  let best: Grid = [across[across.length - 1], up[up.length - 1]];
  let leastCost = Infinity;
  for (const columns of across) {
    const rows = up.find((spans) => outerLength(columns) * outerLength(spans) <= mostPx);
    const cost = rows ? costOf([columns, rows]) : Infinity;
    if (rows && cost < leastCost) [best, leastCost] = [[columns, rows], cost];
  }
  return best;
}

/** With their overlaps the pieces are equally long, so that one set of targets serves them all. */
function spansOf(
  [start, end]: [number, number],
  side: number,
  count: number,
  { overlapPx, alignmentPx }: { overlapPx: number; alignmentPx: number },
): Span[] {
  const spans = Array.from({ length: count }, (_, at): Span => {
    const [from, to] = [at, at + 1].map((cut) => start + Math.round((cut * (end - start)) / count));
    return [
      from,
      to,
      Math.min(from, Math.max(0, Math.floor((from - overlapPx) / alignmentPx) * alignmentPx)),
      Math.max(to, Math.min(side, Math.ceil((to + overlapPx) / alignmentPx) * alignmentPx)),
    ];
  });
  if (count === 1) return spans;
  const last = spans[count - 1][3];
  const longest = Math.max(...spans.map(([, , from, to]) => to - from));
  // The last piece too must start on the alignment.
  const length = last - Math.floor((last - longest) / alignmentPx) * alignmentPx;
  return spans.map(([from, to, outerFrom]) => {
    const shifted = Math.min(outerFrom, last - length);
    return [from, to, shifted, shifted + length];
  });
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
  cropped.copy(withoutUserData(camera), false);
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
      inkWorldFromView: camera.matrixWorldInverse.clone().invert(),
    },
  };
}
