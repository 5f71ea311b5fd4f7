import {
  type Camera,
  Color,
  type HemisphereLight,
  type Light,
  type LightProbe,
  MathUtils,
  Matrix3,
  type RectAreaLight,
  type SpotLight,
  Vector3,
} from 'three';
import type { Style } from '../../../spec/effect.js';
import { InkwrightError } from '../../../spec/errors.js';
import { LIMITS } from '../../../spec/limits.js';
import { KEY_DIRECTION } from '../../../spec/lines.js';
import type { Parameters } from '../../../spec/parameters.js';

/** A point, spot or directional light in view space. */
export interface DirectLight {
  /** For a parallel light, the unit vector toward it. */
  position: Vector3;
  /** Linear; 1 shows a surface that faces the light in its own colour. */
  color: Color;
  isParallel: boolean;
  castsShadow?: boolean;
  /** Infinity for a light that reaches everywhere. */
  radius: number;
  /** The power of the distance by which one of three's lights fades. Unset, it follows a scene file's formula. */
  decay?: number;
  /** The axis points back toward the light. */
  cone?: { axis: Vector3; outerCosine: number; innerCosine: number };
}

export interface ViewLights {
  direct: DirectLight[];
  /** Ambient and hemisphere lights give a surface `ambient + ambientByNormal × normal`. */
  ambient: Color;
  ambientByNormal: Matrix3;
}

/** How strong the light must be for the full range of tones, and the strength of the directional and ambient lights. */
export interface Balance {
  fullStrength: number;
  daylight: number;
}

/**
 * Light this strong gives the full range of tones, or this share of all the light in a dim scene. Below it tones sink,
 * so a pool of light fades out at its rim.
 */
const FULL_STRENGTH = 0.3;

/** Light this strong is full daylight. A default `DirectionalLight` alone, at 1 / π, just reaches it. */
const DAYLIGHT = 0.3;

/** Above and to the left of the camera, so that a cube shows three tones. */
export const CAMERA_KEY = new Vector3(...KEY_DIRECTION);

/** A model's own lights were set for a photograph, and a style may keep them out by its parameter `modelLights`. */
export function shiningLights(lights: Light[], style: Style, parameters: Parameters): Light[] {
  const takesAll = parameters.modelLights ?? style.parameters.modelLights?.default ?? true;
  return takesAll ? lights : lights.filter(({ userData }) => !userData.inkModelLight);
}

/** A light's strength whatever its hue: a blue light shapes a surface as well as a green one. */
export function strengthOf({ r, g, b }: Color): number {
  return (r + g + b) / 3;
}

/** The most that a light can bring to a point: its radius and its cone are left out of account. */
export function strengthAt({ position, color, decay = 0 }: DirectLight, point: Vector3): number {
  return strengthOf(color) / Math.max(position.distanceTo(point) ** decay, 0.01);
}

/** Whether it is the same everywhere: a directional light, or a point that does not fade. */
export function isGeneral({ radius, decay, cone }: DirectLight): boolean {
  return radius === Infinity && !decay && !cone;
}

/** Of such lights and the ambient ones. */
export function generalStrengthOf({ direct, ambient }: ViewLights): number {
  return direct.filter(isGeneral).reduce((sum, { color }) => sum + strengthOf(color), strengthOf(ambient));
}

/** A model's own lights were set for an exposure that its file does not give, so they count as bright enough. */
export function exposureOf(lights: readonly Light[]): number {
  return lights.length > 0 && lights.every(({ userData }) => userData.inkModelLight) ? 1e9 : 1 / DAYLIGHT;
}

/** `inkLevelOf`: from a share of daylight to a level that eases into 1. */
export function levelOf(share: number): number {
  const held = MathUtils.clamp(share, 0, 1);
  return held + held * held * (1 - held);
}

/** For meshes that lie about this point of view space. */
export function balanceAt(lights: ViewLights, middle: Vector3): Balance {
  const { direct, ambient, ambientByNormal } = lights;
  const suns = direct.filter(({ isParallel }) => isParallel);
  const general = generalStrengthOf({ ...lights, direct: suns });
  const hasSun = suns.length > 0;
  // A moon or a sky still shows the form between lamps, however much brighter those are.
  const showsForm = hasSun || ambientByNormal.elements.some(Boolean);
  const total = showsForm
    ? general
    : direct.reduce((sum, light) => sum + strengthAt(light, middle), strengthOf(ambient));
  return { fullStrength: FULL_STRENGTH * MathUtils.clamp(total, 1e-9, 1), daylight: hasSun ? general : 1e30 };
}

/**
 * Where the light seems to come from when all of it is ambient. A sky alone would give a cube's two upright sides one
 * tone, so the camera's key light has the greater share.
 */
export function ambientFlowOf({ ambient, ambientByNormal }: ViewLights): Vector3 {
  const skyward = new Vector3(1, 1, 1).applyMatrix3(ambientByNormal.clone().transpose()).divideScalar(3);
  return skyward.multiplyScalar(0.2).addScaledVector(CAMERA_KEY, strengthOf(ambient));
}

export function toViewSpace(sources: readonly Light[], camera: Camera): ViewLights {
  if (sources.length > LIMITS.lights) {
    throw new InkwrightError(`The scene has ${sources.length} lights; the limit is ${LIMITS.lights}`);
  }
  const lights: ViewLights = { direct: [], ambient: new Color(0), ambientByNormal: new Matrix3().multiplyScalar(0) };
  for (const light of sources) {
    // three's Lambert divides by π.
    const scale = light.intensity / (isSmooth(light) ? 1 : Math.PI);
    const color = light.color.clone().multiplyScalar(scale);
    if ('isPointLight' in light || 'isSpotLight' in light || 'isDirectionalLight' in light || 'isSunLight' in light) {
      const direct = directLightOf(light as SpotLight, color, camera);
      direct.castsShadow = light.castShadow;
      if (strengthOf(color) !== 0 && Number.isFinite(direct.position.lengthSq())) lights.direct.push(direct);
    } else if ('isAmbientLight' in light) {
      lights.ambient.add(color);
    } else if ('isHemisphereLight' in light) {
      const ground = (light as HemisphereLight).groundColor.clone().multiplyScalar(scale / 2);
      lights.ambient.add(color.multiplyScalar(0.5)).add(ground);
      const skyward = new Vector3()
        .setFromMatrixPosition(light.matrixWorld)
        .transformDirection(camera.matrixWorldInverse);
      addSlope(lights, color.add(ground.multiplyScalar(-1)), skyward);
    } else if ('isLightProbe' in light) {
      addProbe(lights, light as LightProbe, camera);
    } else if ('isRectAreaLight' in light && strengthOf(color) !== 0) {
      lights.direct.push(panelOf(light as RectAreaLight, color, camera));
    }
  }
  return lights;
}

/** Adds ambient light of `color` times the cosine between the normal and a direction. */
export function addSlope({ ambientByNormal }: ViewLights, color: Color, toward: Vector3): void {
  const slope = color.toArray();
  for (let at = 0; at < 9; at++)
    ambientByNormal.elements[at] += slope[at % 3] * toward.getComponent(Math.floor(at / 3));
}

/** The first two bands of its spherical harmonics, with the factors of Ramamoorthi and Hanrahan (2001). */
function addProbe(lights: ViewLights, { sh, intensity }: LightProbe, { matrixWorldInverse }: Camera): void {
  const band = (index: number, factor: number): Color =>
    new Color().setFromVector3(sh.coefficients[index]).multiplyScalar((factor * intensity) / Math.PI);
  lights.ambient.add(band(0, 0.886227));
  for (const [axis, index] of [3, 1, 2].entries()) {
    addSlope(lights, band(index, 1.023328), new Vector3().setComponent(axis, 1).transformDirection(matrixWorldInverse));
  }
}

/** An area light as it looks from afar: a spot that is open to half of all directions. */
function panelOf({ matrixWorld, width, height }: RectAreaLight, color: Color, camera: Camera): DirectLight {
  const viewFromLight = camera.matrixWorldInverse.clone().multiply(matrixWorld);
  return {
    position: new Vector3().setFromMatrixPosition(viewFromLight),
    color: color.multiplyScalar(width * height),
    isParallel: false,
    radius: Infinity,
    decay: 2,
    cone: { axis: new Vector3(0, 0, 1).transformDirection(viewFromLight), outerCosine: 0, innerCosine: 1 },
  };
}

function isSmooth(light: Light): boolean {
  return light.userData.inkFalloff === 'smooth';
}

function directLightOf(light: SpotLight, color: Color, { matrixWorldInverse }: Camera): DirectLight {
  const place = new Vector3().setFromMatrixPosition(light.matrixWorld);
  const backward = (): Vector3 => {
    const target = light.target ? new Vector3().setFromMatrixPosition(light.target.matrixWorld) : new Vector3();
    return target.subVectors(place, target).transformDirection(matrixWorldInverse);
  };
  if (light.distance === undefined) return { position: backward(), color, isParallel: true, radius: Infinity };
  const cone = light.isSpotLight
    ? {
        axis: backward(),
        outerCosine: Math.cos(light.angle),
        innerCosine: Math.cos(light.angle * (1 - light.penumbra)),
      }
    : undefined;
  return {
    position: place.applyMatrix4(matrixWorldInverse),
    color,
    isParallel: false,
    radius: light.distance > 0 ? light.distance : Infinity,
    decay: isSmooth(light) ? undefined : Math.max(light.decay, 0),
    cone,
  };
}
