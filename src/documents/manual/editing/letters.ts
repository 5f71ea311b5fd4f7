import type { Resolver } from '../../../spec/resolver.js';

/** Gives what lists the letters of a text that this font lacks. Only now are the fonts loaded. */
export async function loadLetterCheck(
  font: string | undefined,
  resolver: Resolver,
): Promise<(text: string) => string[]> {
  const [{ loadTypeface }, { plainText }] = await Promise.all([
    import('../../../page/text/typeface.js'),
    import('../../../page/text/text.js'),
  ]);
  const typeface = await loadTypeface(font, resolver);
  return (text) => typeface.lackedIn(plainText(text));
}
