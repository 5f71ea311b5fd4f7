import { Box3, Color, type InstancedMesh, Matrix4, Mesh, Vector3 } from 'three';
import { copiesOf } from '../../assembly/items.js';
import { countUp } from '../../mesh/counting.js';
import { GeometryRebuilder } from '../../mesh/cut/rebuild.js';
import { grouped } from '../../mesh/grouped.js';
import { cornersOf, floatsOf } from '../../mesh/read-attribute.js';
import { type Bodies, bodiesOf } from '../../mesh/topology/bodies.js';
import { borderEdgesOf, connectPatches, SOLID_CLOSURE } from '../../mesh/topology/patches.js';
import { InkwrightError } from '../../spec/errors.js';
import { LIMITS } from '../../spec/limits.js';
import { itemsMeeting, treeOf } from '../box-search.js';
import type { Part } from '../instances.js';
import { isDeformed } from '../support-function.js';

/** A body with less than this share of the area is a scrap, unless it is a solid of at least so many triangles. */
const SCRAP_SHARE = 0.01;
const FEWEST_TRIANGLES = 8;

export function isHiddenInFile({ source, ancestors }: Part): boolean {
  return !source.visible || ancestors.some(({ visible }) => !visible);
}

/** Makes each instance a mesh of its own, which can be cut or moved alone. */
export function separateInstances(parts: readonly Part[]): Part[] {
  requireFew(parts.reduce((count, part) => count + copiesOf(part), 0));
  return parts.flatMap((part) => {
    const instanced = part.object as InstancedMesh;
    if (!instanced.isInstancedMesh) return [part];
    return Array.from({ length: instanced.count }, (_, instance) => {
      const copy = { ...withGeometry(part, instanced.geometry, part.name), nodeFromObject: new Matrix4() };
      instanced.getMatrixAt(instance, copy.nodeFromObject);
      copy.object.morphTargetInfluences = instanced.morphTargetInfluences;
      if (instanced.instanceColor) copy.tint = new Color().fromBufferAttribute(instanced.instanceColor, instance);
      return copy;
    });
  });
}

/** A model that is one rigid mesh becomes a part for each of its bodies, numbered after the mesh's name. */
export function separateBodies(parts: Part[]): Part[] {
  const [part, other] = parts.filter((own) => !isHiddenInFile(own));
  if (!part || other || 'isInstancedMesh' in part.object || isDeformed(part.object)) return parts;
  const { geometry } = part.object;
  if (geometry.userData.isOneBody) return parts;
  const bodies = withPatchesJoined(bodiesOf(geometry));
  const { topology } = bodies;
  const triangleSets = withoutScraps(bodies);
  if (triangleSets.length < 2) return parts;
  requireFew(triangleSets.length);
  const corners = cornersOf(geometry);
  const positions = floatsOf(geometry.attributes.position, 3);
  const separated = triangleSets.map((triangles, i) => {
    const rebuilder = new GeometryRebuilder(geometry);
    for (const triangle of new Set(triangles.map((piece) => topology.sourceTriangles[piece]))) {
      const vertices = corners.subarray(3 * triangle, 3 * triangle + 3);
      rebuilder.addTriangle(vertices, vertices, triangle);
    }
    return {
      ...withGeometry(part, rebuilder.build(positions), `${part.name} ${i + 1}`),
      path: [...part.path, part.name],
      numberedAfter: part.name,
    };
  });
  return parts.flatMap((own) => (own === part ? separated : own));
}

/** Unwelded patches that close into a solid are one body. */
function withPatchesJoined(bodies: Bodies): Bodies {
  const { topology, bodyOf } = bodies;
  const count = bodies.areas.length;
  if (count < 2) return bodies;
  const edges = borderEdgesOf(topology, (triangle) => bodyOf[triangle], new Matrix4());
  const [solid, areas] = [bodies.solid.slice(), bodies.areas.slice()];
  const leaders = countUp(0, count);
  for (const {
    patches: [leader, ...others],
    closure,
  } of connectPatches(edges, count)) {
    if (closure < SOLID_CLOSURE) continue;
    solid[leader] = 1;
    for (const patch of others) {
      leaders[patch] = leader;
      areas[leader] += areas[patch];
      areas[patch] = 0;
    }
  }
  return { ...bodies, solid, areas, bodyOf: bodyOf.map((body) => leaders[body]) };
}

/** Each body's triangles. The scraps that scans and decimated meshes shed stay with the smallest body around them. */
function withoutScraps({ topology: { positions, triangles }, bodyOf, solid, areas }: Bodies): number[][] {
  const total = areas.reduce((sum, area) => sum + area, 0);
  const point = new Vector3();
  const all = [...grouped(bodyOf.keys(), (triangle) => bodyOf[triangle])].map(([body, own]) => {
    const box = new Box3();
    for (const triangle of own) {
      for (let k = 0; k < 3; k++) box.expandByPoint(point.fromArray(positions, 3 * triangles[3 * triangle + k]));
    }
    const isScrap = (!solid[body] || own.length < FEWEST_TRIANGLES) && areas[body] < SCRAP_SHARE * total;
    return { own, box, area: areas[body], isScrap };
  });
  const sound = all.filter(({ isScrap }) => !isScrap);
  if (sound.length < 2) return [];
  const tree = treeOf(sound.map(({ box }) => box));
  const largest = sound.reduce((most, body) => (body.area > most.area ? body : most));
  for (const { own, box } of all.filter(({ isScrap }) => isScrap)) {
    const [home = largest] = itemsMeeting(tree, box)
      .map((item) => sound[item])
      .filter((body) => body.box.intersectsBox(box))
      .sort((a, b) => a.area - b.area);
    for (const triangle of own) home.own.push(triangle);
  }
  return sound.map(({ own }) => own);
}

function withGeometry(part: Part, geometry: Mesh['geometry'], name: string): Part {
  const object = Object.assign(new Mesh(geometry, part.object.material), { name });
  return { ...part, object, name, offset: new Vector3(), rule: { ...part.rule } };
}

function requireFew(count: number): void {
  if (count <= LIMITS.separateParts) return;
  throw new InkwrightError(
    `The model has ${count} parts, but at most ${LIMITS.separateParts} can be cut, exploded or numbered one by one.`,
  );
}
