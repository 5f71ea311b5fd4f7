import {
  BoxGeometry,
  ConeGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  PointLight,
  SphereGeometry,
} from 'three';
import { heightAt } from './terrain.js';

const WOOD = '#8a5a33';

function shape(geometry, color, [x, y, z] = [0, 0, 0]) {
  const mesh = new Mesh(geometry, new MeshStandardMaterial({ color }));
  mesh.position.set(x, y, z);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** Marks a mesh as one that shines after dark. */
function lamp(mesh, color) {
  mesh.material.emissive.set(color);
  mesh.userData.isLamp = true;
  return mesh;
}

function light(color, intensity, distance, [x, y, z]) {
  const point = new PointLight(color, intensity, distance);
  point.position.set(x, y, z);
  return point;
}

/** Something that stands on the meadow, and that nobody can walk through within `radius`. */
function prop([x, z], radius, ...shapes) {
  const group = new Group().add(...shapes);
  group.position.set(x, heightAt(x, z), z);
  group.userData.radius = radius;
  return group;
}

export const appleTree = (place) =>
  prop(
    place,
    0.4,
    shape(new CylinderGeometry(0.18, 0.28, 1.6, 14), WOOD, [0, 0.8, 0]),
    shape(new SphereGeometry(1.2, 24, 16), '#3fa045', [0, 2.5, 0]),
    ...[-0.7, 0.2, 1, 2.4, 4].map((angle, at) =>
      shape(new SphereGeometry(0.15, 12, 8), '#e2412f', [
        1.15 * Math.sin(angle),
        2.2 + (at % 2) * 0.65,
        1.15 * Math.cos(angle),
      ]),
    ),
  );

export function house(place, walls, tiles) {
  const roof = new ConeGeometry(2.6, 1.6, 4).rotateY(Math.PI / 4).toNonIndexed();
  roof.computeVertexNormals();
  return prop(
    place,
    2.1,
    shape(new BoxGeometry(3, 2.6, 2.6), walls, [0, 0.9, 0]),
    shape(roof, tiles, [0, 3, 0]),
    shape(new BoxGeometry(0.45, 1.2, 0.45), '#8f8a96', [0.9, 3.2, 0]),
    shape(new BoxGeometry(0.8, 1.5, 0.1), '#7b4bb5', [-0.65, 0.75, 1.3]),
    lamp(shape(new BoxGeometry(0.8, 0.8, 0.1), '#6cc4ee', [0.7, 1.3, 1.3]), '#ffc24a'),
  );
}

export function campfire(place) {
  const logs = [0, 1, 2].map((at) =>
    shape(new CylinderGeometry(0.1, 0.1, 1.2, 10).rotateZ(Math.PI / 2).rotateY(at), '#6e4526', [0, 0.1, 0]),
  );
  const flame = new Mesh(
    new ConeGeometry(0.35, 0.9, 14),
    new MeshStandardMaterial({ color: 'black', emissive: '#ff6a10', emissiveIntensity: 1.2 }),
  );
  flame.position.y = 0.6;
  // The warm air is not drawn. It bends whatever lies behind it.
  const warmAir = new Mesh(
    new SphereGeometry(0.5, 16, 12).scale(1, 1.6, 1).translate(0, 1.5, 0),
    new MeshBasicMaterial({ transparent: true, opacity: 0.02, depthWrite: false }),
  );
  warmAir.userData.ink = { distortion: { type: 'haze', strength: 0.35 } };
  return prop(place, 0.7, ...logs, flame, warmAir, light('#ff8a3a', 9, 8, [0, 1.2, 0]));
}

/** A paper lantern that hangs from a post, to its left or right. */
export function lantern(place, color, side) {
  const hook = 0.55 * side;
  const paper = lamp(shape(new SphereGeometry(0.24, 16, 10).scale(1, 1.15, 1), color, [hook, 1.7, 0]), color);
  return prop(
    place,
    0.1,
    shape(new CylinderGeometry(0.045, 0.06, 2.3, 8), WOOD, [0, 1.15, 0]),
    shape(new BoxGeometry(0.8, 0.06, 0.06), WOOD, [hook / 2, 2.15, 0]),
    shape(new CylinderGeometry(0.03, 0.11, 0.18, 10), '#3b2a24', [hook, 2.04, 0]),
    paper,
    light(color, 14, 7, [hook, 1.7, 0]),
  );
}
