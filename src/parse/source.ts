import { pathBeside } from '../spec/resolver.js';
import type { Problem } from './problem.js';

export type Path = readonly PropertyKey[];

export interface TextPosition {
  line: number;
  column: number;
}

/** What only the text knows of a document. */
export interface SourcePositions {
  /** The position of a key or of its value, or else of the nearest thing above it. */
  locate(path: Path, part: 'key' | 'value'): TextPosition;
  keysInOrder(path: Path): string[];
}

/** One document: a scene file, a style file or the overrides. */
export interface Source {
  file?: string;
  inOverrides: boolean;
  layout?: SourcePositions;
  /** Hears each path that the document names, as it is written. */
  onPath?: (reference: string) => void;
  /** Shared by all documents of one parse. */
  problems: Problem[];
  /** The keys at or under which the schema found a mistake. */
  damaged: Set<string>;
  /** For each list from which mistaken items were taken, by its key: the written index of each that is left. */
  survivors: Map<string, number[]>;
}

/** A spot in a document, which a mistake can be pinned on. */
export class Place {
  constructor(
    readonly source: Source,
    readonly path: Path = [],
  ) {}

  get key(): string {
    return this.path
      .map((step) => {
        if (typeof step === 'number') return `[${step}]`;
        return /^[a-z_]\w*$/i.test(String(step)) ? `.${String(step)}` : `[${JSON.stringify(step)}]`;
      })
      .join('')
      .replace(/^\./, '');
  }

  /** A mistake was already reported here or below, so what is left may lack things. */
  get isDamaged(): boolean {
    return this.source.damaged.has(this.key);
  }

  at(...steps: Path): Place {
    return steps.reduce<Place>((place, step) => {
      const written = typeof step === 'number' ? this.source.survivors.get(place.key)?.[step] : undefined;
      return new Place(this.source, [...place.path, written ?? step]);
    }, this);
  }

  report(message: string, part: 'key' | 'value' = 'value'): undefined {
    const { file, inOverrides, layout, problems } = this.source;
    problems.push({ file, ...layout?.locate(this.path, part), key: this.key, message, inOverrides });
  }

  /** A path as written here, for the resolver. */
  resolve(reference: string): string {
    this.source.onPath?.(reference);
    return pathBeside(this.source.file ?? '', reference);
  }

  /** The entries of the mapping here, in the text's order. An object alone would put number-like keys first. */
  entriesOf<T>(mapping: Record<string, T> = {}): [string, T][] {
    const order = new Map(this.source.layout?.keysInOrder(this.path).map((key, index) => [key, index]));
    return Object.entries(mapping).sort(([a], [b]) => (order.get(a) ?? -1) - (order.get(b) ?? -1));
  }
}
