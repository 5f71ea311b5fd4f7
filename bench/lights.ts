import type { LightsResult, Method } from './pages/lights.js';
import { printTable } from './support/measure.js';
import { withPage } from './support/page.js';

interface Round {
  lights: number;
  frames: number;
  /** How many times faster than each peer deferred lighting should be; 0 for a peer that is merely timed. */
  targets: Partial<Record<Method, number>>;
}

/** Forward Lambert and standard lighting are left out where they would take minutes. */
const ROUNDS: Round[] = [
  { lights: 8, frames: 31, targets: { forward: 1 } },
  { lights: 8, frames: 7, targets: { clustered: 0, standard: 0 } },
  { lights: 256, frames: 9, targets: { forward: 6, clustered: 2.5 } },
  { lights: 1024, frames: 9, targets: { clustered: 3 } },
];

const NAMES: Record<Method, string> = {
  deferred: 'lighting: deferred',
  standard: 'lighting: standard',
  forward: "three's forward Lambert",
  clustered: "three's clustered lighting",
};

const rows: Record<string, string | number>[] = [];
await withPage(new URL('pages/lights.ts', import.meta.url), { flags: ['--enable-unsafe-webgpu'] }, async (call) => {
  for (const { lights, frames, targets } of ROUNDS) {
    const peers = Object.keys(targets) as Method[];
    const { frameMs, agreement } = await call<LightsResult>('compare', lights, ['deferred', ...peers], frames);
    for (const peer of peers) {
      const ratio = frameMs[peer] / frameMs.deferred;
      const target = targets[peer];
      rows.push({
        Lights: lights,
        Peer: NAMES[peer],
        'Peer, ms': frameMs[peer],
        'Deferred, ms': frameMs.deferred,
        'Times faster': ratio,
        Target: target ? `${target}: ${ratio >= target ? 'met' : 'MISSED'}` : '',
        'Pixels alike, %': 100 * agreement[peer],
      });
    }
  }
});
printTable(rows);
