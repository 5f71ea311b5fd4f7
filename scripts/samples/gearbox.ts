import {
  type Drawing,
  draw,
  drawCircle,
  drawPolysides,
  drawRectangle,
  drawRoundedRectangle,
  makeSphere,
  type Shape3D,
} from 'replicad';
import type { Assembly, Point, Solid } from './step-writer.js';

// A one-stage spur reducer, in millimetres. z is up, and both shafts run along y.
const MODULE = 2;
const PINION_TEETH = 18;
const WHEEL_TEETH = 48;
const SHAFT_X = (MODULE * (PINION_TEETH + WHEEL_TEETH)) / 4;
const SHAFT_Z = 62;
const BODY_X = -8;
const FOOT_Z = 8;
/** The middle of each wall that carries bearings, of its caps and of their bolts. */
const WALL_Y = 28;
const BOLT_X = 25;
const EAR_Z = 10;
const KEY_SIDE = 4;
const SIDES = [-1, 1];

type Profile = [radius: number, along: number][];

const upright = (outline: Drawing, fromZ: number, toZ: number): Shape3D =>
  outline.sketchOnPlane('XY', fromZ).extrude(toZ - fromZ) as Shape3D;

/** An outline in x and z, drawn out along y. */
const across = (outline: Drawing, fromY: number, toY: number): Shape3D =>
  outline.sketchOnPlane('XZ', -toY).extrude(toY - fromY) as Shape3D;

function turned([start, ...rest]: Profile, axis: 'y' | 'z' = 'y'): Shape3D {
  const outline = rest.reduce((pen, point) => pen.lineTo(point), draw(start)).close();
  return outline.sketchOnPlane(axis === 'y' ? 'XY' : 'XZ').revolve(axis === 'y' ? [0, 1, 0] : [0, 0, 1]) as Shape3D;
}

const cutAll = (body: Shape3D, tools: Shape3D[]): Shape3D => tools.reduce((rest, tool) => rest.cut(tool), body);
const polar = (radius: number, angle: number): [number, number] => [radius * Math.cos(angle), radius * Math.sin(angle)];
const anglesOf = (count: number, start = 0): number[] =>
  Array.from({ length: count }, (_, i) => start + (2 * Math.PI * i) / count);
const ringOfHoles = (count: number, ringRadius: number, holeRadius: number): Shape3D[] =>
  anglesOf(count, Math.PI / 2).map((angle) =>
    across(drawCircle(holeRadius).translate(polar(ringRadius, angle)), -30, 30),
  );

/** A bore with a keyway at the top. */
const keyedBore = (radius: number): Shape3D =>
  across(drawCircle(radius).fuse(drawRectangle(KEY_SIDE + 0.1, KEY_SIDE).translate(0, radius + 0.2)), -30, 30);

/** A pocket for a bearing, open to the outside, with a lip behind it. `side` says which way is out. */
const seat = (side: number): Shape3D =>
  turned(
    [
      [0, -8.5],
      [12.5, -8.5],
      [12.5, -2],
      [16, -2],
      [16, 9],
      [0, 9],
    ].map(([radius, y]) => [radius, y * side]),
  );

function housing(): Shape3D {
  const foot = upright(drawRoundedRectangle(210, 104, 13).translate(BODY_X, 0), 0, FOOT_Z).fillet(2, (edges) =>
    edges.inPlane('XY', FOOT_Z),
  );
  const plan = drawRoundedRectangle(174, 52, 12).translate(BODY_X, 0);
  const tub = upright(plan, FOOT_Z, 44).fillet(1.5, (edges) => edges.inPlane('XY', 44));
  const walls = upright(drawRoundedRectangle(4 * SHAFT_X - 4, 2 * WALL_Y + 16, 4), FOOT_Z, SHAFT_Z);
  const body = foot
    .fuse(tub.fuse(walls))
    .fillet(3, (edges) =>
      edges.inPlane('XY', FOOT_Z).not((rim) => rim.when(({ element }) => isOnFootRim(element.pointAt(0.5).toTuple()))),
    );
  const sump = upright(drawRoundedRectangle(162, 40, 6).translate(BODY_X, 0), FOOT_Z, 80).fillet(3, (edges) =>
    edges.inPlane('XY', FOOT_Z),
  );
  const drain = upright(drawCircle(4), 60, 90).rotate(90, [0, 0, 0], [0, 1, 0]).translateZ(24);
  const tools = [sump, drain];
  for (const side of SIDES) {
    for (const end of SIDES) {
      const x = end * SHAFT_X;
      const recess = across(drawRoundedRectangle(46, 22, 7), -6, 6).fillet(2.5, (edges) =>
        edges.inPlane('XZ', 6 * side),
      );
      const counterbore = turned(
        [
          [0, -1],
          [4.5, -1],
          [4.5, 6.5],
          [7, 6.5],
          [7, 9],
          [0, 9],
        ],
        'z',
      );
      tools.push(
        seat(side).translate(x, side * WALL_Y, SHAFT_Z),
        recess.translate(x, side * (WALL_Y + 6), 28),
        counterbore.translate(BODY_X + end * 92, side * 39, 0),
        ...SIDES.map((ear) =>
          upright(drawCircle(2.5).translate(x + ear * BOLT_X, side * WALL_Y), SHAFT_Z - 15, SHAFT_Z),
        ),
      );
    }
  }
  return cutAll(body, tools);
}

const isOnFootRim = ([x, y]: Point): boolean => Math.abs(y) > 40 || Math.abs(x - BODY_X) > 95;

function bearingCap(): Shape3D {
  const [halfLength, archRadius] = [SHAFT_X - 2, 21];
  const shoulderX = Math.sqrt(archRadius ** 2 - EAR_Z ** 2);
  const outline = draw([-halfLength, 0])
    .lineTo([halfLength, 0])
    .lineTo([halfLength, EAR_Z])
    .lineTo([shoulderX, EAR_Z])
    .customCorner(2)
    .threePointsArcTo([-shoulderX, EAR_Z], [0, archRadius])
    .customCorner(2)
    .lineTo([-halfLength, EAR_Z])
    .close();
  const body = across(outline, -8, 8)
    .fillet(4, (edges) => edges.inDirection('Z'))
    .fillet(1.2, (edges) =>
      edges.when(({ element }) => isOnCapRim(element.startPoint.toTuple(), element.endPoint.toTuple())),
    );
  return cutAll(
    body,
    SIDES.map((ear) => upright(drawCircle(2.75).translate(ear * BOLT_X, 0), -1, 30)),
  );
}

/** Along the top, but not straight across it. */
const isOnCapRim = (from: Point, to: Point): boolean =>
  Math.min(from[2], to[2]) > EAR_Z - 0.01 && Math.abs(from[1] - to[1]) < 15;

/** Each flank is one arc through three points of the involute, with a little backlash. */
function toothOutline(teeth: number, phase: number): Drawing {
  const pitch = (MODULE * teeth) / 2;
  const pressure = (20 * Math.PI) / 180;
  const involute = (angle: number): number => Math.tan(angle) - angle;
  const halfAngle = (radius: number): number =>
    Math.PI / (2 * teeth) -
    0.12 / pitch +
    involute(pressure) -
    involute(Math.acos(Math.min(1, (pitch * Math.cos(pressure)) / radius)));
  const [root, tip] = [pitch - 1.25 * MODULE, pitch + MODULE];
  const at = (radius: number, middle: number, side: number): [number, number] =>
    polar(radius, middle + side * halfAngle(radius));
  const pen = draw(at(root, phase, -1));
  for (const [i, middle] of anglesOf(teeth, phase).entries()) {
    if (i > 0) pen.lineTo(at(root, middle, -1));
    pen.threePointsArcTo(at(tip, middle, -1), at(pitch, middle, -1)).lineTo(at(tip, middle, 1));
    pen.threePointsArcTo(at(root, middle, 1), at(pitch, middle, 1));
  }
  return pen.close();
}

/** A groove in each face of a wheel, which leaves a web between hub and rim. */
const webbed = (inner: number, outer: number, halfWeb: number): Shape3D[] =>
  SIDES.map((side) =>
    turned([
      [inner, side * halfWeb],
      [outer, side * halfWeb],
      [outer, side * 20],
      [inner, side * 20],
    ]).fillet(2, (edges) => edges.inPlane('XZ', -side * halfWeb)),
  );

const hub = (radius: number): Shape3D =>
  across(drawCircle(radius), -12, 12).chamfer(0.8, (edges) => edges.ofCurveType('CIRCLE'));

function gearWheel(): Shape3D {
  const blank = across(toothOutline(WHEEL_TEETH, 0), -8, 8).fuse(hub(14));
  return cutAll(blank, [...webbed(14, 40, 3), ...ringOfHoles(6, 27, 8.5), keyedBore(7)]);
}

const pinion = (): Shape3D =>
  across(toothOutline(PINION_TEETH, Math.PI / PINION_TEETH), -9, 9)
    .fuse(hub(12))
    .cut(keyedBore(7));

function pulley(): Shape3D {
  const half: Profile = [
    [12, 9],
    [12, 7],
    [35, 7],
    [36, 6],
    [36, 4.5],
    [29, 1.8],
  ];
  const mirrored = half.map(([radius, y]): Profile[0] => [radius, -y]).reverse();
  const blank = turned([[0, 9], ...half, ...mirrored, [0, -9]]);
  return cutAll(blank, [...webbed(12, 27, 2.5), ...ringOfHoles(5, 19.5, 4.5), keyedBore(6)]);
}

/** The balls sink a little into both rings, so that the bearing is one solid. */
function bearing(): Shape3D {
  const inner = turned([
    [6, -4.6],
    [6.4, -5],
    [9, -5],
    [9, 5],
    [6.4, 5],
    [6, 4.6],
  ]);
  const outer = turned([
    [13, -5],
    [15.4, -5],
    [16, -4.4],
    [16, 4.4],
    [15.4, 5],
    [13, 5],
  ]);
  const balls = anglesOf(8, Math.PI / 8).map((angle) => {
    const [x, z] = polar(11, angle);
    return makeSphere(2.7)
      .rotate(90, [0, 0, 0], [0, 1, 0])
      .rotate((-angle * 180) / Math.PI, [0, 0, 0], [0, 1, 0])
      .translate(x, 0, z);
  });
  return balls.reduce((body: Shape3D, ball) => body.fuse(ball), inner).fuse(outer);
}

const keyOutline = (): Drawing =>
  draw([KEY_SIDE / 2, -5])
    .vLine(10)
    .tangentArc(-KEY_SIDE, 0)
    .vLine(-10)
    .tangentArc(KEY_SIDE, 0)
    .close();

/** It sticks out of the housing towards `side`, with a second key seat at `keyY`. */
function shaft(side: number, keyY: number): Shape3D {
  const end = Math.abs(keyY) + 11;
  const steps: Profile = [
    [0, -37],
    [5.2, -37],
    [6, -36.2],
    [6, -26],
    [9, -26],
    [9, -12],
    [7, -12],
    [7, 26],
    [6, 26],
    [6, end - 0.8],
    [5.2, end],
    [0, end],
  ];
  const seats = [upright(keyOutline(), 5, 9), upright(keyOutline().translate(0, keyY), 4, 9)];
  return cutAll(turned(steps.map(([radius, y]) => [radius, y * side])), seats);
}

/** The underside of its head is at z = 0. */
function bolt(shankRadius: number, length: number, acrossCorners: number, headHeight: number): Shape3D {
  const corner = acrossCorners / 2;
  const blank = turned(
    [
      [0, -length],
      [shankRadius - 0.6, -length],
      [shankRadius, 0.6 - length],
      [shankRadius, 0],
      [corner + 0.3, 0],
      [corner + 0.3, headHeight - 0.2 * corner],
      [0.8 * corner, headHeight],
      [0, headHeight],
    ],
    'z',
  );
  return blank.intersect(upright(drawPolysides(corner, 6).rotate(10), -length, headHeight));
}

export function gearbox(): Assembly {
  const solid = (name: string, color: string, shape: Shape3D): Solid => ({ name, color, shape });
  const [steel, darkSteel] = ['#c3c8cf', '#8b929c'];
  const key = solid('Key', darkSteel, upright(keyOutline(), 0, KEY_SIDE));
  const ballBearing = solid('Bearing', '#dde0e4', bearing());
  const hexBolt = solid('Bolt M5x24', steel, bolt(2.45, 24, 9.2, 3.6));
  const washer = solid(
    'Washer M5',
    darkSteel,
    turned(
      [
        [2.7, 0],
        [4.8, 0],
        [4.8, 1],
        [2.7, 1],
      ],
      'z',
    ),
  );
  const cap = solid('Bearing cap', '#74a9d4', bearingCap().cut(across(drawCircle(16), -9, 9)));
  const clamp: Assembly = {
    name: 'Clamp',
    members: [
      [cap, [0, 0, 0]],
      ...SIDES.flatMap((ear): Assembly['members'] => [
        [washer, [ear * BOLT_X, 0, EAR_Z]],
        [hexBolt, [ear * BOLT_X, 0, EAR_Z + 1]],
      ]),
    ],
  };
  const train = (name: string, side: number, keyY: number, gears: Assembly['members']): Assembly => ({
    name: `${name} train`,
    members: [
      [solid(`${name} shaft`, steel, shaft(side, keyY)), [0, 0, 0]],
      ...gears,
      [key, [0, 0, 5]],
      [key, [0, keyY, 4]],
      ...SIDES.map((end): Assembly['members'][0] => [ballBearing, [0, end * (WALL_Y + 3), 0]]),
    ],
  });
  const input = train('Input', 1, 52, [
    [solid('Pinion', '#d98a4e', pinion()), [0, 0, 0]],
    [solid('Pulley', '#d9574a', pulley()), [0, 52, 0]],
  ]);
  const output = train('Output', -1, -56, [[solid('Gear wheel', '#e6b84f', gearWheel()), [0, 0, 0]]]);
  const plug = solid('Drain plug', '#e6b84f', bolt(3.95, 6, 15, 4.5).rotate(90, [0, 0, 0], [0, 1, 0]));
  return {
    name: 'Gearbox',
    members: [
      [solid('Housing', '#5b93c4', housing()), [0, 0, 0]],
      [input, [SHAFT_X, 0, SHAFT_Z]],
      [output, [-SHAFT_X, 0, SHAFT_Z]],
      ...SIDES.flatMap((side) =>
        SIDES.map((end): Assembly['members'][0] => [clamp, [end * SHAFT_X, side * WALL_Y, SHAFT_Z]]),
      ),
      [plug, [BODY_X + 87, 0, 24]],
    ],
  };
}
