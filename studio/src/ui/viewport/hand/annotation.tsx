import type { Scene } from 'inkwright/figure';
import type { JSX } from 'preact';
import type { BalloonHandle, Circle, Handles, InsetHandle, Point } from '../../../engine/hand/types.js';
import {
  aimInset,
  entryOfInset,
  keptWithin,
  placeBalloon,
  placeInset,
  resetEntries,
} from '../../../state/hand/annotation.js';
import { ghost } from '../../../state/hand/live.js';
import { resetParts } from '../../../state/hand/moves.js';
import { plus } from '../../../state/hand/projection.js';
import { hasRule } from '../../../state/parts/parts.js';
import { pick } from '../picking.js';
import { Handle, type Movable, pxOf, shiftOf } from './handle.js';

/** In pixels of the screen: the least radius that is easy to hit, and how far a ring stands off what it marks. */
const REACH_PX = 10;
const RING_GAP_PX = 3;
/** In its radii: how far a balloon's middle stays from the picture's edge. */
const ROOM = { plain: 1.2, withCount: 2.5 };

export interface Shown {
  thing: Movable;
  element: JSX.Element;
}

function Ring({ at, px, stretch = 0 }: { at: Circle; px: number; stretch?: number }): JSX.Element {
  const box = (radius: number) => {
    const [x, y] = [at.x - radius - stretch, at.y - radius];
    return { x, y, width: 2 * (radius + stretch), height: 2 * radius, rx: radius };
  };
  return (
    <>
      <rect class="reach" {...box(Math.max(at.radius, REACH_PX * px))} />
      <rect class="ring" {...box(at.radius + RING_GAP_PX * px)} />
    </>
  );
}

function Tether({ from, to }: { from: Point; to: Point }): JSX.Element {
  return <line class="tether" x1={from.x} y1={from.y} x2={to.x} y2={to.y} />;
}

export function balloonHandles(handles: Handles, balloon: BalloonHandle, index: number): Shown[] {
  const { text, radius, stretch, parts } = balloon;
  const px = pxOf(handles);
  const room = stretch + radius * (balloon.count ? ROOM.withCount : ROOM.plain);
  const reset = hasRule(parts, ['balloon']) && (() => resetParts(parts, ['balloon']));
  const middle: Movable = {
    id: `balloon ${parts.reduce((a, b) => Math.min(a, b))}`,
    name: `Balloon ${text}`,
    piece: { kind: 'balloon', index },
    constrain: (shift) => keptWithin(handles, { ...balloon, radius: room }, shift),
    begin: () => ({ drop: (shift) => placeBalloon(handles, balloon, plus(balloon, shift), balloon.to) }),
    reset,
  };
  const end: Movable = {
    id: `leader of ${middle.id}`,
    name: `Leader of balloon ${text}`,
    piece: { kind: 'leader', index },
    constrain: (shift) => shift,
    begin: () => ({ drop: (shift) => placeBalloon(handles, balloon, balloon, plus(balloon.to, shift)) }),
    // It may cover the whole of a small part.
    click: pick,
    reset,
  };
  const [at, to] = [plus(balloon, shiftOf(middle.id)), plus(balloon.to, shiftOf(end.id))];
  const apart = plus(to, at, -1);
  const rim = plus(at, apart, Math.min(1, radius / Math.hypot(apart.x, apart.y)));
  const isDragged = [middle.id, end.id].includes(ghost.value?.id ?? '');
  return [
    {
      thing: middle,
      element: (
        <Handle key={middle.id} of={middle} handles={handles} class="balloon">
          {isDragged && <Tether from={rim} to={to} />}
          <Ring at={{ ...at, radius }} stretch={stretch} px={px} />
        </Handle>
      ),
    },
    {
      thing: end,
      element: (
        <Handle key={end.id} of={end} handles={handles} class="leader">
          <circle class="reach" cx={to.x} cy={to.y} r={0.7 * REACH_PX * px} />
          <circle class="knob" cx={to.x} cy={to.y} r={4 * px} />
        </Handle>
      ),
    },
  ];
}

export function insetHandles(handles: Handles, { details }: Scene, inset: InsetHandle, index: number): Shown[] {
  const [px, entry] = [pxOf(handles), entryOfInset(index)];
  const disc: Movable = {
    id: `inset ${index}`,
    name: `Inset ${inset.letter}`,
    piece: { kind: 'inset', index },
    constrain: (shift) => keptWithin(handles, inset, shift),
    begin: () => ({ drop: (shift) => placeInset(handles, entry, plus(inset, shift)) }),
    reset: Boolean(details?.[entry]?.at) && (() => resetEntries('details', [entry], ['at'])),
  };
  const mark: Movable = {
    id: `mark ${index}`,
    name: `What inset ${inset.letter} magnifies`,
    piece: { kind: 'mark', index },
    constrain: (shift) => keptWithin(handles, { ...inset.mark, radius: 0 }, shift),
    begin: () => ({ drop: (shift) => aimInset(handles, entry, inset, plus(inset.mark, shift)) }),
    click: pick,
    reset: Boolean(details?.[entry]?.center) && (() => resetEntries('details', [entry], ['center'])),
  };
  return [disc, mark].map((thing) => {
    const circle = thing === disc ? inset : inset.mark;
    return {
      thing,
      element: (
        <Handle key={thing.id} of={thing} handles={handles} class={thing.piece?.kind}>
          <Ring at={{ ...plus(circle, shiftOf(thing.id)), radius: circle.radius }} px={px} />
        </Handle>
      ),
    };
  });
}
