import { InkwrightError } from '../../../spec/errors.js';
import type { Scene } from '../../../spec/scene.js';
import type { Stage } from '../../../stage/types.js';
import { figureLabelOf } from '../annotation/heading.js';
import { Framer, framed } from './framer.js';
import type { Layout, LayoutOptions } from './types.js';

/** Settles the figure's size on paper, its cameras and its annotation. `scene` has been through `fitToPage`. */
export async function layOutFigure(scene: Scene, stage: Stage, options: LayoutOptions): Promise<Layout> {
  if (scene.scale !== undefined && !scene.sheet && scene.camera.projection === 'perspective') {
    throw new InkwrightError(
      'A perspective view has no scale. Leave out the scale, or use the orthographic projection.',
    );
  }
  const framer = new Framer(scene, stage);
  const label = figureLabelOf(scene, options.style);
  if (
    !(
      label ||
      scene.callouts ||
      scene.title ||
      scene.caption ||
      scene.partsTable ||
      scene.details?.length ||
      scene.dimensions?.length
    )
  ) {
    return {
      ...framed(scene, stage, () => framer.frame({ x: 0, y: 0, ...scene.size })),
      annotation: [],
      morePages: [],
      warnings: [],
    };
  }
  // Only a figure with text loads the fonts.
  return (await import('../annotation/annotate.js')).annotate(scene, stage, framer, options);
}
