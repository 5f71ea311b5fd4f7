import { type BufferGeometry, Vector3 } from 'three';
import { DisjointSets } from '../disjoint-sets.js';
import { RayTarget } from '../rays.js';
import { cornersOf, floatsOf } from '../read-attribute.js';
import { BORDER, JUNCTION, junctionsOf, nextCorner, triangleOf } from './half-edges.js';
import { separateAtJunctions } from './junctions.js';
import { type Topology, topologyOf } from './topology.js';

/** The separate things in one geometry. A body is a shell with the cavities inside it. */
export interface Bodies {
  topology: Topology;
  /** For each of the topology's triangles. */
  bodyOf: Uint32Array;
  /** For each body, 1 when it has an inside. */
  solid: Uint8Array;
  areas: Float64Array;
  /** For each triangle of a solid, 1 when the topology winds it to face into the material. */
  inward: Uint8Array;
  /** For each triangle, 1 when the topology winds it the other way than the geometry does. */
  turned: Uint8Array;
}

/** A surface whose gaps are less than this share of its area is a solid with a flaw, not a sheet. */
const FLAW_SHARE = 1e-3;
/** Slanted, so that a ray does not run along the edges of a machined part. */
const PROBE = new Vector3(0.5377, 0.2846, 0.7936);

const cache = new WeakMap<Topology, Bodies>();

export function bodiesOf(geometry: BufferGeometry): Bodies {
  const repaired = topologyOf(geometry);
  let bodies = cache.get(repaired);
  if (!bodies) {
    bodies = findBodies(geometry, (repaired.twins.includes(JUNCTION) && separateAtJunctions(geometry)) || repaired);
    cache.set(repaired, bodies);
  }
  return bodies;
}

function findBodies(geometry: BufferGeometry, topology: Topology): Bodies {
  const { shells, closedShells } = topology;
  const touching = new DisjointSets(closedShells.length);
  for (const edges of junctionsOf(topology.triangles, topology.twins)) {
    for (const edge of edges) touching.join(shells[triangleOf(edges[0])], shells[triangleOf(edge)]);
  }
  const { setOf, count } = touching.numbered();
  const surfaceOf = shells.map((shell) => setOf[shell]);
  const surfaces = measure(geometry, topology, surfaceOf, count);
  const gaps = gapAreas(topology, surfaceOf, count);
  const isSolid = gaps.map((gap, surface) => Number(gap <= FLAW_SHARE * surfaces.areas[surface]));

  const hosts = hostsOfCavities(
    topology,
    surfaceOf,
    surfaces.writtenVolumes.map((volume, surface) => volume * isSolid[surface]),
  );
  const whole = new DisjointSets(count);
  for (const [cavity, host] of hosts) whole.join(cavity, host);
  const bodies = whole.numbered();
  const solid = new Uint8Array(bodies.count);
  const areas = new Float64Array(bodies.count);
  for (const [surface, body] of bodies.setOf.entries()) {
    solid[body] = isSolid[surface];
    areas[body] += surfaces.areas[surface];
  }
  const facesIn = surfaces.volumes.map((volume, surface) => Number(volume < 0 !== hosts.has(surface)));
  return {
    topology,
    bodyOf: surfaceOf.map((surface) => bodies.setOf[surface]),
    solid,
    areas,
    inward: new Uint8Array(surfaceOf.length).map((_, triangle) => facesIn[surfaceOf[triangle]]),
    turned: surfaces.turned,
  };
}

const [corner, side, other] = [new Vector3(), new Vector3(), new Vector3()];

/** Twice a triangle's area, as a vector along its normal. Leaves its first corner in `corner`. */
function areaVector(positions: Float32Array, corners: Uint32Array, triangle: number, result: Vector3): Vector3 {
  corner.fromArray(positions, 3 * corners[3 * triangle]);
  side.fromArray(positions, 3 * corners[3 * triangle + 1]).sub(corner);
  other.fromArray(positions, 3 * corners[3 * triangle + 2]).sub(corner);
  return result.crossVectors(side, other);
}

interface Measures {
  areas: Float64Array;
  /** Signed, by the topology's winding and by the geometry's own. */
  volumes: Float64Array;
  writtenVolumes: Float64Array;
  turned: Uint8Array;
}

function measure(geometry: BufferGeometry, topology: Topology, surfaceOf: Uint32Array, count: number): Measures {
  const [areas, volumes, writtenVolumes] = [0, 1, 2].map(() => new Float64Array(count));
  const turned = new Uint8Array(surfaceOf.length);
  const [writtenPositions, writtenCorners] = [floatsOf(geometry.attributes.position, 3), cornersOf(geometry)];
  const [normal, writtenNormal] = [new Vector3(), new Vector3()];
  const apexes: Vector3[] = [];
  for (let triangle = 0; triangle < surfaceOf.length; triangle++) {
    const surface = surfaceOf[triangle];
    areaVector(writtenPositions, writtenCorners, topology.sourceTriangles[triangle], writtenNormal);
    areaVector(topology.positions, topology.triangles, triangle, normal);
    apexes[surface] ??= corner.clone();
    const volume = normal.dot(corner.sub(apexes[surface])) / 6;
    turned[triangle] = Number(normal.dot(writtenNormal) < 0);
    areas[surface] += normal.length() / 2;
    volumes[surface] += volume;
    writtenVolumes[surface] += turned[triangle] ? -volume : volume;
  }
  return { areas, volumes, writtenVolumes, turned };
}

/** For each surface, the area that its borders enclose. */
function gapAreas({ positions, triangles, twins }: Topology, surfaceOf: Uint32Array, count: number): Float64Array {
  const gaps = new Float64Array(count);
  const borders: number[] = [];
  for (let edge = 0; edge < twins.length; edge++) if (twins[edge] === BORDER) borders.push(edge);
  const rims = new DisjointSets(positions.length / 3);
  for (const edge of borders) rims.join(triangles[edge], triangles[nextCorner(edge)]);
  const sums = new Map<number, Vector3>();
  for (const edge of borders) {
    const leader = rims.leaderOf(triangles[edge]);
    const key = leader * count + surfaceOf[triangleOf(edge)];
    const fan = Uint32Array.of(leader, triangles[edge], triangles[nextCorner(edge)]);
    sums.set(key, areaVector(positions, fan, 0, new Vector3()).add(sums.get(key) ?? new Vector3()));
  }
  for (const [key, sum] of sums) gaps[key % count] += sum.length() / 2;
  return gaps;
}

/** A cavity is wound against the largest solid, and lies inside another: the smallest such is its host. */
function hostsOfCavities(
  { positions, triangles }: Topology,
  surfaceOf: Uint32Array,
  volumes: Float64Array,
): Map<number, number> {
  const outward = Math.sign(volumes.reduce((most, volume) => (Math.abs(volume) > Math.abs(most) ? volume : most), 0));
  const hosts = new Map<number, number>();
  const seen = new Uint8Array(volumes.length);
  let target: RayTarget | undefined;
  for (let triangle = 0; triangle < surfaceOf.length; triangle++) {
    const surface = surfaceOf[triangle];
    if (seen[surface] || volumes[surface] * outward >= 0) continue;
    seen[surface] = 1;
    target ??= new RayTarget(positions, triangles);
    const around = new Set<number>();
    target.cast(new Vector3().fromArray(positions, 3 * triangles[3 * triangle]), PROBE, (hit) => {
      if (!around.delete(surfaceOf[hit])) around.add(surfaceOf[hit]);
    });
    const [host] = [...around]
      .filter((candidate) => volumes[candidate] * outward > Math.abs(volumes[surface]))
      .sort((a, b) => (volumes[a] - volumes[b]) * outward);
    if (host !== undefined) hosts.set(surface, host);
  }
  return hosts;
}
