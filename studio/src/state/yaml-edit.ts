import { type Document, isAlias, isCollection, isMap, isScalar, parseDocument } from 'yaml';

export type Path = readonly (string | number)[];

/** A YAML or JSON text that is being changed key by key. What is not changed keeps its comments and spacing. */
export class YamlEdit {
  readonly #document: Document;

  constructor(private readonly text: string) {
    this.#document = parseDocument(text, { stringKeys: true });
  }

  get isReadable(): boolean {
    return this.#document.errors.length === 0 && isMap(this.#document.contents);
  }

  has(path: Path): boolean {
    return this.#document.hasIn(path);
  }

  keys(path: Path): string[] {
    const node = this.#document.getIn(path);
    return isMap(node) ? node.items.map(({ key }) => String(key)) : [];
  }

  /** A mapping that has to be made is written on one line if it lies at least `flowFrom` keys deep. */
  set(path: Path, value: unknown, flowFrom = path.length): void {
    const document = this.#document;
    for (let depth = 1; depth < path.length; depth++) {
      const above = path.slice(0, depth);
      const node = document.getIn(above, true);
      if (isCollection(node)) continue;
      // An alias becomes a copy, so that what else shares it stays as it is.
      const content = isAlias(node) ? node.resolve(document)?.toJS(document) : {};
      document.setIn(above, document.createNode(content, { flow: depth >= flowFrom }));
    }
    const old = document.getIn(path, true);
    const node = document.createNode(value, { flow: true });
    if (isScalar(old) || isCollection(old)) Object.assign(node, { comment: old.comment, anchor: old.anchor });
    document.setIn(path, node);
  }

  /** Also takes out each mapping above it that is left empty, down from `keptDepth`. */
  delete(path: Path, keptDepth = path.length - 1): void {
    if (!this.has(path)) return;
    this.#document.deleteIn(path);
    const above = path.slice(0, -1);
    if (above.length > keptDepth && this.keys(above).length === 0) this.delete(above, keptDepth);
  }

  moveToEnd(path: Path): void {
    const map = this.#document.getIn(path.slice(0, -1));
    const index = this.keys(path.slice(0, -1)).indexOf(String(path.at(-1)));
    const node = this.#document.getIn(path, true);
    // An anchor must stay in front of its aliases.
    if (isMap(map) && index >= 0 && !(isCollection(node) && node.anchor)) map.items.push(...map.items.splice(index, 1));
  }

  toString(): string {
    if (this.text.trimStart().startsWith('{')) return `${jsonOf(this.#document.toJS({ mapAsMap: true }))}\n`;
    const asWritten = new Map(this.text.split('\n').map((line) => [essenceOf(line), line]));
    return this.#document
      .toString({ lineWidth: 0, flowCollectionPadding: false })
      .split('\n')
      .map((line) => asWritten.get(essenceOf(line)) ?? line)
      .join('\n');
  }
}

/** A line without the spacing that means nothing. */
const essenceOf = (line: string): string =>
  line.replace(/("[^"]*"|'[^']*')|(?<=[{[,]) +|(?<=\S) +(?=[}\]#])/g, '$1').trimEnd();

/** Through Maps, since an object would move number-like part names to the front, and the order of rules matters. */
function jsonOf(value: unknown): string {
  const isFlat = Array.isArray(value) ? value.every((item) => typeof item !== 'object') : !(value instanceof Map);
  if (isFlat) return JSON.stringify(value);
  const isMapping = value instanceof Map;
  const items = isMapping
    ? [...value].map(([key, item]) => `${JSON.stringify(key)}: ${jsonOf(item)}`)
    : (value as unknown[]).map(jsonOf);
  const body = items.length > 0 ? `\n${items.join(',\n').replace(/^/gm, '  ')}\n` : '';
  return isMapping ? `{${body}}` : `[${body}]`;
}
