import {
  AnimationClip,
  type BufferGeometry,
  CapsuleGeometry,
  CatmullRomCurve3,
  Group,
  LatheGeometry,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  Quaternion,
  QuaternionKeyframeTrack,
  SphereGeometry,
  TorusGeometry,
  Vector2,
  Vector3,
} from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

// A wooden toy biplane, about 28 units across, with y up and its nose towards +z.
const RED = '#e0503c';
const YELLOW = '#f7c548';
const BLUE = '#3f8fc9';
const CREAM = '#f6eedc';
const WOOD = '#c98f56';
const LEATHER = '#84553a';
const RUBBER = '#555a63';
const SKIN = '#f5c9a0';
const SIDES = [-1, 1];

type Point = [number, number, number];

function piece(name: string, color: string, geometry: BufferGeometry, at: Point = [0, 0, 0]): Mesh {
  const mesh = Object.assign(new Mesh(geometry, new MeshStandardMaterial({ color })), { name });
  mesh.position.set(...at);
  return mesh;
}

function group(name: string, at: Point, members: Object3D[]): Group {
  const joined = Object.assign(new Group().add(...members), { name });
  joined.position.set(...at);
  return joined;
}

/** Normals that run smoothly over seams and poles, and no triangle without area. */
function smoothed(geometry: BufferGeometry): BufferGeometry {
  const welded = mergeVertices(geometry.clone().deleteAttribute('normal').deleteAttribute('uv'));
  welded.computeVertexNormals();
  const [corners, weldedCorners] = [geometry.index?.array ?? [], welded.index?.array ?? []];
  const kept: number[] = [];
  for (let i = 0; i < corners.length; i++) {
    geometry.attributes.normal.copyAt(corners[i], welded.attributes.normal as never, weldedCorners[i]);
    if (i % 3 === 2 && new Set(weldedCorners.slice(i - 2, i + 1)).size === 3) kept.push(...corners.slice(i - 2, i + 1));
  }
  return geometry.setIndex(kept);
}

/** A smooth body about the z axis, through points given as radius and z from back to front. */
function spun(profile: [number, number][], rings: number, sides = 56): BufferGeometry {
  const curve = new CatmullRomCurve3(profile.map(([radius, z]) => new Vector3(radius, z, 0)));
  const points = curve.getPoints(rings).map(({ x, y }) => new Vector2(Math.max(x, 0), y));
  return smoothed(new LatheGeometry(points, sides).rotateX(Math.PI / 2));
}

/** A plank with round ends and a round edge, lying along x. `shape` may bend each point. */
function plank(length: number, width: number, thickness: number, shape?: (point: Vector3) => void): BufferGeometry {
  const geometry = new CapsuleGeometry(width / 2, length - width, 18, 20, 10).rotateZ(Math.PI / 2);
  const { position } = geometry.attributes;
  const point = new Vector3();
  for (let i = 0; i < position.count; i++) {
    point.fromBufferAttribute(position, i);
    // Rows crowd towards the rim, where the surface turns most.
    const rise = (2 * point.y) / width;
    const crowded = Math.sign(rise) * Math.abs(rise) ** 1.5;
    const spine = Math.max(-(length - width) / 2, Math.min((length - width) / 2, point.x));
    const spread = Math.abs(rise) > 0.9999 ? 0 : Math.sqrt((1 - crowded ** 2) / (1 - rise ** 2));
    const height = (Math.sign(rise) * Math.abs(crowded) ** 0.75 * thickness) / 2;
    point.set(spine + (point.x - spine) * spread, Math.abs(rise) < 1e-4 ? 0 : height, point.z * spread);
    shape?.(point);
    position.setXYZ(i, point.x, point.y, point.z);
  }
  return smoothed(geometry);
}

function rod(name: string, from: Point, to: Point, radius: number): Mesh {
  const along = new Vector3(...to).sub(new Vector3(...from));
  const mesh = piece(name, WOOD, new CapsuleGeometry(radius, along.length(), 3, 14), from);
  mesh.position.addScaledVector(along, 0.5);
  mesh.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), along.normalize());
  return mesh;
}

function body(): Mesh[] {
  const fuselage = spun(
    [
      [0, -12],
      [0.6, -11.8],
      [1.05, -10.8],
      [1.75, -7],
      [2.75, -2],
      [3.2, 2.5],
      [3.05, 6],
      [2.4, 7.6],
      [0, 8],
    ],
    40,
  );
  const cowling = spun(
    [
      [0, 5.2],
      [2.8, 5.2],
      [3.3, 5.45],
      [3.42, 6.4],
      [3.25, 7.9],
      [2.6, 8.9],
      [1.4, 9.25],
      [0, 9.3],
    ],
    28,
  );
  const fin = plank(7, 4, 0.8, (point) => point.setZ(point.z * (1 - 0.04 * point.x) - 0.25 * point.x));
  const exhaust = new CapsuleGeometry(0.32, 1, 4, 16).rotateZ(Math.PI / 2);
  return [
    piece('Fuselage', RED, fuselage),
    piece('Cowling', CREAM, cowling),
    piece('Tailplane', YELLOW, plank(11.5, 3.8, 0.7), [0, 0.3, -9.8]),
    piece('Fin', BLUE, fin.rotateZ(Math.PI / 2), [0, 2.5, -9.7]),
    ...SIDES.flatMap((side) => [1.8, 3, 4.2].map((z) => piece('Exhaust', RUBBER, exhaust, [side * 3.1, 0.6, z]))),
  ];
}

function wings(): Group {
  const roundel = (radius: number): BufferGeometry =>
    spun(
      [
        [0, -0.2],
        [radius, -0.1],
        [0.9 * radius, 0.17],
        [0, 0.25],
      ],
      9,
      32,
    ).rotateX(-Math.PI / 2);
  const [outer, inner] = [roundel(1.7), roundel(0.8)];
  return group(
    'Wings',
    [0, 0, 0],
    [
      piece('Upper wing', YELLOW, plank(28, 5.8, 1.1), [0, 5.4, 4.4]),
      piece('Lower wing', YELLOW, plank(24, 6, 1.1), [0, -1.9, 2]),
      ...SIDES.flatMap((side) => [
        piece('Roundel', BLUE, outer, [side * 10.2, 5.85, 4.4]),
        piece('Roundel spot', CREAM, inner, [side * 10.2, 6.03, 4.4]),
        ...[0.7, 3.3].map((z) => rod('Strut', [side * 8.4, -1.9, z], [side * 9.2, 5.3, z + 2.4], 0.32)),
        rod('Cabane', [side * 1.3, 2.4, 3.8], [side * 2.4, 5.3, 4.4], 0.28),
      ]),
    ],
  );
}

function undercarriage(): Group {
  const tyre = new TorusGeometry(1.4, 0.75, 24, 64).rotateY(Math.PI / 2);
  const hub = spun(
    [
      [0, -0.7],
      [0.8, -0.6],
      [1.2, 0],
      [0.8, 0.6],
      [0, 0.7],
    ],
    12,
    40,
  ).rotateY(Math.PI / 2);
  return group(
    'Undercarriage',
    [0, 0, 0],
    [
      rod('Axle', [-4.9, -5.8, 4.6], [4.9, -5.8, 4.6], 0.3),
      rod('Tail skid', [0, -0.8, -9.4], [0, -2.4, -10.4], 0.3),
      piece('Tail wheel', RUBBER, new SphereGeometry(0.75, 32, 20), [0, -2.6, -10.5]),
      ...SIDES.flatMap((side) => [
        piece('Tyre', RUBBER, tyre, [side * 4.2, -5.8, 4.6]),
        piece('Hub', RED, hub, [side * 4.2, -5.8, 4.6]),
        ...[2.2, 5].map((z) => rod('Leg', [side * 1.4, -2.2, z], [side * 2.8, -5.8, 4.6], 0.32)),
      ]),
    ],
  );
}

function pilot(): Group {
  const helmet = spun(
    [
      [0, 0],
      [1.3, -0.05],
      [1.72, 0],
      [1.75, 0.45],
      [1.3, 1.25],
      [0.6, 1.68],
      [0, 1.77],
    ],
    24,
    48,
  ).rotateX(-2.2);
  const goggle = new TorusGeometry(0.42, 0.15, 10, 24);
  const lens = new SphereGeometry(0.42, 16, 10).scale(1, 1, 0.4);
  const scarf = plank(4.4, 1.1, 0.3, (point) =>
    point.setZ(point.z * (1 + 0.15 * point.x) + 0.35 * Math.sin(1.6 * point.x)),
  );
  return group(
    'Pilot',
    [0, 4.7, -3.8],
    [
      piece('Cockpit rim', LEATHER, new TorusGeometry(1.75, 0.5, 16, 48).rotateX(Math.PI / 2 - 0.19), [0, -2.55, 0]),
      piece('Collar', CREAM, new TorusGeometry(0.95, 0.5, 14, 28).rotateX(Math.PI / 2), [0, -1.6, 0]),
      piece('Scarf', CREAM, scarf.rotateX(1).rotateZ(0.25).rotateY(0.9), [1.8, -1.1, -2.2]),
      piece('Head', SKIN, new SphereGeometry(1.55, 32, 20), [0, 0, 0.15]),
      piece('Helmet', LEATHER, helmet, [0, 0, 0.15]),
      piece('Nose', RED, new SphereGeometry(0.3, 16, 10), [0, -0.3, 1.7]),
      ...SIDES.flatMap((side) => [
        piece('Goggle', CREAM, goggle, [side * 0.56, 0.4, 1.58]),
        piece('Lens', BLUE, lens, [side * 0.56, 0.4, 1.58]),
      ]),
    ],
  );
}

function propeller(): Group {
  const blade = plank(5.6, 2, 0.45, (point) => {
    point.z *= 0.8 + 0.1 * point.x;
    point.applyAxisAngle(new Vector3(1, 0, 0), 1.2).x += 2.9;
  });
  const blades = [0, 1, 2].map((i) => piece('Blade', WOOD, blade).rotateZ(0.9 + (2 * Math.PI * i) / 3));
  const spinner = spun(
    [
      [0, -0.9],
      [0.9, -0.85],
      [1.2, -0.3],
      [1.05, 0.7],
      [0.55, 1.5],
      [0, 1.75],
    ],
    18,
    40,
  );
  return group('Propeller', [0, 0, 10], [piece('Spinner', RED, spinner), ...blades]);
}

export function aeroplane(): { root: Object3D; clips: AnimationClip[] } {
  const quarters = [0, 1, 2, 3, 4];
  const turns = quarters.flatMap((i) =>
    new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), (i * Math.PI) / 2).toArray(),
  );
  const spin = new QuaternionKeyframeTrack(
    'Propeller.quaternion',
    quarters.map((i) => i / 2),
    turns,
  );
  return {
    root: group('Aeroplane', [0, 0.8, 0], [...body(), wings(), undercarriage(), pilot(), propeller()]),
    clips: [new AnimationClip('Spin', 2, [spin])],
  };
}
