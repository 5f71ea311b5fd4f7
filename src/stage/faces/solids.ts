import { Box3, type BufferGeometry, Group, Matrix4, type Object3D } from 'three';
import { trackTarget } from '../../io/animation/tracks.js';
import type { Model } from '../../io/model.js';
import { CAD_FACE } from '../../mesh/attributes.js';
import { grouped } from '../../mesh/grouped.js';
import { BORDER } from '../../mesh/topology/half-edges.js';
import { borderEdgesOf, connectPatches, SOLID_CLOSURE } from '../../mesh/topology/patches.js';
import { topologyOf } from '../../mesh/topology/topology.js';
import { itemsMeeting, treeOf } from '../box-search.js';
import type { Part } from '../instances.js';
import { isHiddenInFile } from '../parts/separate.js';
import { isDeformed } from '../support-function.js';

/** Meshes that are only numbered, as `Face12` is, make a part once this share of their borders meet. */
const NUMBERED_CLOSURE = 0.75;
/** Two meshes with names of their own, such as a bowl and its lid, are two parts though they close. */
const FEWEST_NAMED_FACES = 3;
/** What exporters call a node that its author never named. */
const GENERIC_NAME = /^(body|solid|shell|brep|mesh|node|object|group|geometry|face|surface)?[\s\d_.:#()-]*$/i;

/** A mesh that is one face of a solid. */
export interface Face {
  part: Part;
  /** To the space of the node that holds the solid's faces. */
  holderFromFace: Matrix4;
}

/** One part that its file stores as a mesh for each face. */
export interface FacedSolid extends Pick<Part, 'name' | 'numberedAfter' | 'path' | 'ancestors'> {
  holder: Object3D;
  faces: Face[];
}

/** Repeated parts, and a studio's repeated staging, give the same faces in the same places. */
const cache = new WeakMap<BufferGeometry, Map<string, number[][]>>();

export const placesKey = (faces: Face[]): string =>
  faces.map(({ part, holderFromFace }) => `${part.object.geometry.id} ${holderFromFace.elements}`).join();

/** Finds the open meshes under one node that close into solids. */
export function findFacedSolids(parts: Part[], model: Model): FacedSolid[] {
  const shown = parts.filter((part) => !isHiddenInFile(part));
  const meshCounts = new Map<Object3D, number>();
  for (const { ancestors } of shown)
    for (const node of ancestors) meshCounts.set(node, (meshCounts.get(node) ?? 0) + 1);
  const moved = new Set(model.clips.flatMap(({ tracks }) => tracks.map((track) => trackTarget(track).uuid)));
  // Exporters wrap each mesh in nodes of its own.
  const holderOf = ({ ancestors }: Part): Object3D | undefined =>
    ancestors.findLast((node) => Number(meshCounts.get(node)) > 1);

  return [...grouped(shown, holderOf)].flatMap(([holder, siblings]) => {
    if (!holder || siblings.length < 2) return [];
    const depth = siblings[0].ancestors.indexOf(holder) + 1;
    const faces = siblings.flatMap((part): Face[] => {
      const nodes = [...part.ancestors.slice(depth), part.source];
      if (!isOpenAndRigid(part) || nodes.some(({ uuid }) => moved.has(uuid))) return [];
      return [
        {
          part,
          holderFromFace: nodes.reduce((matrix, node) => matrix.multiply(part.rig.nodeOf(node).matrix), new Matrix4()),
        },
      ];
    });
    const isNumbered = sharedStem(faces) !== undefined;
    const sets = faces.length > 1 ? setsOf(faces, isNumbered) : [];
    const above = siblings[0].ancestors.slice(0, depth);
    // The holder, and the wrappers round it alone, stand for the part when it is all that they hold.
    const own = above.filter((node) => meshCounts.get(node) === meshCounts.get(holder));
    const named = own.findLast(({ name }) => !GENERIC_NAME.test(name)) ?? holder;
    const isWhole = sets.length === 1 && sets[0].length === meshCounts.get(holder);
    return sets.map((set, number): FacedSolid => {
      const ancestors = isWhole && named !== above[0] ? above.slice(0, above.indexOf(named)) : above;
      const stem = named.name || above.findLast(({ name }) => name)?.name || model.name;
      const faceStem = isNumbered ? undefined : sharedStem(set.map((face) => faces[face]));
      const name = isWhole ? stem : faceStem || `${stem} ${number + 1}`;
      return {
        name,
        numberedAfter: isWhole || faceStem ? undefined : stem,
        path: ancestors.map((node) => node.name).filter(Boolean),
        ancestors,
        holder,
        faces: set.map((face) => faces[face]),
      };
    });
  });
}

/** The parts as rules see them: a face also answers to its solid's name. Each shares its `rule` with the part itself. */
export function withSolidNames(parts: Part[], solids: FacedSolid[]): Part[] {
  const aliased = new Map<Part, Part>();
  for (const { name, faces } of solids) {
    const alias = Object.assign(new Group(), { name });
    for (const { part } of faces) {
      // At the head of the path, it leaves `Group/Face` whole.
      if (!part.path.includes(name))
        aliased.set(part, { ...part, path: [name, ...part.path], ancestors: [alias, ...part.ancestors] });
    }
  }
  return parts.map((part) => aliased.get(part) ?? part);
}

function isOpenAndRigid({ object }: Part): boolean {
  if ('isInstancedMesh' in object || isDeformed(object) || object.geometry.hasAttribute(CAD_FACE)) return false;
  return topologyOf(object.geometry).twins.includes(BORDER);
}

/** The name that all have, but for their numbers. */
function sharedStem(faces: Face[]): string | undefined {
  const [stem, other] = new Set(faces.map(({ part }) => part.name.replace(/[\s_.:#([-]{0,3}\d[\d.]*[)\]]?/g, '')));
  return other === undefined ? stem : undefined;
}

function setsOf(faces: Face[], isNumbered: boolean): number[][] {
  const { geometry } = faces[0].part.object;
  const known = cache.get(geometry) ?? new Map<string, number[][]>();
  const key = `${isNumbered} ${placesKey(faces)}`;
  cache.set(geometry, known.set(key, known.get(key) ?? findSets(faces, isNumbered)));
  return known.get(key) as number[][];
}

function findSets(faces: Face[], isNumbered: boolean): number[][] {
  // Borders are compared near the origin, where 32 bits hold them.
  const firstFromHolder = new Matrix4().copyPosition(faces[0].holderFromFace).invert();
  const borders = faces.map(({ part, holderFromFace }, face) =>
    borderEdgesOf(topologyOf(part.object.geometry), () => face, firstFromHolder.clone().multiply(holderFromFace)),
  );
  const all = connectPatches(borders.flat(), faces.length);
  const isSolid = ({ patches, closure }: (typeof all)[number]): boolean =>
    isNumbered
      ? patches.length > 1 && closure >= NUMBERED_CLOSURE
      : patches.length >= FEWEST_NAMED_FACES && closure >= SOLID_CLOSURE;
  const solids = all.filter(isSolid).map(({ patches }) => patches);
  if (!isNumbered || solids.length === 0) return solids;

  // A stray face, whose borders meet nothing, stays with a solid that it lies within.
  const boxOf = (patches: number[]): Box3 =>
    new Box3().setFromPoints(patches.flatMap((face) => borders[face].map(({ line }) => line.start)));
  const boxes = solids.map(boxOf).map((box) => box.expandByScalar(0.01 * box.min.distanceTo(box.max)));
  const tree = treeOf(boxes);
  for (const { patches } of all.filter((set) => !isSolid(set))) {
    const box = boxOf(patches);
    const [home, other] = itemsMeeting(tree, box).filter((solid) => boxes[solid].containsBox(box));
    if (home !== undefined && other === undefined) solids[home].push(...patches);
  }
  return solids;
}
