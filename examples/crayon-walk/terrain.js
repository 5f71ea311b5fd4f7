import { Color, Float32BufferAttribute, MathUtils, Mesh, MeshStandardMaterial, PlaneGeometry } from 'three';

export const WORLD_RADIUS = 150;
export const POND = { x: 7.5, z: -1, radius: 4.6, level: -0.18 };

const fromPond = (x, z) => Math.hypot(x - POND.x, (z - POND.z) * 1.15) + 0.35 * Math.sin(1.1 * x + 0.8 * z);
/** The x of the path's middle, as it winds north through the village. */
export const pathAt = (z) => 1.2 * Math.sin(z / 5) + 7 * Math.sin(z / 31) * Math.min(1, (z / 30) ** 2);
const fromPath = (x, z) => Math.abs(x - pathAt(z));

/** Level in the village but for the pond, and hilly beyond. */
export function heightAt(x, z) {
  const away = Math.hypot(x, z);
  const hills = 1 + Math.sin(x / 13 + 1) * Math.cos(z / 17) + 0.6 * Math.sin(x / 29 - z / 23);
  const rise = 1.6 * MathUtils.smoothstep(away, 14, 45) + 4.5 * MathUtils.smoothstep(away, 60, 140);
  return rise * Math.max(hills, 0.05) - 0.9 * (1 - MathUtils.smoothstep(fromPond(x, z), 2.4, POND.radius + 0.4));
}

export const isMeadow = (x, z) => fromPath(x, z) > 1.3 && fromPond(x, z) > POND.radius + 0.2;

export function createTerrain() {
  const geometry = new PlaneGeometry(2, 2, 140, 140).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  // The grid is finest in the village.
  const spread = (t) => WORLD_RADIUS * (0.14 * t + 0.86 * t ** 3);
  const [green, lime, sand] = ['#6fbf4f', '#a6d65e', '#e9cd94'].map((name) => new Color(name));
  const colors = [];
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, z] = [spread(position.getX(vertex)), spread(position.getZ(vertex))];
    position.setXYZ(vertex, x, heightAt(x, z), z);
    const bare = Math.min(fromPath(x, z), fromPond(x, z) - POND.radius + 1);
    const color = green.clone().lerp(lime, 0.5 + 0.5 * Math.sin(x / 7) * Math.sin(z / 9 + 2));
    colors.push(...color.lerp(sand, 1 - MathUtils.smoothstep(bare, 0.9, 1.3)));
  }
  geometry.setAttribute('color', new Float32BufferAttribute(colors, 3));
  geometry.computeVertexNormals();
  const terrain = new Mesh(geometry, new MeshStandardMaterial({ vertexColors: true }));
  terrain.receiveShadow = true;
  return terrain;
}
