import { checkLimit, checkTree, Fault } from '../../spec/faults.js';
import { StepFile } from '../part21/file.js';
import { childrenOf, type Product, readProducts } from './products.js';

export interface StepSource {
  /** The same for the same file. */
  path: string;
  bytes: Uint8Array;
}

/** What reading needs from its surroundings. Messages are worded to follow the first file's name. */
export interface StepReading {
  decode(bytes: Uint8Array): string;
  /** A file that another names. Rejects with a Fault. */
  open(reference: string, namedIn: string): Promise<StepSource>;
  warn(message: string): void;
}

export interface ProductTree {
  roots: Product[];
  files: StepFile[];
  /** Why some products, which are kept in other files, are empty. */
  faults: string[];
}

/** The products of a file, with those that it keeps in other files put in their places. Each file is read once. */
export async function readProductTree(first: StepSource, { decode, open }: StepReading): Promise<ProductTree> {
  const [files, faults]: [StepFile[], string[]] = [[], []];
  const rootsByPath = new Map<string, Product[] | undefined>();
  let byteCount = 0;

  async function read({ path, bytes }: StepSource, depth: number): Promise<Product[]> {
    byteCount += bytes.length;
    checkLimit('unpackedBytes', byteCount);
    checkLimit('nesting', depth);
    rootsByPath.set(path, undefined);
    let roots: Product[] = [];
    try {
      files.push(new StepFile(bytes, decode));
      roots = readProducts(files[files.length - 1]);
    } catch (error) {
      if (depth === 0 || !(error instanceof Fault)) throw error;
      faults.push(`needs ${path}, which ${error.message}`);
    }
    for (const product of productsUnder(roots)) {
      const source = product.reference && (await open(product.reference, path).catch(noteFault));
      if (!source) continue;
      const outer = rootsByPath.has(source.path) ? rootsByPath.get(source.path) : await read(source, depth + 1);
      if (!outer) throw new Fault(`is damaged: ${source.path} is a part of itself`);
      fill(product, outer);
    }
    rootsByPath.set(path, roots);
    return roots;
  }

  function noteFault(error: unknown): undefined {
    if (!(error instanceof Fault)) throw error;
    faults.push(error.message);
  }

  const roots = await read(first, 0);
  checkTree(roots, childrenOf);
  return { roots, files, faults };
}

/** These and all that they hold, once each. */
export function productsUnder(roots: Product[]): Set<Product> {
  const products = new Set(roots);
  for (const { uses } of products) for (const { product } of uses) products.add(product);
  return products;
}

function fill(product: Product, roots: Product[]): void {
  const namesake = roots.length === 1 ? roots[0] : roots.find(({ name }) => name && name === product.name);
  if (namesake) Object.assign(product, namesake, { name: product.name || namesake.name });
  else product.uses = roots.map((root) => ({ product: root, overrides: [] }));
}
