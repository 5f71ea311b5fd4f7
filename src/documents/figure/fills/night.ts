import { type Light, type Mesh, type Object3D, OrthographicCamera, Sphere, Vector3 } from 'three';
import { posedBounds } from '../../../mesh/measure/posed-bounds.js';
import { LightAt } from '../../../render/passes/lighting/light-at.js';
import { floodOf, generalShareOf } from '../../../render/passes/lighting/night/general-light.js';
import {
  balanceAt,
  exposureOf,
  isGeneral,
  levelOf,
  shiningLights,
  toViewSpace,
  type ViewLights,
} from '../../../render/passes/lighting/view-lights.js';
import type { Style } from '../../../spec/effect.js';
import type { Scene } from '../../../spec/scene.js';
import type { Stage } from '../../../stage/types.js';

/** What a lamp counts for in scene-light.glsl, on a surface that half faces it. */
const LAMP_SHARE = 0.26;
/** Along each side of a part's box. */
const SAMPLES = [1 / 6, 1 / 2, 5 / 6];

interface Lit {
  scene: Scene;
  style: Style;
  stage: Pick<Stage, 'scene' | 'bounds'>;
}

export function lightsOf({ scene, style, stage }: Lit): Light[] {
  const lights: Light[] = [];
  stage.scene.traverseVisible((object: Object3D) => (object as Light).isLight && lights.push(object as Light));
  return shiningLights(lights, style, scene.parameters);
}

/** How dark a figure's vectors are. Each part has one level of light, so a pool of lamplight has no rim. */
export class Night {
  /** Away from all lamps: 0 by day, and toward 1 at night. */
  readonly darkness: number;
  /** Set where they lift the dark. */
  readonly #lamps?: LightAt;
  readonly #general: number = 1;
  readonly #lampShare: number = 0;

  constructor(figure: Lit) {
    const { scene, style, stage } = figure;
    const lights = lightsOf(figure);
    const isAllowed = scene.parameters.night ?? style.parameters.night?.default;
    // An environment map cannot be measured without a renderer.
    if (isAllowed && lights.length > 0 && !stage.scene.environment) {
      const inWorld = toViewSpace(lights, new OrthographicCamera());
      const exposure = exposureOf(lights);
      const flood = floodOf(inWorld, stage.bounds.getBoundingSphere(new Sphere()), exposure);
      this.#general = generalShareOf(inWorld, exposure, flood);
      this.#lampShare = LAMP_SHARE * exposure * (1 - flood);
      const lamps: ViewLights = { ...inWorld, direct: inWorld.direct.filter((light) => !isGeneral(light)) };
      if (this.#general < 1 && lamps.direct.length > 0)
        this.#lamps = new LightAt(lamps, balanceAt(lamps, new Vector3()));
    }
    this.darkness = 1 - levelOf(this.#general);
  }

  get hasPools(): boolean {
    return this.#lamps !== undefined;
  }

  /** From 0 to 1: the mean over the mesh's box. */
  levelOn(mesh: Mesh): number {
    const lamps = this.#lamps;
    if (!lamps) return 1 - this.darkness;
    const { min, max } = posedBounds(mesh);
    const size = max.clone().sub(min);
    const places = SAMPLES.flatMap((x) => SAMPLES.flatMap((y) => SAMPLES.map((z) => new Vector3(x, y, z))));
    const levels = places.map((place) => {
      const arriving = lamps.arrivingAt(place.multiply(size).add(min).applyMatrix4(mesh.matrixWorld));
      return levelOf(this.#general + this.#lampShare * arriving);
    });
    return levels.reduce((sum, level) => sum + level) / levels.length;
  }
}
