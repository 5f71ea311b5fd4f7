import { BufferAttribute, BufferGeometry, Color, MathUtils, TorusKnotGeometry, Vector3 } from 'three';

const [RINGS, AROUND] = [800, 40];

/** A torus knot of 32,000 vertices, none of them doubled along a seam. */
export function knotGeometry(): BufferGeometry {
  const open = new TorusKnotGeometry(10, 3, RINGS, AROUND);
  const closed = (vertex: number): number =>
    (Math.floor(vertex / (AROUND + 1)) % RINGS) * AROUND + ((vertex % (AROUND + 1)) % AROUND);
  const geometry = new BufferGeometry().setIndex(Array.from(open.index?.array ?? [], closed));
  for (const name of ['position', 'normal']) {
    const source = open.attributes[name] as BufferAttribute;
    const attribute = new BufferAttribute(new Float32Array(3 * RINGS * AROUND), 3);
    for (let vertex = 0; vertex < source.count; vertex++) attribute.copyAt(closed(vertex), source, vertex);
    geometry.setAttribute(name, attribute);
  }
  return geometry;
}

export const KNOT_CAMERA = { position: [0, 0, 52], target: [0, 0, 0], fov: 45 } as const;

export interface KnotLight {
  color: string;
  radius: number;
  path: { center: number[]; axis: number[]; radius: number; period: number; phase: number };
}

/**
 * Coloured lights on circles through the space that the knot fills. Their radii shrink as the cube root of their
 * number, so that about as many reach any one point.
 */
export function knotLights(count: number): KnotLight[] {
  const round = (value: number): number => Number(value.toFixed(2));
  MathUtils.seededRandom(1);
  const random = (from: number, to: number): number => MathUtils.lerp(from, to, MathUtils.seededRandom());
  return Array.from({ length: count }, (_, index) => ({
    color: `#${new Color().setHSL((index * 0.382) % 1, 1, 0.55).getHexString()}`,
    radius: round(20 * Math.cbrt(8 / count)),
    path: {
      center: [0, 0, round(-4 + 17 * Math.sqrt((index + 0.5) / count))],
      axis: new Vector3(random(-0.3, 0.3), random(-0.3, 0.3), 1).toArray().map(round),
      radius: round(Math.sqrt(random(0.04, 1)) * 20),
      period: [6, -6, 12, -12][index % 4],
      phase: Number(((index * 0.618) % 1).toFixed(3)),
    },
  }));
}
