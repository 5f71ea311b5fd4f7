import type { Style } from '../../spec/effect.js';
import code from './inspect.frag?raw';

/** What can be inspected, and the channel that it reads. */
const READS = {
  color: 'color',
  normal: 'normal',
  depth: 'depth',
  part: 'part',
  light: 'light',
  lightsPerTile: 'light',
  shadow: 'shadow',
  occlusion: 'occlusion',
} as const;

export type Inspection = keyof typeof READS;

export const INSPECTIONS = Object.keys(READS) as Inspection[];

export function inspectionStyle(inspection: Inspection): Style {
  const fragment = { file: 'inspect.frag', code: `#define SHOW_${inspection}\n${code}` };
  return {
    name: inspection,
    description: `The ${inspection} channel.`,
    parameters: {},
    background: [0.12, 0.12, 0.14, 1],
    lines: 'detected',
    shaded: true,
    techniques: [{ passes: [{ fragment, reads: [READS[inspection]] }] }],
  };
}
