import { DIMENSION_SIZES, placeAt, type Scene, type Sketch, sketchAt } from 'inkwright/figure';
import type { JSX } from 'preact';
import type { Handles, Point } from '../../../engine/hand/types.js';
import { DIMENSION_KEYS, placeDimension, resetEntries } from '../../../state/hand/annotation.js';
import { ghost } from '../../../state/hand/live.js';
import type { Shown } from './annotation.js';
import { Handle, type Movable, shiftOf } from './handle.js';

export function dimensionHandles(handles: Handles, scene: Scene): Shown[] {
  const { dimensions } = handles;
  if (!dimensions) return [];
  return dimensions.placed.map((dimension, index) => {
    const { entry, grip, sketch } = dimension;
    const placeBy = ({ x, y }: Point) =>
      placeAt(dimension, dimensions, [grip[0] + x / dimensions.pxPerMm, grip[1] + y / dimensions.pxPerMm]);
    const written = scene.dimensions?.[entry] ?? {};
    const thing: Movable = {
      id: `dimension ${entry}`,
      name: `Dimension ${sketch.labels[0]?.text}`,
      piece: { kind: 'dimension', index },
      constrain: (shift) => shift,
      begin: () => ({ drop: (shift) => placeDimension(handles, dimensions, index, placeBy(shift)) }),
      reset:
        DIMENSION_KEYS.some((key) => key in written) && (() => resetEntries('dimensions', [entry], DIMENSION_KEYS)),
    };
    const draft = ghost.value?.id === thing.id && sketchAt(dimension, dimensions, placeBy(shiftOf(thing.id)));
    const element = (
      <Handle key={thing.id} of={thing} handles={handles} class="dimension">
        <g transform={`scale(${dimensions.pxPerMm})`}>
          <Ink sketch={draft || sketch} isDraft={Boolean(draft)} />
        </g>
      </Handle>
    );
    return { thing, element };
  });
}

/** In millimetres. A dimension that is drawn in the picture is only traced. */
function Ink({ sketch: { lines, arrows, labels }, isDraft }: { sketch: Sketch; isDraft: boolean }): JSX.Element {
  const height = DIMENSION_SIZES.text;
  return (
    <>
      <path class="reach line" d={lines} />
      <path class="ring" d={lines} />
      {isDraft && <path class="tips" d={arrows} />}
      {labels.map(({ text, middle, along: [x, y], width }) => {
        const box = { x: -(width + height) / 2, y: -height, width: width + height, height: 2 * height, rx: height / 3 };
        return (
          <g key={text} transform={`matrix(${[x, y, -y, x, ...middle]})`}>
            <rect class="reach" {...box} />
            {isDraft ? (
              <text font-size={1.4 * height} textLength={width} lengthAdjust="spacingAndGlyphs">
                {text}
              </text>
            ) : (
              <rect class="ring" {...box} />
            )}
          </g>
        );
      })}
    </>
  );
}
