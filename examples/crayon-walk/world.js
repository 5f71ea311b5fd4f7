import {
  BoxGeometry,
  CircleGeometry,
  ConeGeometry,
  CylinderGeometry,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
} from 'three';

export const MEADOW_RADIUS = 11;

function shape(geometry, color, [x, y, z] = [0, 0, 0]) {
  const mesh = new Mesh(geometry, new MeshStandardMaterial({ color }));
  mesh.position.set(x, y, z);
  return mesh;
}

/** Something that stands on the meadow, and that nobody can walk through within `radius`. */
function prop([x, z], radius, ...shapes) {
  const group = new Group().add(...shapes);
  group.position.set(x, 0, z);
  group.userData.radius = radius;
  return group;
}

const trunk = () => shape(new CylinderGeometry(0.18, 0.28, 1.6, 14), '#8a5a33', [0, 0.8, 0]);
const patch = (radius, color, place) => shape(new CircleGeometry(radius, 48).rotateX(-Math.PI / 2), color, place);

const appleTree = (place) =>
  prop(
    place,
    0.4,
    trunk(),
    shape(new SphereGeometry(1.2, 24, 16), '#3fa045', [0, 2.5, 0]),
    ...[-0.7, 0.2, 1, 2.4, 4].map((angle, at) =>
      shape(new SphereGeometry(0.15, 12, 8), '#e2412f', [
        1.15 * Math.sin(angle),
        2.2 + (at % 2) * 0.65,
        1.15 * Math.cos(angle),
      ]),
    ),
  );

const fir = (place) =>
  prop(
    place,
    0.7,
    trunk(),
    ...[0, 1, 2].map((tier) =>
      shape(new ConeGeometry(1.2 - 0.28 * tier, 1.5, 20), '#1f7a52', [0, 1.7 + 0.8 * tier, 0]),
    ),
  );

const house = (place) =>
  prop(
    place,
    2.1,
    shape(new BoxGeometry(3, 2.2, 2.6), '#f5b9a4', [0, 1.1, 0]),
    shape(
      new ConeGeometry(2.6, 1.6, 4)
        .rotateY(Math.PI / 4)
        .toNonIndexed()
        .deleteAttribute('normal'),
      '#d83a2e',
      [0, 3, 0],
    ),
    shape(new BoxGeometry(0.45, 1.2, 0.45), '#8f8a96', [0.9, 3.2, 0]),
    shape(new BoxGeometry(0.8, 1.5, 0.1), '#7b4bb5', [-0.65, 0.75, 1.3]),
    shape(new BoxGeometry(0.8, 0.8, 0.1), '#6cc4ee', [0.7, 1.3, 1.3]),
  );

function campfire(place) {
  const logs = [0, 1, 2].map((at) =>
    shape(new CylinderGeometry(0.1, 0.1, 1.2, 10).rotateZ(Math.PI / 2).rotateY(at), '#6e4526', [0, 0.1, 0]),
  );
  // The warm air is not drawn. It bends whatever lies behind it.
  const warmAir = shape(new SphereGeometry(0.8, 16, 12).scale(1, 1.7, 1), 'white', [0, 2, 0]);
  warmAir.userData.ink = { distortion: { type: 'haze' } };
  return prop(place, 0.7, ...logs, shape(new ConeGeometry(0.35, 0.9, 14), '#f7872a', [0, 0.6, 0]), warmAir);
}

/** A meadow with a house, trees, a pond and a fire. `props` are the things to walk around. */
export function createWorld() {
  const props = [
    house([-3.5, -4]),
    campfire([3, -1]),
    ...[
      [3.6, -5],
      [-7, 1],
    ].map(appleTree),
    ...[
      [0.6, -8],
      [7.5, -2.5],
      [-7.5, -5.5],
    ].map(fir),
    prop([5.5, 3.5], 1.8, patch(1.8, '#4aa3e8', [0, 0.02, 0])),
  ];
  const sun = new DirectionalLight('white', 2.2);
  sun.position.set(-4, 8, 6);
  const root = new Group().add(patch(MEADOW_RADIUS, '#8fd05a'), ...props, sun, new HemisphereLight('white', '#9a9', 1));
  return { root, props };
}
