import type { Scene, SectionPlane, Vec3 } from 'inkwright/figure';
import { MathUtils } from 'three';
import type { Handles, Point } from '../../../engine/hand/types.js';
import { liveScene } from '../../../state/hand/live.js';
import { AXES, along, Projection, plus } from '../../../state/hand/projection.js';
import { dropPlane, rangeOf, setSection, showPlaneAt, withPlaneAt } from '../../../state/picture/section.js';
import { stageInfo } from '../../../state/view.js';
import type { Shown } from './annotation.js';
import { Arrow, Handle, type Movable, pxOf, translation } from './handle.js';

const NAMES = ['x', 'y', 'z'] as const;
/** As shares of the model's extent across a plane: its corners, and where on it the arrows may stand. */
const CORNERS = [-0.03, 1.03].flatMap((u, at, ends) => (at ? ends.toReversed() : ends).map((v) => [u, v]));
const STATIONS = [-0.03, 0.25, 0.75, 1.03].flatMap((u, _, all) => all.map((v) => [u, v]));
/** In pixels of the screen: the length of an arrow, which is also the room that it needs. */
const ARROW_PX = 24;
/** A plane stops this share of the model's extent short of its end, where it would cut nothing or leave nothing. */
const END_GAP = 0.002;

function pointOn({ axis }: SectionPlane, at: number, shares: number[]): Vec3 {
  const across = NAMES.filter((name) => name !== axis);
  const { extents } = stageInfo.value ?? {};
  const placeAlong = (name: (typeof NAMES)[number]): number =>
    name === axis ? at : MathUtils.lerp(...(extents?.[name] ?? [0, 0]), shares[across.indexOf(name)]);
  return [placeAlong('x'), placeAlong('y'), placeAlong('z')];
}

/** One for each plane that is not seen face on. */
export function planeHandles(handles: Handles, { section }: Scene): Shown[] {
  const [projection, px] = [new Projection(handles), pxOf(handles)];
  const taken: Point[] = [];
  const isFree = ({ x, y }: Point): boolean => {
    const { view } = handles;
    const margin = Math.min(x - view.x, y - view.y, view.x + view.width - x, view.y + view.height - y);
    return margin > ARROW_PX * px && taken.every((other) => Math.hypot(x - other.x, y - other.y) > 2 * ARROW_PX * px);
  };
  return (section?.planes ?? []).flatMap((plane, index) => {
    const range = rangeOf(plane);
    if (!range) return [];
    const placeOf = (shares: number[], at = range.at): Point => projection.pointOf(pointOn(plane, at, shares));
    const free = STATIONS.filter((shares) => isFree(placeOf(shares)));
    const [station = [0.5, 0.5]] = free.sort((a, b) => Math.round(placeOf(a).y - placeOf(b).y));
    const point = pointOn(plane, range.at, station);
    const track = projection.trackOf(point, AXES[plane.axis]);
    if (!track) return [];
    taken.push(track.start);

    const gap = END_GAP * (range.max - range.min);
    const atOf = (shift: Point): number => {
      const at = range.at + track.lengthOf(along(shift, track.way));
      return projection.tidy(MathUtils.clamp(at, range.min + gap, range.max - gap), point);
    };
    // What is left of the model can outgrow the frame only if less is cut away.
    const cutsMore = (shift: Point): boolean => atOf(shift) < range.at === (plane.removes === 'greater');
    const thing: Movable = {
      id: `plane ${index}`,
      name: `Section plane ${plane.axis.toUpperCase()}`,
      constrain: (shift) => plus({ x: 0, y: 0 }, track.way, along(shift, track.way)),
      begin: () => ({ show: (shift) => showPlaneAt(index, atOf(shift)), drop: (shift) => dropPlane(cutsMore(shift)) }),
      reset: plane.at !== undefined && (() => setSection(withPlaneAt(index, undefined))),
    };
    const at = liveScene.value?.section?.planes[index]?.at ?? range.at;
    const outline = CORNERS.map((shares) => Object.values(placeOf(shares, at))).join(' ');
    const element = (
      <g key={thing.id} class="cutting-plane">
        <polygon points={outline} />
        <Handle of={thing} handles={handles}>
          <g transform={translation(placeOf(station, at))}>
            <Arrow way={track.way} px={px} from={-ARROW_PX} to={ARROW_PX} />
            <circle class="knob" r={4.5 * px} />
          </g>
        </Handle>
      </g>
    );
    return { thing, element };
  });
}
