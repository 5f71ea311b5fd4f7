import { BoxGeometry, InstancedMesh, Matrix4, MeshStandardMaterial } from 'three';
import { expect, test, vi } from 'vitest';
import { describeStage } from '../../studio/src/engine/staging.js';
import { patternsFor, treeOf } from '../../studio/src/state/parts/part-nodes.js';
import { box, group, staged } from '../stage/support.js';

vi.mock('inkwright/figure', () => import('../../src/figure.js'));

function objects() {
  const pins = Object.assign(new InstancedMesh(new BoxGeometry(), new MeshStandardMaterial(), 2), { name: 'Pin' });
  pins.setMatrixAt(1, new Matrix4().makeTranslation(3, 0, 0));
  const key = group('Key', box('Bow'), box('Bit'));
  const twins = [group('Arm', box('Rod')), group('Arm', box('Rod'))];
  return [group('sel', box('Key'), key, box('Key'), pins, ...twins, box('Rod'), box('M3*5'), box('M3x5'), box(''))];
}

const parts = structuredClone(describeStage(staged(objects()), false).parts);
const flat = (nodes) => nodes.flatMap((node) => [node, ...flat(node.children)]);
const nodes = flat(treeOf(parts));

test('each part can be picked alone, and the rules for a row hide its parts and no others', () => {
  expect(nodes.filter(({ children }) => children.length === 0)).toHaveLength(parts.length);
  for (const node of nodes) {
    const rules = patternsFor(node, parts).map((pattern) => ({ pattern, hidden: true }));
    const hidden = staged(objects(), { parts: rules }).parts.flatMap((part, index) => (part.hidden ? [index] : []));
    expect(hidden, node.id).toEqual(node.parts);
  }
});

test('a name is written where it is enough, and a group has one rule', () => {
  const written = (name, kind) =>
    patternsFor(
      nodes.find((node) => node.name === name && node.kind === kind),
      parts,
    );
  expect([written('Pin', 'parts'), written('Rod', 'parts'), written('Key', 'group'), written('Key', 'parts')]).toEqual([
    ['Pin'],
    ['Arm/Rod'],
    ['Key#2'],
    ['Key#1', 'Key#3'],
  ]);
});
