import type { ChannelName, ScreenPass } from '../../../spec/effect.js';
import type { BoundPass, Look } from '../frame.js';

type Stages = Pick<Look, 'screenPasses' | 'retouchPasses' | 'lastPasses'>;

/** Sorts passes by when they run. A style's own drawing ends before the first pass that reads it, as `picture`. */
export function stagesOf(passes: readonly BoundPass<ScreenPass>[]): Stages {
  const early = passes.filter(({ pass }) => !pass.last);
  const first = early.findIndex(({ pass }) => pass.name === 'picture' || pass.reads?.includes('picture'));
  const isOwnName = early[first]?.pass.name === 'picture' && !early[first].pass.reads?.includes('picture');
  const end = first < 0 || isOwnName ? early.length : first;
  return {
    screenPasses: early.slice(0, end),
    retouchPasses: early.slice(end),
    lastPasses: passes.filter(({ pass }) => pass.last),
  };
}

/** The first pass of any look that reads a channel. */
export function readerOf(looks: readonly Look[], channel: ChannelName): BoundPass<ScreenPass> | undefined {
  return looks
    .flatMap((look) => [...look.screenPasses, ...look.retouchPasses, ...look.lastPasses])
    .find(({ pass }) => pass.reads?.includes(channel));
}
