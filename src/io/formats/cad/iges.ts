import { cutOff, Fault } from '../../../spec/faults.js';
import { headOf } from '../../content-sniffing.js';
import type { Content, Reading } from '../../reading.js';
import { tessellate } from './occt.js';
import { buildSolids, type CadNode } from './solids.js';

export async function read(reading: Reading): Promise<Content> {
  const { bytes } = reading;
  if (!/^.{72}[SG][ \d]{7}/m.test(headOf(bytes))) {
    throw new Fault('is not IGES: its lines are not numbered in sections');
  }
  if (!/S[ \d]{7}G[ \d]{7}D[ \d]{7}P[ \d]{7}/.test(String.fromCharCode(...bytes.subarray(-4096)))) {
    throw cutOff('its terminate section is missing');
  }
  const nodes = await tessellate('iges', bytes, reading);
  return { root: buildSolids(withSurfacesJoined(nodes, ''), reading), up: 'z', unit: 'mm' };
}

/** Many IGES files hold loose surfaces, not solids. Those that stand side by side are the faces of one part. */
function withSurfacesJoined(nodes: CadNode[], name: string): CadNode[] {
  const isLoose = ({ bodies, children }: CadNode): boolean =>
    children.length === 0 && bodies.every(({ faces }) => faces.length === 1);
  const loose = nodes.filter(isLoose);
  const others = nodes
    .filter((node) => !isLoose(node))
    .map((node) => ({ ...node, children: withSurfacesJoined(node.children, node.name) }));
  const bodies = loose.flatMap((node) => node.bodies);
  return loose.length > 0
    ? [...others, { name: loose.length === 1 ? loose[0].name : name, bodies, children: [], isOnePart: true }]
    : others;
}
