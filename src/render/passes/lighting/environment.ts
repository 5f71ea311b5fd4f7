import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Matrix4,
  Mesh,
  MeshPhysicalMaterial,
  OrthographicCamera,
  Scene,
  type Texture,
  Vector3,
} from 'three';
import { TRANSPARENT } from '../../gpu/gpu.js';
import { createTarget } from '../../gpu/target-pool.js';
import type { Frame } from '../frame.js';
import { addSlope, type ViewLights } from './view-lights.js';

/** +x, −x, +y, −y, +z, −z. */
const NORMALS = [0, 1, 2].flatMap((axis) => [1, -1].map((sign) => new Vector3().setComponent(axis, sign)));

const measured = new WeakMap<Texture, { stamp: string; faces: Color[] }>();

/** Adds `scene.environment` as ambient light that varies with the normal, as a hemisphere light's does. */
export function addEnvironment(lights: ViewLights, frame: Frame): void {
  const { environment, environmentIntensity, environmentRotation } = frame.scene;
  if (!environment) return;
  const faces = ambientCubeOf(frame, environment);
  const viewFromMap = new Matrix4()
    .makeRotationFromEuler(environmentRotation)
    .premultiply(frame.camera.matrixWorldInverse);
  for (const [index, face] of faces.entries()) {
    lights.ambient.add(face.clone().multiplyScalar(environmentIntensity / 6));
    const slope = face.clone().multiplyScalar(environmentIntensity / 2);
    addSlope(lights, slope, NORMALS[index].clone().transformDirection(viewFromMap));
  }
}

/**
 * What a white, matt surface shows when it faces along each axis. three draws that, so every kind of map that it takes
 * will do. Reading it back stalls the GPU, and is done once for each image.
 */
function ambientCubeOf({ gpu }: Frame, environment: Texture): Color[] {
  const stamp = `${environment.version} ${environment.pmremVersion}`;
  const known = measured.get(environment);
  if (known?.stamp === stamp) return known.faces;

  const { renderer } = gpu;
  const { scene, camera, target } = gpu.cache.get('environment meter', () => new Meter());
  const texels = new Float32Array(4 * NORMALS.length);
  scene.environment = environment;
  gpu.bind(target, { color: TRANSPARENT });
  renderer.render(scene, camera);
  renderer.readRenderTargetPixels(target, 0, 0, NORMALS.length, 1, texels);
  scene.environment = null;
  const faces = NORMALS.map((_, index) => new Color().fromArray(texels, 4 * index));
  // Nothing is drawn while shaders are only being compiled.
  if (texels[3] > 0) measured.set(environment, { stamp, faces });
  return faces;
}

/** A triangle over each of six texels, with that texel's normal. */
class Meter {
  readonly scene = new Scene();
  readonly camera = new OrthographicCamera(0, NORMALS.length, 1, 0, 0, 2);
  readonly target = createTarget({ formats: ['rgba32f'] }, NORMALS.length, 1, new Map());
  readonly #mesh = new Mesh(new BufferGeometry(), new MeshPhysicalMaterial({ specularIntensity: 0 }));

  constructor() {
    const attribute = (values: number[]): BufferAttribute => new BufferAttribute(new Float32Array(values), 3);
    const corners = NORMALS.flatMap((_, x) => [x, 0, -1, x + 1, 0, -1, x + 0.5, 2, -1]);
    this.#mesh.geometry.setAttribute('position', attribute(corners));
    this.#mesh.geometry.setAttribute('normal', attribute(NORMALS.flatMap((n) => [...n, ...n, ...n])));
    this.scene.add(this.#mesh);
  }

  dispose(): void {
    for (const held of [this.target, this.#mesh.geometry, this.#mesh.material]) held.dispose();
  }
}
