import { CHANNELS, type ChannelName, type ScreenPass } from '../../../spec/effect.js';
import { InkwrightError } from '../../../spec/errors.js';
import { embedShader } from '../../gpu/shader-source.js';
import type { TargetSpec } from '../../gpu/target-pool.js';
import type { BoundPass, DrawnMesh, Frame, Layer, Look, ShaderPiece, Target } from '../frame.js';
import { exemptionsPiece, fogPiece } from '../sky/air.js';
import { surfacePiece } from './pieces.js';
import head from './style-head.glsl?raw';

/** The GLSL of a channel that is not simply in the G-buffer. */
export type ChannelSource = (name: ChannelName) => ShaderPiece | undefined;

/** What a look's passes over one layer share. */
export interface PassContext {
  frame: Frame;
  layer: Layer;
  look: Look;
  channelOf: ChannelSource;
  /** Of the passes so far, by name. */
  results: Map<string, Target>;
}

export function resultSpec(isCoarse: boolean): TargetSpec {
  return { formats: ['rgba16f'], smooth: true, ...(isCoarse ? { cell: [2, 2] } : { depth: 'surface' }) };
}

/** An author's shader, after all that it reads. Our `main` is still to follow. */
export function piecesOf(
  { frame, layer, look, channelOf, results }: PassContext,
  { pass, uniforms }: BoundPass<ScreenPass>,
  extras: ShaderPiece[],
): ShaderPiece[] {
  const reads = pass.reads ?? [];
  return [
    { code: head, uniforms: { inkLook: look.index } },
    surfacePiece(layer),
    fogPiece(frame),
    exemptionsPiece(frame),
    ...extras,
    ...CHANNELS.filter((name) => reads.includes(name)).flatMap((name) => channelOf(name) ?? []),
    { code: embedShader(pass.fragment), inputs: inputsOf(pass, results), uniforms },
  ];
}

function hasMap({ materials }: DrawnMesh): boolean {
  return materials.some((own) => own && 'map' in own.source && own.source.map);
}

/** The defines of a pass: these, and those that all have. */
export function switchesOf(
  { frame, layer, look }: PassContext,
  { reads, fragment }: ScreenPass,
  own: Record<string, boolean>,
): Record<string, number> {
  const switches = {
    ...own,
    INK_INTERACTIVE: frame.quality === 'interactive',
    INK_OWN_LINES: look.style.lines === 'own',
    INK_GLASS: layer.isGlass,
    // No other pass should be compiled again when a texture comes into view.
    INK_MAPS: fragment.code.includes('INK_MAPS') && layer.surfaces.some(hasMap),
    INK_READS_LINES: reads?.includes('lines'),
  };
  return Object.fromEntries(Object.entries(switches).flatMap(([name, isOn]) => (isOn ? [[name, 1]] : [])));
}

function inputsOf({ fragment, reads = [] }: ScreenPass, results: PassContext['results']): Record<string, Target> {
  const inputs: Record<string, Target> = {};
  for (const name of reads.filter((read) => !(CHANNELS as readonly string[]).includes(read))) {
    const result = results.get(name);
    if (!result) {
      const known = [...new Set([...CHANNELS, 'picture', ...results.keys()])].join(', ');
      throw new InkwrightError(
        `${fragment.file} reads "${name}", which is no channel or earlier pass; there are ${known}`,
      );
    }
    inputs[name] = result;
  }
  // Such a sampler would compile, and read black.
  const unread = [...results.keys()].find(
    (name) =>
      fragment.declared?.[name] === 'sampler2D' &&
      !reads.includes(name) &&
      fragment.code.split(/\W+/).filter((word) => word === name).length > 1,
  );
  if (unread)
    throw new InkwrightError(`${fragment.file}: the sampler ${unread} needs "${unread}" in the pass's \`reads\``);
  return inputs;
}
