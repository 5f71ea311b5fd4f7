import { BufferAttribute, BufferGeometry } from 'three';
import { CAD_FACE, CAP } from '../attributes.js';
import { brepOf, type Surface } from '../brep.js';
import { floatsOf } from '../read-attribute.js';

/** A vertex between two others, or, with `normal`, a copy of one on a new flat face. */
interface MadeVertex {
  from: number;
  to: number;
  share: number;
  normal?: readonly number[];
  face?: number;
}

/** Makes a geometry from pieces of another's triangles, with all of its attributes and material groups. */
export class GeometryRebuilder {
  private readonly sourceCount: number;
  private readonly made: MadeVertex[] = [];
  /** For each new vertex, the source's or made vertex that gives its attributes, and the point that gives its place. */
  private readonly vertices: number[] = [];
  private readonly points: number[] = [];
  private readonly latest = new Map<number, number>();
  private readonly cornersByMaterial = new Map<number, number[]>();
  private readonly groups: BufferGeometry['groups'];

  constructor(private readonly source: BufferGeometry) {
    this.sourceCount = source.attributes.position.count;
    this.groups = source.groups.toSorted((a, b) => a.start - b.start);
  }

  /** A second plane cuts the new face of the first, and what lies on that stays on it. */
  blend(from: number, to: number, share: number): number {
    const face = from < this.sourceCount ? undefined : this.made[from - this.sourceCount].face;
    return this.sourceCount + this.made.push({ from, to, share, face }) - 1;
  }

  /** Faces are counted on from the source's last CAD face. */
  onNewFace(like: number, normal: readonly number[], face: number): number {
    return this.sourceCount + this.made.push({ from: like, to: like, share: 0, normal, face }) - 1;
  }

  addTriangle(vertices: ArrayLike<number>, points: ArrayLike<number>, sourceTriangle: number): void {
    const material = this.materialOf(sourceTriangle);
    const corners = this.cornersByMaterial.get(material) ?? [];
    this.cornersByMaterial.set(material, corners);
    for (let k = 0; k < 3; k++) {
      let index = this.latest.get(vertices[k]);
      if (index === undefined || this.points[index] !== points[k]) {
        index = this.vertices.push(vertices[k]) - 1;
        this.points.push(points[k]);
        this.latest.set(vertices[k], index);
      }
      corners.push(index);
    }
  }

  /** `positions` holds x, y, z of each point, and `newFaces` what the faces of `onNewFace` lie on. */
  build(positions: ArrayLike<number>, newFaces: Surface[] = []): BufferGeometry {
    const geometry = new BufferGeometry();
    const brep = brepOf(this.source);
    if (brep) geometry.userData.brep = { ...brep, faces: [...brep.faces, ...newFaces] };
    for (const [name, { itemSize }] of Object.entries(this.source.attributes)) {
      const values = name === 'position' ? pick(positions, this.points, 3) : this.valuesOf(name);
      geometry.setAttribute(name, new BufferAttribute(values, itemSize));
    }
    if (this.made.some(({ face }) => face !== undefined)) {
      const capOf = (vertex: number): number =>
        vertex < this.sourceCount ? 0 : (this.made[vertex - this.sourceCount].face ?? -1) + 1;
      geometry.setAttribute(CAP, new BufferAttribute(Float32Array.from(this.vertices, capOf), 1));
    }
    let start = 0;
    for (const [material, corners] of this.cornersByMaterial) {
      if (this.groups.length > 0) geometry.addGroup(start, corners.length, material);
      start += corners.length;
    }
    return geometry.setIndex(([] as number[]).concat(...this.cornersByMaterial.values()));
  }

  materialOf(sourceTriangle: number): number {
    const { groups } = this;
    let low = 0;
    for (let high = groups.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (groups[middle].start <= 3 * sourceTriangle) low = middle;
      else high = middle - 1;
    }
    return groups[low]?.materialIndex ?? 0;
  }

  private valuesOf(name: string): Float32Array {
    const attribute = this.source.attributes[name];
    const { itemSize } = attribute;
    const given = floatsOf(attribute);
    if (this.made.length === 0) return pick(given, this.vertices, itemSize);
    const values = new Float32Array(given.length + this.made.length * itemSize);
    values.set(given);
    const listedFaces = brepOf(this.source)?.faces.length ?? 0;
    const firstNewFace = name === CAD_FACE ? given.reduce((count, face) => Math.max(count, face + 1), listedFaces) : 0;
    for (const [i, { from, to, share, normal, face }] of this.made.entries()) {
      const value = values.subarray(given.length + i * itemSize, given.length + (i + 1) * itemSize);
      for (let k = 0; k < itemSize; k++) {
        value[k] = values[from * itemSize + k] + share * (values[to * itemSize + k] - values[from * itemSize + k]);
      }
      if (name === CAD_FACE && face !== undefined) value[0] = firstNewFace + face;
      if (name !== 'normal') continue;
      const length = Math.hypot(...value) || 1;
      value.set(normal ?? value.map((component) => component / length));
    }
    return pick(values, this.vertices, itemSize);
  }
}

function pick(values: ArrayLike<number>, items: readonly number[], itemSize: number): Float32Array {
  const picked = new Float32Array(items.length * itemSize);
  for (let i = 0; i < items.length; i++) {
    for (let k = 0; k < itemSize; k++) picked[i * itemSize + k] = values[items[i] * itemSize + k];
  }
  return picked;
}
