import { compositionOf, type Figure, fitDepthRange, type Layout, paintMarks, type Stage } from 'inkwright/figure';
import { blankPaper } from '../render-context.js';
import { annotatedViewOf } from './picking.js';
import type { Circle, Handles, Liftable, Lifted } from './types.js';

type Layer = Layout['annotation'][number];
type Item = Layer['items'][number];

const LAYERS = { balloon: 'callouts', leader: 'callouts', inset: 'details', mark: 'details', dimension: 'dimensions' };

export function handlesOf(figure: Figure): Handles {
  const { stage, layout } = figure;
  const { camera, x, y, width, height } = annotatedViewOf(figure);
  const indices = new Map(stage.parts.map((part, index) => [part, index]));
  const discs = insetDiscsOf(layout);
  camera.updateMatrixWorld();
  return {
    picture: layout.picture,
    view: { x, y, width, height },
    clipFromWorld: camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse).elements,
    balloons: (layout.callouts ?? []).map((callout, at) => ({
      ...callout,
      parts: layout.calloutParts?.[at].map((part) => indices.get(part) as number) ?? [],
    })),
    dimensions: layout.dimensions,
    insets: (layout.details ?? []).map((own, at) => ({ ...own, ...discs[at], part: indices.get(own.part) as number })),
  };
}

const insetDiscsOf = ({ views }: Layout): Circle[] =>
  views
    .filter(({ isDetail }) => isDetail)
    .map(({ x, y, width }) => ({ x: x + width / 2, y: y + width / 2, radius: width / 2 }));

/** An earlier layout for a stage whose parts are on the move. The balloons of the `moved` ones are left off. */
export function heldLayout(
  { layout, handles }: { layout: Layout; handles: Handles },
  moved: number[],
  stage: Stage,
): Layout {
  const views = layout.views.map((view) => ({ ...view, camera: view.camera.clone() }));
  for (const { camera } of views) fitDepthRange(camera, stage.depthBounds);
  const stays = (index: number): boolean => !moved.includes(handles.balloons[index].parts[0]);
  return withItems({ ...layout, views }, 'callouts', (item, index) => (stays(index) ? [item] : []));
}

/** The layout with some items of one layer changed, or left out. */
function withItems(layout: Layout, layer: string, change: (item: Item, index: number) => Item[]): Layout {
  const changed = (own: Layer): Layer => (own.name === layer ? { ...own, items: own.items.flatMap(change) } : own);
  return { ...layout, annotation: layout.annotation.map(changed) };
}

/** A copy of a picture, with a figure's annotation on it. */
export function annotated(bare: ImageData, figure: Figure): ImageData {
  const picture = new ImageData(bare.data.slice(), bare.width);
  paintMarks(picture, 0, compositionOf(figure, { widthPx: bare.width }).overlay);
  return picture;
}

/** Takes a piece off the figure, whose picture with no annotation is `bare`. */
export async function lift(figure: Figure, bare: ImageData, { kind, index }: Liftable): Promise<Lifted> {
  const { layout } = figure;
  const discs = insetDiscsOf(layout);
  const layer = layout.annotation.find(({ name }) => name === LAYERS[kind]) as Layer;
  // Marks come after the insets' rims, and dimensions after centre marks.
  const count = kind === 'mark' ? discs.length : kind === 'dimension' && layout.dimensions?.placed.length;
  const piece = layer.items[count ? layer.items.length - count + index : index];
  // The page draws a leader as it stretches.
  const isLeader = (item: Item): boolean => item.type === 'shape' && (item.role === 'leader' || item.role === 'dot');
  const loose = piece.type === 'group' ? piece.items.filter((item) => !isLeader(item)) : [];
  const rest = withItems(layout, layer.name, (item) => (item !== piece ? [item] : kind === 'leader' ? loose : []));

  const clear = new ImageData(bare.width, bare.height);
  const [ground, disc] = kind === 'inset' ? cutOut(figure, bare, discs[index]) : [bare, clear];
  const under = await createImageBitmap(annotated(ground, { ...figure, layout: rest }));
  if (kind === 'leader' || kind === 'dimension') return { under };
  const alone = { ...layout, annotation: [{ ...layer, items: loose }] };
  return { under, sprite: await createImageBitmap(annotated(disc, { ...figure, layout: alone })) };
}

/** The picture with paper in place of a disc, and that disc alone. */
function cutOut({ scene, style, layout }: Figure, bare: ImageData, { x, y, radius }: Circle): ImageData[] {
  const scale = bare.width / layout.picture.width;
  const [r, g, b, alpha] = scene.background ?? style.background;
  return (['destination-out', 'destination-in'] as const).map((operation) => {
    const paper = blankPaper(bare.width, bare.height);
    paper.putImageData(bare, 0, 0);
    paper.arc(scale * x, scale * y, scale * radius + 1, 0, 2 * Math.PI);
    paper.globalCompositeOperation = operation;
    paper.fill();
    paper.globalCompositeOperation = 'destination-over';
    paper.fillStyle = `color(srgb ${r} ${g} ${b} / ${alpha})`;
    if (operation === 'destination-out') paper.fillRect(0, 0, bare.width, bare.height);
    return paper.getImageData(0, 0, bare.width, bare.height);
  });
}
