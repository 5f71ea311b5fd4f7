import type { Scene } from 'inkwright/figure';
import type { Product } from '../../engine/jobs.js';
import type { Mode } from '../mode.js';

export const kindOf = ({ manual, drawing }: Scene): Mode => (manual ? 'manual' : drawing ? 'drawing' : 'figure');

const FILMS = { gif: 'GIF', webm: 'WebM', mp4: 'MP4' };
const TABLE = { csv: 'Parts list' };

/** What each kind can be exported as, in rows. The first is its default. */
export const PRODUCTS: Record<Mode, Record<string, Partial<Record<Product, string>>>> = {
  figure: {
    Picture: { png: 'PNG', jpg: 'JPEG', webp: 'WebP' },
    Vector: { svg: 'SVG', pdf: 'PDF', dxf: 'DXF' },
    Moving: { ...FILMS, frames: 'Frames' },
    Table: TABLE,
  },
  manual: { Booklet: { pdf: 'PDF', html: 'Web page' }, Moving: FILMS, Table: TABLE },
  drawing: { Vector: { pdf: 'PDF', svg: 'SVG', dxf: 'DXF' }, Picture: { png: 'PNG' } },
};

export function productFor(kind: Mode, wanted: Product): Product {
  const offered = Object.values(PRODUCTS[kind]).flatMap((row) => Object.keys(row) as Product[]);
  return offered.includes(wanted) ? wanted : offered[0];
}
