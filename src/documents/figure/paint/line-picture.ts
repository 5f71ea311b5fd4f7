import type { Mesh, Object3D } from 'three';
import { blankPixels, blendPixel, fillPixels, type Pixels } from '../../../export/pixels.js';
import { type Mark, marksOf } from '../../../export/raster/marks.js';
import { paintMarks } from '../../../export/raster/raster.js';
import { objectsById } from '../../../lines/part-ids.js';
import { nextTask } from '../../../lines/steps.js';
import { surfaceKind } from '../../../mesh/materials/surface-kind.js';
import { NOTHING, PartMap } from '../../../page/balloons/part-map.js';
import { type Surfaces, surfacesOf } from '../../../page/balloons/spots.js';
import { resolveLineStyle } from '../../../spec/lines.js';
import type { TaskOptions } from '../../../spec/resolver.js';
import { linedMaterialOf } from '../../../stage/pens.js';
import { pxPerMmOf } from '../../paper.js';
import { share } from '../../share.js';
import type { ShownFigure } from '../figure.js';
import { fillsForPage } from '../fills/fills.js';
import { figureLayers } from '../layers.js';
import { reframe, uncoveredRegionOf } from '../layout/views.js';
import { linesForPage } from '../lines.js';
import { strokeLayers } from '../strokes.js';
import { cutIntoBands, type Tile } from './tiles.js';

const BAND_PIXELS = 2 ** 22;
/** How much of the progress bar finding the lines takes. */
const LINES_SHARE = 0.6;
/** An outline this wide hides the steps of the fill inside it. */
const COVERING_WIDTH_PX = 1.3;

/**
 * One frame of a figure that is lines on plain paper, as bands from the top down, with no GPU. As there, parts are
 * opaque on a clear background, and glass pales the lines behind it. With vector fills given outright, it is
 * the picture of the SVG.
 */
export async function* paintLinePicture(figure: ShownFigure, frame: number, task: TaskOptions): AsyncGenerator<Pixels> {
  const { scene, style, stage, layout } = figure;
  const { picture, views } = layout;
  const drawings = await linesForPage(figure, frame, share(task, 0, LINES_SHARE));
  const objects = objectsById(stage.scene);
  const isGlass = (object?: Object3D): boolean => surfaceKind(object && linedMaterialOf(object as Mesh)) === 'glass';
  const marksOn = (glass: boolean): Mark[] => {
    const own = drawings.map((drawing) => {
      const isOwn = drawing.parts.map(({ id }) => isGlass(objects.get(id)) === glass);
      return { ...drawing, strokes: drawing.strokes.filter(({ part }) => isOwn[part]) };
    });
    return marksOf(strokeLayers(figure, own), pxPerMmOf(picture));
  };
  const isFilled = scene.fills === 'vector';
  const under = isFilled
    ? marksOf(
        figureLayers(figure, drawings, await fillsForPage(figure, frame, { signal: task.signal })),
        pxPerMmOf(picture),
      )
    : marksOn(false);
  const over = (isFilled ? [] : marksOn(true)).concat(marksOf(layout.annotation, pxPerMmOf(picture)));

  const background = scene.background ?? style.background;
  const surfaces = surfacesOf(stage.scene, []);
  const isCovering = !isFilled && (background[3] < 1 || surfaces.glass.length > 0);
  const largest = { width: picture.width, height: Math.ceil(BAND_PIXELS / picture.width) };
  const bands = cutIntoBands(picture, views, largest);
  for (const [index, { y, height, tiles }] of bands.entries()) {
    task.signal?.throwIfAborted();
    const band = fillPixels(blankPixels(picture.width, height), background);
    const covers = isCovering ? tiles.flatMap((tile) => coverOf(figure, surfaces, tile, band, y) ?? []) : [];
    if (background[3] < 1) for (const cover of covers) cover('solid');
    paintMarks(band, y, under);
    if (surfaces.glass.length > 0) for (const cover of covers) cover('glass');
    paintMarks(band, y, over);
    task.onProgress?.(LINES_SHARE + ((1 - LINES_SHARE) * (index + 1)) / bands.length);
    await nextTask();
    yield band;
  }
}

/** Gives a function that lays paper on the band: where the tile shows a solid, or as strongly as its nearest glass. */
function coverOf(
  { scene, style, layout: { picture, views } }: ShownFigure,
  { solid, glass }: Surfaces,
  { x, y, width, height, view }: Tile,
  band: Pixels,
  bandTop: number,
): ((kind: keyof Surfaces) => void) | undefined {
  if (view === undefined) return undefined;
  const isStepHidden = resolveLineStyle(style, scene.parameters, picture).pens.outline.widthPx >= COVERING_WIDTH_PX;
  const samples = isStepHidden ? 1 : 2;
  const camera = reframe(views[view].camera, { ...picture, x: -x, y: -y }, { width, height });
  const map = new PartMap(camera, samples * width, samples * height);
  for (const surface of solid) map.draw({ ...surface, part: glass.length });
  const solids = map.parts.slice();
  for (const [part, surface] of glass.entries()) map.draw({ ...surface, part });

  const paper = scene.background?.[3] ? scene.background : style.background;
  const inView = uncoveredRegionOf(views[view], views);
  return (kind) => {
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        let alpha = 0;
        for (let sample = 0; sample < samples * samples; sample++) {
          const cell =
            (row * samples + Math.floor(sample / samples)) * map.columns + column * samples + (sample % samples);
          if (solids[cell] !== NOTHING && kind === 'solid') alpha++;
          else if (map.parts[cell] !== solids[cell] && kind === 'glass') alpha += glass[map.parts[cell]].opacity;
        }
        if (alpha === 0 || inView(x + column + 0.5, y + row + 0.5) < 0) continue;
        blendPixel(band.data, (y - bandTop + row) * band.width + x + column, paper, alpha / (samples * samples));
      }
    }
  };
}
