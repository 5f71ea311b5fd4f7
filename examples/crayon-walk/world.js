import { ConeGeometry, CylinderGeometry, Group, MeshStandardMaterial, SphereGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { createGrass } from './grass.js';
import { appleTree, campfire, house, lantern } from './props.js';
import { scatter, spots } from './scatter.js';
import { createTerrain, POND, pathAt } from './terrain.js';
import { createWater } from './water.js';

const LANTERN_COLORS = ['#ffb020', '#ff4d4d', '#3ddc84', '#3aa0ff', '#d060ff', '#ff6fb0', '#20d8d8'];

/** Along the path on alternate sides, and round the pond. */
function lanterns() {
  const byPath = Array.from({ length: 13 }, (_, at) => {
    const [z, side] = [2.8 - 4.2 * at, at % 2 ? -1 : 1];
    return [[pathAt(z) + 1.7 * side, z], -side];
  });
  const byPond = [0.6, 1.6, 2.5, 3.4, 5.9].map((angle) => [
    [POND.x + 5.3 * Math.sin(angle), POND.z + 4.7 * Math.cos(angle)],
    angle < Math.PI ? -1 : 1,
  ]);
  return [...byPath, ...byPond].map(([place, side], at) =>
    lantern(place, LANTERN_COLORS[at % LANTERN_COLORS.length], side),
  );
}

function woods() {
  const [firs, oaks] = [spots(110, 17, 130), spots(50, 19, 100)];
  const tiers = [0, 1, 2].map((tier) => new ConeGeometry(1.7 - 0.4 * tier, 2.2, 14).translate(0, 2.3 + 1.2 * tier, 0));
  const crowns = [
    [1.5, 0, 3.3],
    [1.05, 1.2, 2.6],
    [1.1, -1.1, 2.7],
  ].map(([radius, x, y]) => new SphereGeometry(radius, 14, 9).translate(x, y, 0));
  const trunk = new CylinderGeometry(0.22, 0.34, 2.4, 8).translate(0, 0.9, 0);
  const material = new MeshStandardMaterial();
  const trees = [
    scatter(trunk, material, [...firs, ...oaks], ['#8a5a33']),
    scatter(mergeGeometries(tiers), material, firs, ['#1f7a52', '#2c8c5a', '#24806a']),
    scatter(mergeGeometries(crowns), material, oaks, ['#4fae48', '#f0a030', '#7cbd3e', '#e4703a']),
  ];
  for (const tree of trees) tree.castShadow = true;
  return trees;
}

/** A village in the hills. `props` are the things to walk around, and `time` drives the wind and the waves. */
export function createWorld() {
  const time = { value: 0 };
  const props = [
    house([-4.5, -4], '#f5b9a4', '#d83a2e'),
    house([5.5, -13], '#fbe7b0', '#3f6fc4'),
    house([-10, -19], '#cfe3f5', '#c9622e'),
    campfire([-4.2, 2]),
    appleTree([3.6, -7]),
    appleTree([-9, -1.5]),
    appleTree([13, -6.5]),
    ...lanterns(),
  ];
  const root = new Group().add(createTerrain(), createWater(time), createGrass(time), ...woods(), ...props);
  return { root, props, time };
}
