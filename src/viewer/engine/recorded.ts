import { toUint8Array } from 'js-base64';
import {
  BufferGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  type Mesh,
  type Texture,
  Vector3,
} from 'three';
import { withKnownTextures } from '../../documents/figure/textures.js';
import { fromBytePlanes } from '../../documents/web-manual/byte-planes.js';
import type { Recording, Trail } from '../../documents/web-manual/recording.js';
import { decodeImage } from '../../io/images/decode.js';
import { readPacked } from '../../io/packing/container.js';
import { once } from '../../spec/once.js';
import type { Scene } from '../../spec/scene.js';
import { Sightlines } from '../../stage/build/sightlines.js';
import { emphasesOf, motionOf, type Travel } from '../../stage/build/steps.js';
import { frameCamera } from '../../stage/camera/camera.js';
import type { Part } from '../../stage/instances.js';
import { emphasisOverrides } from '../../stage/material-overrides.js';
import { StageCopy } from '../../stage/send/copy.js';
import { boundsOf, supportOf } from '../../stage/support-function.js';
import type { Exhibit, Exhibitor } from './exhibit.js';

/** Plays what a manual's page holds, in base64 and gzip. Nothing is read or planned. */
export async function openRecording(source: string): Promise<Exhibitor> {
  const zipped = new Blob([toUint8Array(source) as BlobPart]).stream();
  const bytes = await new Response(zipped.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  const { header: recording, arrayOf } = readPacked<Recording>(new Uint8Array(bytes));
  const textures = new Map<string, Texture>();
  for (const [path, image] of recording.images) {
    textures.set(path, await decodeImage(path, arrayOf(image) as Uint8Array));
  }
  const adapt = <T>(description: T): T => withKnownTextures(description, textures);
  const copy = new StageCopy();
  await copy.follow(fromBytePlanes(arrayOf(recording.snapshot) as Uint8Array), recording.name, adapt);
  const exhibit = exhibitOf({ ...recording, look: adapt(recording.look) }, copy);
  return async () => ({ exhibit, section: [] });
}

function exhibitOf(recording: Recording, { scene: objects }: StageCopy): Exhibit {
  const { name, look, up, view, steps, exploded } = recording;
  const byId = new Map(objects.children.map((object) => [object.userData.inkId, object as Mesh]));
  const meshes = recording.bodies.map((id) => byId.get(id));
  const isBody = new Set(meshes);
  const wires = [...byId.values()].filter((object) => object.geometry && !isBody.has(object));
  const bodies = meshes.map((object) => object && { part: { object } as Part, seat: object.matrix.clone() });
  const solids = meshes.map((mesh) => ({
    geometry: mesh?.geometry ?? new BufferGeometry().setFromPoints([]),
    worldFromBody: mesh?.matrix.clone() ?? new Matrix4(),
  }));
  const emphasis = emphasisOverrides(look as Scene);
  const linesOf = once(trailLines);
  const trails = new Group();
  objects.add(trails);
  const parts = recording.parts.map(({ info, bodies }) => ({
    info,
    meshes: bodies.flatMap((body) => meshes[body] ?? []),
  }));
  return {
    contents: { name, parts: parts.map(({ info }) => info), steps: [], warnings: [] },
    look,
    up,
    objects,
    parts,
    partsNamed: (pattern) => parts.filter(({ info }) => info.selector === pattern || info.name === pattern),
    cues: steps,
    sightlines: once<void, Sightlines>(() => new Sightlines(solids)),
    meshOf: (body) => meshes[body],
    show({ step: number = 0, travel, explode = 0 }) {
      const step = steps[number - 1] as Recording['steps'][number] | undefined;
      const moves = step?.moves.map(travelOf) ?? [];
      const { offsets, spins } = motionOf(
        moves.filter(({ path }) => path.length > 0),
        travel,
      );
      const [shown, emphases] = [step && new Set(step.shown), emphasesOf(moves)];
      for (const [index, body] of bodies.entries()) {
        if (!body) continue;
        const { object } = body.part;
        const [spin, offset] = [spins.get(index), step ? offsets[index] : vectorOf(exploded.offsets[index])];
        object.matrix.copy(body.seat);
        if (spin) object.matrix.premultiply(spin);
        if (offset) object.matrix.setPosition(positionOf(object).addScaledVector(offset, step ? 1 : explode));
        object.visible = shown?.has(index) ?? true;
        emphasis.apply(body.part, step ? (emphases.get(index) ?? 'muted') : 'own');
      }
      for (const wire of wires) wire.visible = !step && explode === 0;
      const notch = Math.round(Math.min(1, explode) * (exploded.trails.length - 1));
      trails.clear();
      if (!step || travel < 1) trails.add(linesOf(step?.trails ?? exploded.trails[notch]));
      objects.updateMatrixWorld(true);
    },
    frame(framing) {
      const support = supportOf(meshes.flatMap((mesh) => (mesh?.visible ? mesh : [])));
      return frameCamera({ projection: 'orthographic', view }, framing, {
        support,
        depthBounds: boundsOf(support),
        up,
      });
    },
  };
}

const vectorOf = (values: readonly number[] = [0, 0, 0]): Vector3 => new Vector3().fromArray(values);

const positionOf = ({ matrix }: Mesh): Vector3 => new Vector3().setFromMatrixPosition(matrix);

function travelOf({ piece, path, direction }: Recording['steps'][number]['moves'][number]): Travel {
  const axis = piece.axis && { point: vectorOf(piece.axis.point), direction: vectorOf(piece.axis.direction) };
  return { piece: { ...piece, axis }, path: path.map((corner) => vectorOf(corner)), direction: vectorOf(direction) };
}

const TRAIL_MATERIAL = new LineBasicMaterial({ color: 'black' });
const UNIT_SEGMENT = new BufferGeometry().setFromPoints([new Vector3(), new Vector3(1, 0, 0)]);

function trailLines(trails: Trail[]): Group {
  const group = new Group();
  for (const { matrix, ink } of trails) {
    const line = Object.assign(new LineSegments(UNIT_SEGMENT, TRAIL_MATERIAL), { matrixAutoUpdate: false });
    line.matrix.fromArray(matrix);
    line.userData.ink = ink;
    group.add(line);
  }
  return group;
}
