import { isVector } from '../export/formats.js';
import type { Stroke } from '../lines/types.js';
import { placeItem } from '../page/items.js';
import type { Image, Layer, Rectangle } from '../page/types.js';
import { InkwrightError } from '../spec/errors.js';
import type { Scene } from '../spec/scene.js';
import type { Stage, StageCamera } from '../stage/types.js';
import type { DocumentOptions } from './document.js';
import { needsPixels, type ShownFigure } from './figure/figure.js';
import { figureLayers } from './figure/layers.js';
import { reframe } from './figure/layout/views.js';
import { vectorsOf } from './figure/pages.js';
import type { Paper } from './paper.js';
import { joined, type Pending, pending } from './workers/pending.js';
import type { Vectors } from './workers/workers.js';

/** One view of a stage, as it is posed and hatched now, somewhere on a document's page. */
export interface Picture {
  stage: Stage;
  /** Its whole view fills `frame`, so the two have one shape. */
  camera: StageCamera;
  /** In millimetres. */
  frame: Rectangle;
  /** Keeps to the disc within a square frame. All its fills and strokes are then in one layer, `details`. */
  isDisc?: boolean;
  /** Leaves out the strokes that fail it. */
  keeps?: (stroke: Stroke) => boolean;
  /** In place of the paper's own, for this picture. */
  settings?: Partial<Pick<Scene, 'hiddenLines' | 'lines' | 'fills' | 'parameters'>>;
}

/** A picture's layers from the bottom to the top, in millimetres of the page, which a worker may still be drawing. */
export type Drawn = Layer[] | Pending<Layer[]>;

/** Wait for it before the stage is posed again. */
export async function drawPicture(picture: Picture, paper: Paper, options: DocumentOptions): Promise<Drawn> {
  const { figure, box } = figureOf(picture, paper);
  const { format, signal, paint, workers, cache } = options;
  const isPainted = format !== 'dxf' && needsPixels(figure.scene, 'pdf');
  const { keeps = () => true } = picture;
  const layersOf = ({ figure, drawings, fills }: Vectors): Layer[] => {
    const shown = drawings.map((drawing) => ({ ...drawing, strokes: drawing.strokes.filter(keeps) }));
    return figureLayers(figure, shown, fills).map((layer) => ({
      ...layer,
      items: layer.items.map((item) => placeItem(item, 1, box.x, box.y)),
    }));
  };
  const startVectors = async (): Promise<Drawn> => {
    const forked = await workers?.fork(figure, { format, signal });
    if (forked) return pending(() => forked.join().then(layersOf));
    return layersOf({ figure, ...(await vectorsOf({ ...figure, cache }, 0, { format, signal })) });
  };
  const drawn = isPainted && !isVector(format) ? layersOf({ figure, drawings: [], fills: [] }) : await startVectors();
  if (!isPainted) return drawn;
  if (!paint) throw new InkwrightError(`A document in the style ${paper.style.name} needs a browser.`);
  const png = await paint({ ...figure, scene: { ...figure.scene, background: [0, 0, 0, 0] } });
  const layers = await joined(drawn);
  const image: Image = { type: 'image', png, ...box };
  return [{ name: 'shading', pen: layers[0].pen, items: [image] }, ...layers];
}

/** A figure of whole pixels of the page, so that painted ones need no resampling, and the box that it covers. */
export function figureOf(
  { stage, camera, frame, isDisc, settings }: Picture,
  { scene, style, pxPerMm }: Paper,
): { figure: ShownFigure; box: Rectangle } {
  const [left, top] = [Math.floor(frame.x * pxPerMm), Math.floor(frame.y * pxPerMm)];
  const place = {
    x: frame.x * pxPerMm - left,
    y: frame.y * pxPerMm - top,
    width: frame.width * pxPerMm,
    height: frame.height * pxPerMm,
  };
  const size = { width: Math.ceil(place.x + place.width), height: Math.ceil(place.y + place.height) };
  const view = {
    camera: reframe(camera, place, size),
    ...(isDisc ? { ...place, isDetail: true } : { x: 0, y: 0, ...size }),
  };
  return {
    figure: {
      scene: { ...scene, ...settings, parameters: { ...scene.parameters, ...settings?.parameters }, size },
      style,
      stage: { scene: stage.scene, parts: stage.parts, bounds: stage.bounds, up: stage.up, unit: stage.unit },
      layout: { picture: { ...size, pxPerMm }, views: [view], annotation: [], morePages: [], warnings: [] },
      frameCount: 1,
      warnings: [],
    },
    box: { x: left / pxPerMm, y: top / pxPerMm, width: size.width / pxPerMm, height: size.height / pxPerMm },
  };
}
