import type { SceneFile } from '../../parse/index.js';
import type { DrawingViewSpec } from '../../spec/drawing.js';
import { paperNameOf } from '../../spec/papers.js';
import type { Scene } from '../../spec/scene.js';
import { withoutUnset } from '../../spec/without-unset.js';
import { viewText } from '../../stage/camera/views.js';
import { ratioText } from '../paper.js';
import type { Sheet } from './sheet/fit.js';

type SavedDrawing = NonNullable<SceneFile['drawing']>;

/** The keys of a scene file that give this sheet again. */
export function decidedOf(
  { page, scale, blocks, measures }: Sheet,
  scene: Scene,
  { landmarks, ...more }: Pick<SavedDrawing, 'title' | 'units' | 'angle' | 'notes' | 'landmarks'>,
): Partial<SceneFile> {
  const { widthMm, heightMm } = page;
  const name = paperNameOf(page);
  const pageText = name ? `${name}-${widthMm > heightMm ? 'landscape' : 'portrait'}` : `${widthMm}x${heightMm}mm`;
  const own = scene.drawing ?? {};
  return withoutUnset({
    page: own.page || (scene.page && !scene.page.turns) ? undefined : pageText,
    scale: (own.scale ?? scene.scale) === undefined ? ratioText(scale) : undefined,
    drawing: withoutUnset({
      ...more,
      page: own.page && pageText,
      scale: own.scale && ratioText(scale),
      views: blocks.map(({ view, scale: own }) =>
        savedView({ ...view.spec, scale: view.isPictorial || own !== scale ? own : view.spec.scale }),
      ),
      dimensions: measures
        .filter((measure) => measure.type !== 'note' || measure.part === undefined)
        .map(({ spec }) => withoutUnset(spec)),
      landmarks,
    }),
  });
}

function savedView({
  name,
  of,
  view,
  up,
  section,
  detail,
  scale,
  hiddenLines,
  at,
  gap,
}: DrawingViewSpec): NonNullable<SavedDrawing['views']>[0] {
  return withoutUnset({
    name,
    of,
    view:
      view === undefined || Array.isArray(view)
        ? (view as number[] | undefined)
        : viewText(view as Parameters<typeof viewText>[0]),
    up,
    section:
      section && 'axis' in section
        ? `${section.removes === 'lesser' ? '-' : ''}${section.axis}${section.at === undefined ? '' : `=${section.at}`}`
        : section,
    detail,
    scale: scale === undefined ? undefined : ratioText(scale),
    hiddenLines,
    at,
    gap,
  });
}
