import type { ScreenPass } from '../spec/effect.js';

/** A style's pass for the sky. A style that extends it can replace it by its name. */
export function skyPass(code: string, settings: Pick<ScreenPass, 'reads' | 'reach'> = {}): ScreenPass {
  return { name: 'skies', fragment: { file: 'sky.frag', code }, covers: 'sky', ...settings };
}
