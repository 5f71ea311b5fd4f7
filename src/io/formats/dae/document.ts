import { addTo } from '../../../mesh/grouped.js';
import { damaged, Fault, referred } from '../../../spec/faults.js';
import { once } from '../../../spec/once.js';
import { NumberList } from '../../bytes/number-list.js';
import { Scanner } from '../../bytes/text.js';
import { parseXml, type XmlElement } from '../../bytes/xml.js';
import type { Pool } from '../../objects/polygon-mesh.js';
import { type Reading, unescapeUri } from '../../reading.js';

export class Collada {
  readonly root: XmlElement;
  readonly #byId = new Map<string, XmlElement[]>();

  constructor({ bytes, utf8Text }: Reading) {
    this.root = parseXml(bytes, utf8Text);
    if (this.root.name !== 'COLLADA') throw new Fault('is XML but not Collada');
    for (const element of this.root.tree()) {
      const { id } = element.attributes;
      if (id !== undefined) addTo(this.#byId, id, element);
    }
  }

  /** Exporters reuse an id for elements of different kinds, so the kinds that will do are named. */
  find(url: string | undefined, ...kinds: string[]): XmlElement | undefined {
    const id = url?.trim().replace(/^#/, '') ?? '';
    return (this.#byId.get(id) ?? this.#byId.get(unescapeUri(id)))?.find(({ name }) => kinds.includes(name));
  }

  get(url: string | undefined, ...kinds: string[]): XmlElement {
    return referred(this.find(url, ...kinds), `the ${kinds[0]} ${url}`);
  }

  /** The source behind one of an element's inputs. */
  input(holder: XmlElement | undefined, semantic: string): XmlElement | undefined {
    const input = holder?.all('input').find(({ attributes }) => attributes.semantic === semantic);
    return input && this.get(input.attributes.source, 'source');
  }

  /** A source's numbers, with as many to an item as its accessor says. */
  readonly pool = once((source: XmlElement): Pool & { values: Float64Array } => {
    const { stride = 1, offset = 0 } = source.first('technique_common', 'accessor')?.attributes ?? {};
    const values = numbersOf(source.first('float_array')).subarray(Number(offset));
    // Exporters give an empty source a stride of zero.
    const itemSize = values.length === 0 ? 1 : Number(stride);
    if (!(Number.isInteger(itemSize) && itemSize > 0))
      throw damaged(`the source ${source.attributes.id} has no sound stride`);
    return { itemSize, values };
  });
}

export function numbersOf(element: XmlElement | undefined): Float64Array {
  const scanner = new Scanner(new TextEncoder().encode(element?.text ?? ''));
  const numbers = new NumberList(Float64Array);
  try {
    while (scanner.hasMore()) numbers.push(scanner.number());
  } catch {
    throw damaged(`a <${element?.name}> holds something that is not a number`);
  }
  return numbers.values;
}

/** The words of a source of names. */
export function namesOf(source: XmlElement | undefined): string[] {
  return (source?.first('Name_array') ?? source?.first('IDREF_array'))?.text.match(/\S+/g) ?? [];
}
