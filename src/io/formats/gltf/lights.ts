import { Color, DirectionalLight, type Light, PointLight, SpotLight } from 'three';
import type { LightDef } from './schema.js';

export function makeLight({ name = '', type, color = [1, 1, 1], intensity = 1, range = 0, spot }: LightDef): Light {
  const tint = new Color().fromArray(color);
  const { innerConeAngle = 0, outerConeAngle = Math.PI / 4 } = spot ?? {};
  const identity = { name, userData: { inkModelLight: true } };
  if (type === 'point') return Object.assign(new PointLight(tint, intensity, range), identity);
  const light =
    type === 'spot'
      ? new SpotLight(tint, intensity, range, outerConeAngle, 1 - innerConeAngle / outerConeAngle)
      : new DirectionalLight(tint, intensity);
  Object.assign(light, identity);
  light.position.set(0, 0, 0);
  light.target.position.set(0, 0, -1);
  return light.add(light.target);
}
