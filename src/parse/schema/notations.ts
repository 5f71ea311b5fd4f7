import * as z from 'zod';
import { LIMITS } from '../../spec/limits.js';
import { PAPER_NAMES, paperNamed } from '../../spec/papers.js';
import {
  type Axis,
  type PageSpec,
  type SectionPlane,
  type SectionSpec,
  VIEW_NAMES,
  type View,
} from '../../spec/scene.js';
import { nearestName, unknownName } from '../suggest.js';
import { choice, DECIMAL, either, listOf, mapping, name, number, oneOrMore, syntax } from './basics.js';

const pattern = (source: string): RegExp =>
  new RegExp(`^${source.replaceAll('#', `(${DECIMAL})`).replaceAll(' ', '\\s*')}$`);

const ANGLES = pattern('# : #');
const SIZE = pattern('(\\d+) [x×] (\\d+)');
const PLANE = pattern('([-+]?)([xyz])(?: = #)?');
const RATIO = pattern('#(?: : #)?');
const PAGE_SIDES = pattern('# [x×] # (mm|cm|in)?');

function parseView(text: string): View | undefined {
  const angles = ANGLES.exec(text);
  if (!angles) return VIEW_NAMES.find((view) => view === text);
  const [azimuthDeg, elevationDeg] = [Number(angles[1]), Number(angles[2])];
  return Number.isFinite(azimuthDeg) && Math.abs(elevationDeg) <= 90 ? { azimuthDeg, elevationDeg } : undefined;
}

export const view = syntax(
  `${VIEW_NAMES.join(', ')}, or azimuth:elevation in degrees with an elevation from -90 to 90`,
  parseView,
  (text) => nearestName(text, VIEW_NAMES) && unknownName('view', text, VIEW_NAMES),
);

const CAMERA_VIEWS = [...VIEW_NAMES, 'best'];

export const cameraView = syntax(
  `${CAMERA_VIEWS.join(', ')}, or azimuth:elevation in degrees with an elevation from -90 to 90`,
  (text): View | 'best' | undefined => (text === 'best' ? text : parseView(text)),
  (text) => nearestName(text, CAMERA_VIEWS) && unknownName('view', text, CAMERA_VIEWS),
);

const A_SIZE = `WIDTHxHEIGHT in pixels, each from 1 to ${LIMITS.outputSidePx}`;
const side = number({ whole: true, min: 1, max: LIMITS.outputSidePx });

export const size = either(A_SIZE, [
  syntax(A_SIZE, (text) => {
    const [width, height] = SIZE.exec(text)?.slice(1).map(Number) ?? [];
    return side.safeParse(width).success && side.safeParse(height).success ? { width, height } : undefined;
  }),
  z.tuple([side, side], 'must be [width, height]').transform(([width, height]) => ({ width, height })),
]);

function parsePlane(text: string): SectionPlane | undefined {
  const [, sign, axis, at] = PLANE.exec(text.trim()) ?? [];
  if (!axis || !Number.isFinite(Number(at ?? 0))) return undefined;
  return { axis: axis as Axis, ...(at && { at: Number(at) }), removes: sign === '-' ? 'lesser' : 'greater' };
}

function parsePlanes(text: string): SectionPlane[] | undefined {
  const planes = text === 'none' ? [] : text.split(',').map(parsePlane);
  return planes.every((plane) => plane !== undefined) ? planes : undefined;
}

const A_PLANE = 'a plane such as x, x=10 or -x=10';

const plane = either(A_PLANE, [
  syntax(A_PLANE, parsePlanes),
  mapping({
    axis: choice('axis', ['x', 'y', 'z']).describe('The axis that the plane is square to.'),
    at: number().optional().describe("Where it cuts, in the file's units. Default: the middle."),
    removes: choice('side', ['greater', 'lesser']).optional().describe('The side that goes. Default: greater.'),
  }).transform((given): SectionPlane[] => [{ removes: 'greater', ...given }]),
]);

export const onePlane = syntax(A_PLANE, parsePlane);

const planes = listOf(plane, 'a list of planes').transform((lists) => lists.flat());

export const partNames = oneOrMore(name, 'a part name or a list of them');

export const section = either(`${A_PLANE}, a list of planes, or none`, [
  syntax(A_PLANE, parsePlanes),
  planes,
  mapping({
    planes: planes.describe('Only what lies on the removed side of every plane goes, so two planes cut out a quarter.'),
    except: partNames.optional().describe('Parts to leave whole.'),
  }),
]).transform((given): SectionSpec => (Array.isArray(given) ? { planes: given, except: [] } : { except: [], ...given }));

/** A paper named with no orientation is turned to suit the picture. */
function parsePage(text: string): (PageSpec & { turns: boolean }) | undefined {
  const [, width, height, unit] = PAGE_SIDES.exec(text) ?? [];
  if (width) {
    const [widthMm, heightMm] = [width, height].map(
      (length) => Number(length) * (unit === 'in' ? 25.4 : unit === 'cm' ? 10 : 1),
    );
    const fits = Math.min(widthMm, heightMm) >= 10 && Math.max(widthMm, heightMm) <= LIMITS.pageSideMm;
    return fits ? { widthMm, heightMm, turns: false } : undefined;
  }
  const [, paper = '', orientation] = /^(\w+)(?:[\s:-]+(portrait|landscape))?$/.exec(text) ?? [];
  const name = PAPER_NAMES.find((own) => own.toLowerCase() === paper);
  return name && { ...paperNamed(name, orientation === 'landscape' ? orientation : 'portrait'), turns: !orientation };
}

export const page = syntax(
  'A0 to A6, letter, legal or tabloid, perhaps followed by -portrait or -landscape, or a size such as 200x150mm',
  parsePage,
);

const A_SCALE = 'a ratio such as 1:2, a number above 0, or fit';

export const scale = either(A_SCALE, [
  syntax(A_SCALE, (text) => {
    const [, onPage, inModel = 1] = RATIO.exec(text) ?? [];
    const ratio = Number(onPage) / Number(inModel);
    return text === 'fit' ? text : Number(onPage) > 0 && ratio > 0 && Number.isFinite(ratio) ? ratio : undefined;
  }),
  z.number().positive(`must be ${A_SCALE}`),
]).refine(
  (ratio) => ratio === 'fit' || Math.max(ratio, 1 / ratio) <= LIMITS.scale,
  `is beyond the limit of ${LIMITS.scale.toLocaleString('en-US')} to 1, either way`,
);
