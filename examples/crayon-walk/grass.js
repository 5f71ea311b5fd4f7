import { DoubleSide, Group, MeshStandardMaterial, PlaneGeometry, SphereGeometry } from 'three';
import { random, scatter, spots } from './scatter.js';

const BLADE_HEIGHT = 0.55;

/** Bends whatever it is given with the wind, the more the higher up. */
function swaying(material, time) {
  material.onBeforeCompile = (shader) => {
    shader.uniforms.time = time;
    shader.vertexShader = `uniform float time;\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      `#include <begin_vertex>
      vec2 root = instanceMatrix[3].xz;
      float gust = sin(1.7 * time + 0.5 * root.x + 0.3 * root.y) + 0.4 * sin(3.9 * time + 1.3 * root.y);
      vec3 wind = vec3(0.35 + 0.4 * gust, 0.0, 0.15 * gust);
      transformed += position.y * position.y * (wind * mat3(instanceMatrix));`,
    );
  };
  return material;
}

function blade() {
  const geometry = new PlaneGeometry(0.11, BLADE_HEIGHT, 1, 3).translate(0, BLADE_HEIGHT / 2, 0);
  const { position } = geometry.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const up = position.getY(vertex) / BLADE_HEIGHT;
    position.setX(vertex, position.getX(vertex) * (1 - up ** 2));
    position.setZ(vertex, 0.18 * up ** 2);
  }
  geometry.computeVertexNormals();
  return geometry;
}

/** Tufts of grass, with flowers among them. `time` is a uniform, in seconds. */
export function createGrass(time) {
  const blades = spots(2600, 1, 42).flatMap(({ x, z, size }) =>
    Array.from({ length: 5 }, () => ({
      x: x + random(-0.14, 0.14),
      z: z + random(-0.14, 0.14),
      turn: random(0, 2 * Math.PI),
      size: size * random(0.7, 1.15),
    })),
  );
  const leaf = swaying(new MeshStandardMaterial({ side: DoubleSide }), time);
  const petal = swaying(new MeshStandardMaterial(), time);
  const flowers = spots(160, 2, 22);
  const head = new SphereGeometry(0.1, 8, 5).scale(1, 0.7, 1).translate(0, BLADE_HEIGHT, 0.18);
  return new Group().add(
    scatter(blade(), leaf, [...blades, ...flowers], ['#5cb548', '#79c94f', '#93d35a']),
    scatter(head, petal, flowers, ['#fff6e8', '#ffd23c', '#f2618c', '#9d7bea']),
  );
}
