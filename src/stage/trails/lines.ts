import { BufferGeometry, Group, LineBasicMaterial, LineSegments, Quaternion, Vector3 } from 'three';
import { mergeSpans, type Span } from '../../mesh/cut/spans.js';
import { once } from '../../spec/once.js';
import type { InkOptions } from '../../spec/part.js';
import type { Part } from '../instances.js';
import type { Segment } from './links.js';

const X = new Vector3(1, 0, 0);
/** Segments this near each other, as a share of the longest one's length, lie on one line. */
const SAME_LINE = 2e-3;

/** Draws trails as placed copies of one unit segment, so that a new pose needs no new geometry. */
export class TrailLines {
  readonly group = Object.assign(new Group(), { name: 'trails' });
  readonly #geometry = new BufferGeometry().setFromPoints([new Vector3(), X]);
  readonly #material = new LineBasicMaterial({ color: 'black' });
  readonly #pool: LineSegments[] = [];
  readonly #inkOf = once(
    (lineColor: InkOptions['lineColor']): InkOptions =>
      lineColor === undefined ? { guide: 'trail' } : { guide: 'trail', lineColor },
  );

  get lines(): LineSegments[] {
    return this.group.children as LineSegments[];
  }

  /** `parts` are by body. */
  show(segments: readonly Segment[], parts: readonly Part[]): void {
    this.group.children = withoutOverlaps(segments).map(({ from, to, body }, index) => {
      this.#pool[index] ??= new LineSegments(this.#geometry, this.#material);
      const line = Object.assign(this.#pool[index], { parent: this.group, matrixAutoUpdate: false });
      const along = to.clone().sub(from);
      const scale = new Vector3().setScalar(along.length());
      line.matrix.compose(from, new Quaternion().setFromUnitVectors(X, along.normalize()), scale);
      line.name = parts[body].name;
      line.userData = { ink: this.#inkOf(parts[body].object.userData.ink.lineColor), inkId: `trail ${index}` };
      return line;
    });
  }

  dispose(): void {
    this.#geometry.dispose();
    this.#material.dispose();
  }
}

/** Dashes that lay over each other would read as a solid line. */
function withoutOverlaps(segments: readonly Segment[]): Segment[] {
  const longest = segments.reduce((most, { from, to }) => Math.max(most, from.distanceTo(to)), 0);
  const near = SAME_LINE * longest;
  const drawn = segments.filter(({ from, to }) => from.distanceTo(to) > near);
  return inLines(drawn, near).flatMap((line) => {
    const [first] = line;
    const along = first.to.clone().sub(first.from).normalize();
    const distanceOf = (point: Vector3): number => point.clone().sub(first.from).dot(along);
    const spans = line.map(({ from, to }) => [distanceOf(from), distanceOf(to)].sort((a, b) => a - b) as Span);
    return mergeSpans(spans, near).map((span) => {
      const [from, to] = span.map((distance) => first.from.clone().addScaledVector(along, distance));
      return { ...first, from, to };
    });
  });
}

function inLines(segments: readonly Segment[], near: number): Segment[][] {
  const lines = new Map<string, Segment[]>();
  for (const segment of segments) {
    const along = segment.to.clone().sub(segment.from).normalize();
    // Any direction that is square to no usual one tells a line's two senses apart.
    if (along.dot(new Vector3(1, 0.37, 0.19)) < 0) along.negate();
    const heading = along.toArray().map((component) => Math.round(100 * component));
    const foot = segment.from.clone().sub(segments[0].from).projectOnPlane(along).divideScalar(near);
    const keys = Array.from({ length: 8 }, (_, corner) =>
      [...heading, ...foot.toArray().map((value, k) => Math.floor(value) + ((corner >> k) & 1))].join(),
    );
    const line = keys.map((key) => lines.get(key)).find(Boolean);
    if (line) line.push(segment);
    else lines.set([...heading, ...foot.round()].join(), [segment]);
  }
  return [...lines.values()];
}
