import { DIMENSION_SIZES, type MappedView, type Point, plane, type Sketch } from 'inkwright/figure';
import type { JSX } from 'preact';
import { boxData, lineData } from '../../state/drawing/geometry.js';
import {
  dragged,
  dropped,
  type Ghost,
  idOf,
  isDimension,
  isView,
  sheet,
  type Thing,
  viewNamed,
} from '../../state/drawing/sheet.js';
import { step } from '../../state/drawing/tools/tools.js';
import { hexOf } from '../controls/inputs.js';

/** The height of Arial's capitals, in ems. */
const CAP_HEIGHT = 0.716;

/** The drafts of drags and tools. None of them waits for the worker. */
export function Ghosts(): JSX.Element {
  const ghosts = [...dropped.value, dragged.value, step.value?.ghost].filter((ghost): ghost is Ghost => Boolean(ghost));
  const leaving = new Map(ghosts.flatMap((ghost) => ghost.leaving ?? []).map((thing) => [idOf(thing), thing]));
  return (
    <g class="ghosts" style={{ '--paper': sheet.value && hexOf(sheet.value.paper) }}>
      <g class="veil">
        {[...leaving].map(([id, thing]) => (
          <Veil key={id} thing={thing} />
        ))}
      </g>
      <g class="sheet-draft">
        <path class="guides" d={ghosts.map(({ guides }) => guides).join('')} />
        <path d={ghosts.map(({ lines }) => lines).join('')} />
        {ghosts
          .flatMap(({ sketches = [] }) => sketches)
          .map(({ origin, sketch }, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: they have no identity, and all move together
            <SketchInk key={at} origin={origin} sketch={sketch} />
          ))}
      </g>
    </g>
  );
}

function Veil({ thing }: { thing: Thing }): JSX.Element | null {
  if (!isDimension(thing)) {
    return (
      <path
        class="solid"
        d={boxData(plane.grown(isView(thing) ? plane.shifted(thing.box, thing.origin) : thing.box, 1))}
      />
    );
  }
  const { sketch, view } = thing;
  return sketch ? (
    <g transform={`translate(${(viewNamed(view) as MappedView | undefined)?.origin ?? 0})`}>
      <path d={sketch.lines} />
      <path class="solid" d={sketch.arrows + labelsData(sketch)} />
    </g>
  ) : null;
}

/** The boxes of its texts, with the room that each keeps clear. */
export function labelsData({ labels }: Sketch): string {
  const { text, clearance } = DIMENSION_SIZES;
  const boxes = labels.map(({ middle, along, width }) =>
    [
      [1, 1],
      [1, -1],
      [-1, -1],
      [-1, 1],
    ].map(([a, b]) =>
      plane.moved(
        plane.moved(middle, along, a * (width / 2 + clearance)),
        plane.leftTurn(along),
        b * (text / 2 + clearance),
      ),
    ),
  );
  return boxes.map((corners) => `${lineData(...corners)}Z`).join('');
}

function SketchInk({ origin, sketch }: { origin: Point; sketch: Sketch }): JSX.Element {
  const { text: height } = DIMENSION_SIZES;
  return (
    <g transform={`translate(${origin})`}>
      <path d={sketch.lines} />
      <path class="solid" d={sketch.arrows} />
      {sketch.labels.map(({ text, middle, along, width }) => (
        <text
          key={text}
          transform={`translate(${middle}) rotate(${(plane.angleOf(along) * 180) / Math.PI})`}
          y={height / 2}
          font-size={height / CAP_HEIGHT}
          textLength={width}
          lengthAdjust="spacingAndGlyphs"
        >
          {text}
        </text>
      ))}
    </g>
  );
}
