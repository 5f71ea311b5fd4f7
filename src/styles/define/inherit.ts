import { isGeometryPass, type Pass, type Style, type Technique } from '../../spec/effect.js';
import { lineParameters } from '../../spec/lines.js';
import type { ParameterDeclarations, Rgba } from '../../spec/parameters.js';

const DEFAULT_LINES = { width: 1.6, color: [0, 0, 0, 1] } as const;

/** What a style file and a style in a program say alike. */
export interface StyleFacts {
  description?: string;
  background?: Rgba;
  lines?: Style['lines'] | 'none';
  shaded?: boolean;
}

/** A style as far as its base and its plain facts settle it. The parameters are the inherited ones. */
export function inherit(
  facts: StyleFacts,
  base: Style | undefined,
  hasPasses: boolean,
): Omit<Style, 'name' | 'techniques'> {
  const lines = facts.lines ?? base?.lines ?? 'edges';
  const parameters: ParameterDeclarations = {
    ...((!base || facts.lines) && lines !== 'none' && lineParameters(DEFAULT_LINES)),
    ...base?.parameters,
  };
  if (lines === 'none' && parameters.lineWidth) parameters.lineWidth = { ...parameters.lineWidth, default: 0 };
  return {
    description: facts.description ?? base?.description ?? '',
    parameters,
    background: facts.background ?? base?.background ?? [1, 1, 1, 1],
    lines: lines === 'none' ? 'detected' : lines,
    shaded: facts.shaded ?? (hasPasses || Boolean(base?.shaded)),
    ...(base?.shadeLines && { shadeLines: base.shadeLines, penWeights: base.penWeights }),
  };
}

const nameOf = (pass: Pass): string | undefined => (isGeometryPass(pass) ? undefined : pass.name);

/** Each added pass replaces the inherited one of its name, or goes in front of the one that it names, or else at the end. */
export function extendTechnique(
  base: Technique,
  added: readonly { pass: Pass; name?: string; before?: string }[],
  onUnknown: (index: number, before: string, known: string[]) => void,
): Technique {
  const passes = [...base.passes];
  for (const [index, { pass, name, before }] of added.entries()) {
    const names = passes.map(nameOf);
    if (name && names.includes(name)) passes[names.indexOf(name)] = pass;
    else if (before === undefined) passes.push(pass);
    else if (names.includes(before)) passes.splice(names.indexOf(before), 0, pass);
    else
      onUnknown(
        index,
        before,
        names.filter((known) => known !== undefined),
      );
  }
  return { ...base, passes };
}
