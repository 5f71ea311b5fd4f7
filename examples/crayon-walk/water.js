import { Color, Mesh, MeshStandardMaterial, RingGeometry } from 'three';
import { POND } from './terrain.js';

/** The pond, with waves that rise, catch the light and turn pale at their crests. `time` is a uniform, in seconds. */
export function createWater(time) {
  const material = new MeshStandardMaterial({ color: '#3d9be0', roughness: 0.25 });
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, { time, foam: { value: new Color('#d9f3ff') } });
    const waves = `
      uniform float time;
      varying vec2 vPlace;
      float wave(vec2 at) {
        return 0.6 * sin(3.4 * at.y + 1.2 * sin(1.5 * at.x) - 1.6 * time) + 0.4 * sin(2.3 * at.x + 1.9 * at.y + time);
      }`;
    shader.vertexShader = `${waves}\n${shader.vertexShader}`
      .replace(
        '#include <beginnormal_vertex>',
        `vPlace = position.xz;
        vec2 slope = (vec2(wave(vPlace + vec2(0.01, 0.0)), wave(vPlace + vec2(0.0, 0.01))) - wave(vPlace)) / 0.01;
        vec3 objectNormal = normalize(vec3(-0.05 * slope.x, 1.0, -0.05 * slope.y));`,
      )
      .replace('#include <begin_vertex>', '#include <begin_vertex>\ntransformed.y += 0.05 * wave(vPlace);');
    shader.fragmentShader = `${waves}\nuniform vec3 foam;\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      '#include <color_fragment>\ndiffuseColor.rgb = mix(diffuseColor.rgb, foam, smoothstep(0.7, 0.85, wave(vPlace)));',
    );
  };
  const water = new Mesh(new RingGeometry(0, POND.radius + 0.8, 64, 24).rotateX(-Math.PI / 2), material);
  water.position.set(POND.x, POND.level, POND.z);
  water.receiveShadow = true;
  return water;
}
