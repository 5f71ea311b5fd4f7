import { Parser } from 'saxen';
import { checkLimit, cutOff, damaged } from '../../spec/faults.js';
import { type Decode, decodeAs, decodeText, isEncoding } from '../../spec/text.js';

export type XmlAttributes = Record<string, string | undefined>;

export interface XmlHandlers {
  /** `name` has no namespace prefix. Attributes keep theirs, and their entities: pass text through `decode`. */
  open(name: string, attributes: XmlAttributes, decode: (text: string) => string): void;
  close(name: string): void;
  text?(text: string): void;
}

/** Streams a document, so that it need not fit in a string. No DTD is read and no entity of the file's is expanded. */
export function streamXml(pieces: Iterable<Uint8Array>, handlers: XmlHandlers): void {
  streamText(decoded(pieces), handlers);
}

function* decoded(pieces: Iterable<Uint8Array>): Iterable<string> {
  let decoder: TextDecoder | undefined;
  for (const piece of pieces) {
    decoder ??= new TextDecoder(declaredEncoding(piece));
    yield decoder.decode(piece, { stream: true });
  }
}

function streamText(pieces: Iterable<string>, handlers: XmlHandlers): void {
  const parser = new Parser();
  const localName = (name: string): string => name.slice(name.indexOf(':') + 1);
  let depth = 0;
  let isEnding = false;
  parser.on('openTag', (name, attributes, decode) => {
    checkLimit('nesting', ++depth - 8);
    handlers.open(localName(name), attributes() || {}, decode);
  });
  parser.on('closeTag', (name) => {
    depth--;
    handlers.close(localName(name));
  });
  if (handlers.text) {
    parser.on('text', (text, decode) => handlers.text?.(decode(text)));
    parser.on('cdata', (text) => handlers.text?.(text));
  }
  parser.on('error', ({ message }) => {
    throw isEnding ? cutOff('its XML does not end') : damaged(`its XML is not well formed (${message.slice(0, 80)})`);
  });
  for (const piece of pieces) parser.write(piece);
  isEnding = true;
  parser.end();
  if (depth > 0) throw cutOff('its XML does not end');
}

/** Undefined for UTF-8. A document in UTF-16 has been made UTF-8 by now, whatever it declares. */
function declaredEncoding(start: Uint8Array): string | undefined {
  const declaration = String.fromCharCode(...start.subarray(0, 100));
  const name = /encoding=["'](?!utf)([\w-]+)["']/i.exec(declaration)?.[1];
  return name && isEncoding(name) ? name : undefined;
}

export class XmlElement {
  readonly children: XmlElement[] = [];
  text = '';

  constructor(
    readonly name: string,
    readonly attributes: XmlAttributes,
  ) {}

  /** The elements at the end of a path of child names. */
  all(...path: string[]): XmlElement[] {
    return path.reduce<XmlElement[]>(
      (found, name) => found.flatMap(({ children }) => children.filter((child) => child.name === name)),
      [this],
    );
  }

  first(...path: string[]): XmlElement | undefined {
    return this.all(...path)[0];
  }

  /** This element and all below it, in the document's order. */
  tree(found: XmlElement[] = []): XmlElement[] {
    found.push(this);
    for (const child of this.children) child.tree(found);
    return found;
  }
}

/** The root element of a document that is small in elements, however long its text. */
export function parseXml(bytes: Uint8Array, utf8Text: Decode = decodeText): XmlElement {
  const encoding = declaredEncoding(bytes);
  const open = [new XmlElement('', {})];
  streamText([encoding ? decodeAs(bytes, encoding) : utf8Text(bytes)], {
    open(name, attributes, decode) {
      const element = new XmlElement(
        name,
        Object.fromEntries(Object.entries(attributes).map(([key, value = '']) => [key, decode(value)])),
      );
      open[open.length - 1].children.push(element);
      open.push(element);
    },
    close: () => open.pop(),
    text(text) {
      open[open.length - 1].text += text;
    },
  });
  return open[0].children[0] ?? open[0];
}
