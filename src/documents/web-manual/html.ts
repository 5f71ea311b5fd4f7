import { escapeMarkup } from '../../export/notation.js';

/** Text that is markup already. */
export class Markup {
  constructor(readonly text: string) {}
}

type Piece = Markup | string | number | false | undefined | Piece[];

function textOf(piece: Piece): string {
  if (piece instanceof Markup) return piece.text;
  if (Array.isArray(piece)) return piece.map(textOf).join('');
  return piece === false || piece === undefined ? '' : escapeMarkup(String(piece));
}

/** A template in which all that is not `Markup` stays text, in an element or in a quoted attribute. */
export function html(strings: TemplateStringsArray, ...pieces: Piece[]): Markup {
  return new Markup(strings.map((text, at) => text.replace(/\n\s+/g, '\n') + textOf(pieces[at])).join(''));
}
