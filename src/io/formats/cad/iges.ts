import type { CadNode, Piece } from '../../../cad/model.js';
import { deflectionShare } from '../../../cad/tessellation/job.js';
import { cutOff, damaged, Fault } from '../../../spec/faults.js';
import { headOf } from '../../content-sniffing.js';
import type { Content, Reading } from '../../reading.js';
import { withAsciiNames } from './iges-names.js';
import { objectsOf } from './objects.js';
import { threadTessellator } from './tessellator.js';

export async function read(reading: Reading): Promise<Content> {
  const { bytes } = reading;
  if (!/^.{72}[SG][ \d]{7}/m.test(headOf(bytes))) {
    throw new Fault('is not IGES: its lines are not numbered in sections');
  }
  if (!/S[ \d]{7}G[ \d]{7}D[ \d]{7}P[ \d]{7}/.test(String.fromCharCode(...bytes.subarray(-4096)))) {
    throw cutOff('its terminate section is missing');
  }
  const { tessellator = threadTessellator(), pictureSidePx, signal } = reading.options;
  const { bytes: plain, nameOf } = withAsciiNames(bytes, reading.text);
  const job = { format: 'iges', bytes: plain, deflection: { share: deflectionShare(pictureSidePx) } } as const;
  const nodes = await tessellator(job, signal).catch((error) => {
    throw error instanceof Fault ? new Fault(`could not be tessellated: OpenCascade ${error.message}`) : error;
  });
  if (nodes.length === 0) throw damaged('it holds no shape that can be read as IGES');
  return { root: objectsOf(arranged(renamed(nodes, nameOf), reading.name, reading)), up: 'z', unit: 'mm' };
}

function renamed(nodes: CadNode[], nameOf: (read: string) => string): CadNode[] {
  return nodes.map(({ name, parts, children }) => ({
    name: nameOf(name),
    parts: parts.map((part) => ({ ...part, name: nameOf(part.name) })),
    children: renamed(children, nameOf),
  }));
}

const piecesOf = ({ parts }: CadNode): Piece[] => parts.flatMap((part) => ('pieces' in part ? part.pieces : []));

/**
 * Many IGES files hold loose surfaces, not solids. Those that stand side by side are the faces of one part. What has
 * no name takes that of what holds it.
 */
function arranged(nodes: CadNode[], outerName: string, reading: Reading): CadNode[] {
  const isLoose = (node: CadNode): boolean =>
    node.children.length === 0 && piecesOf(node).every(({ mesh }) => mesh.faceCount === 1);
  const loose = nodes.filter(isLoose);
  const all = nodes.filter((node) => !isLoose(node));
  const pieces = loose.flatMap(piecesOf);
  if (pieces.length > 0) {
    const name = loose.length === 1 ? loose[0].name : '';
    all.push({ name, parts: [{ name: '', pieces }], children: [] });
  }
  return all.map((node) => {
    const name = node.name || outerName;
    const parts = node.parts.map((part, place) => ({
      ...part,
      name: node.parts.length === 1 ? node.name || part.name || name : part.name || `${name} ${place + 1}`,
      identity: node.parts.length > 1 && !part.name ? { numberedAfter: name } : {},
    }));
    const lost = piecesOf(node).reduce((sum, { mesh }) => sum + mesh.lostFaces.length, 0);
    if (lost > 0) reading.warn(`has faces that could not be tessellated, and are left out: ${lost} of ${name}`);
    return { name, parts, children: arranged(node.children, name, reading) };
  });
}
