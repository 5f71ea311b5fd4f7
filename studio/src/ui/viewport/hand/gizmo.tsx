import type { Scene, Vec3 } from 'inkwright/figure';
import type { JSX } from 'preact';
import { Vector3 } from 'three';
import type { Grip, Handles, Point } from '../../../engine/hand/types.js';
import { ghost } from '../../../state/hand/live.js';
import { MOVE_KEYS, moverOf, resetParts } from '../../../state/hand/moves.js';
import { AXES, along, Projection, plus, type Track } from '../../../state/hand/projection.js';
import { hasRule } from '../../../state/parts/parts.js';
import { outline, selection } from '../../../state/view.js';
import { dragFrom } from '../../controls/drag.js';
import { pick } from '../picking.js';
import { Arrow, gestureOf, Handle, type Movable, pxOf, translation } from './handle.js';

/** In pixels of the screen. */
const ARROW = { from: 10, to: 48, trailTo: 64, label: 10 };
/** An axis this near the trail, by the cosine, is the trail. */
const SAME_WAY = 0.999;

export const isPartDrag = (id?: string): boolean => Boolean(id?.startsWith('parts '));

export const resetOfSelection = (): (() => void) | false => {
  const keys = [...MOVE_KEYS, 'direction'] as const;
  return hasRule(selection.value, keys) && (() => resetParts(selection.value, keys));
};

interface GizmoProps {
  handles: Handles;
  scene: Scene;
  grip: Grip;
}

/** The selected parts slide along their trail when they are dragged themselves, and along any of its arrows. */
export function Gizmo({ handles, scene, grip }: GizmoProps): JSX.Element {
  const [projection, px] = [new Projection(handles), pxOf(handles)];
  const { center, trail, box } = grip;
  const isTrail = (axis: Vec3): boolean => Math.abs(new Vector3(...axis).dot(new Vector3(...(trail ?? [])))) > SAME_WAY;
  const ways = [
    ...Object.entries(AXES).filter(([, axis]) => !isTrail(axis)),
    ...(trail ? [['trail', trail] as const] : []),
  ];
  const staysInFrame = (shift: Point): boolean => {
    const [{ x, y }, { view }] = [plus(box, shift), handles];
    return x >= view.x && y >= view.y && x + box.width <= view.x + view.width && y + box.height <= view.y + view.height;
  };
  const movableOf = (name: string, direction: Vec3, track: Track): Movable => ({
    id: `parts ${name}`,
    name: `Move along ${name === 'trail' ? 'the trail' : name.toUpperCase()}`,
    constrain: (shift) => plus({ x: 0, y: 0 }, track.way, along(shift, track.way)),
    begin() {
      const mover = moverOf(scene, grip, (length) => projection.tidy(length, center));
      const inModel = (shift: Point): Vec3 =>
        new Vector3(...direction).multiplyScalar(track.lengthOf(along(shift, track.way))).toArray();
      return {
        show: (shift) => mover.show(inModel(shift)),
        drop: (shift) => mover.drop(inModel(shift), staysInFrame(shift)),
      };
    },
    reset: resetOfSelection(),
  });
  const arrows = ways.flatMap(([name, direction]) => {
    const track = projection.trackOf(center, direction);
    return track ? { name, track, thing: movableOf(name, direction, track) } : [];
  });
  const onTrail = arrows.find(({ name }) => name === 'trail');
  const dragged = arrows.find(({ thing }) => thing.id === ghost.value?.id);
  const [start, shift] = [projection.pointOf(center), (dragged && ghost.value?.shift) || { x: 0, y: 0 }];
  const { width, height } = handles.picture;
  const guide =
    dragged && [-1, 1].map((sign) => Object.values(plus(start, dragged.track.way, sign * (width + height))));

  return (
    <g class={`gizmo ${dragged ? 'is-dragged' : ''}`}>
      {guide && <polyline class={`guide along-${dragged.name}`} points={guide.join(' ')} />}
      {onTrail && outline.value && (
        <path
          class="handle reach"
          d={grip.shape}
          onPointerDown={(event) =>
            event.shiftKey || dragFrom(event, () => ({ ...gestureOf(onTrail.thing, handles), click: pick }))
          }
        />
      )}
      <g transform={translation(plus(start, shift))}>
        {arrows.map(({ name, track: { way }, thing }) => (
          <Handle key={name} of={thing} handles={handles} class={`along-${name}`}>
            <Arrow way={way} px={px} from={ARROW.from} to={name === 'trail' ? ARROW.trailTo : ARROW.to} />
            {name !== 'trail' && (
              <text transform={`${translation(plus({ x: 0, y: 0 }, way, px * (ARROW.to + ARROW.label)))} scale(${px})`}>
                {name.toUpperCase()}
              </text>
            )}
          </Handle>
        ))}
        <circle class="knob" r={3.5 * px} />
      </g>
    </g>
  );
}
