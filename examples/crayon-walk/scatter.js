import { Color, InstancedMesh, MathUtils, Object3D } from 'three';
import { heightAt, isMeadow } from './terrain.js';

export const random = (low = 0, high = 1) => MathUtils.lerp(low, high, MathUtils.seededRandom());
MathUtils.seededRandom(7);

/** Spots on the meadow between two distances from the village, closer together near it. */
export function spots(count, nearest, farthest) {
  const found = [];
  while (found.length < count) {
    const [away, angle] = [random(nearest, farthest), random(0, 2 * Math.PI)];
    const [x, z] = [away * Math.sin(angle), away * Math.cos(angle)];
    if (isMeadow(x, z)) found.push({ x, z, turn: random(0, 2 * Math.PI), size: random(0.7, 1.3) });
  }
  return found;
}

/** One instance on each spot, in one of the colours. */
export function scatter(geometry, material, places, colors) {
  const mesh = new InstancedMesh(geometry, material, places.length);
  const placer = new Object3D();
  for (const [index, { x, z, turn, size }] of places.entries()) {
    placer.position.set(x, heightAt(x, z), z);
    placer.rotation.y = turn;
    placer.scale.setScalar(size);
    placer.updateMatrix();
    mesh.setMatrixAt(index, placer.matrix);
    mesh.setColorAt(index, new Color(colors[index % colors.length]));
  }
  mesh.receiveShadow = true;
  return mesh;
}
