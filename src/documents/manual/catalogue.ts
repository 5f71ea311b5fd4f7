import { MathUtils, Vector3 } from 'three';
import { isFastener, type Piece, sizeOf, type Unit } from '../../assembly/types.js';
import type { Rectangle } from '../../page/types.js';
import { once } from '../../spec/once.js';
import { bestView } from '../../stage/camera/best-view.js';
import { basisLookingFrom, type ViewBasis, viewBasis } from '../../stage/camera/views.js';
import { type Item, listItems } from '../parts-list.js';
import { type Booklet, draw } from './booklet.js';
import type { Leaf } from './leaf.js';
import { itemNamesOf } from './nameless.js';
import { middleOf, type Outline, outlineOf, scaleToFill, shotOf } from './shot.js';
import { type Profile, profileOf } from './sizes.js';

/** A line of a parts box: an item, or a sub-assembly. */
export interface Entry {
  name: string;
  /** Its name with the letters that the font lacks. */
  written: string;
  /** One of its copies. */
  piece: Piece;
  item?: Item;
}

/** All that a page shows of it. */
export const entryKeyOf = ({ name, piece, item }: Entry): unknown[] => [
  [name, piece.bodies],
  [item?.text, item?.quantity, item?.partNumber],
];

/** A place for a picture of one piece. Unless they are given, its view and scale are those of a parts box. */
export interface Slot {
  piece: Piece;
  room: Rectangle;
  outline?: Outline;
  scale?: number;
}

/** Around a small picture, for the width of its lines. */
const BLEED_MM = 0.8;
/** A fastener this many times as long as it is wide is drawn lying down. */
const LONG = 2.2;
/** A small piece fills less of its place than a large one, so that it looks small: by this power of their sizes. */
const FILL = { power: 0.3, leastInBox: 0.6, leastInOverview: 0.36 };
/** Lines are of full weight in a picture of the larger size, and thinnest at the smaller. */
const WEIGHTS = { fromMm: 10, toMm: 70, least: 0.55 };

/** The items of a manual, and small pictures of them. */
export class Catalogue {
  readonly entries: Required<Entry>[];
  readonly #entryOf = new Map<Piece, Entry>();
  /** The size of the largest, to which all small pictures are scaled. */
  readonly largest: number;

  /** The stage shows the finished product. `legible` makes a name fit for the font. */
  constructor(
    private readonly booklet: Booklet,
    private readonly legible: (name: string) => string,
  ) {
    const { stage } = booklet;
    const unitOf = new Map(stage.bodies.map((part, body) => [part, stage.plan.unitOf[body]]));
    const nameOf = itemNamesOf(stage);
    this.entries = listItems(stage.parts).map((listed) => {
      const units = listed.parts.map((part) => unitOf.get(part) as Unit);
      const written = nameOf(units[0], listed.name);
      const item = { ...listed, name: legible(written) };
      const entry = { name: item.name, written, item, piece: units[0] };
      for (const unit of units) if (!this.#entryOf.has(unit)) this.#entryOf.set(unit, entry);
      return entry;
    });
    this.largest = Math.max(...this.entries.map(({ piece }) => sizeOf(piece)));
  }

  /** Unset for a part that the author leaves out of the list. */
  entryOf(piece: Piece): Entry | undefined {
    if (piece.type === 'unit') return this.#entryOf.get(piece);
    const [first] = piece.copies;
    if (!this.#entryOf.has(first))
      this.#entryOf.set(first, { name: this.legible(first.name), written: first.name, piece: first });
    return this.#entryOf.get(first);
  }

  readonly profileOf: (piece: Piece) => Profile | undefined = once((piece: Piece) => {
    const { stage } = this.booklet;
    return piece.type === 'unit' && isFastener(piece) && piece.axis
      ? profileOf(piece, piece.axis, stage.solids, stage)
      : undefined;
  });

  /** In the view that tells the most of it. */
  portraitOf(piece: Piece): Outline {
    return this.booklet.keep(['portrait', piece.bodies], () => this.outlineOf(piece, this.#tellingView(piece)));
  }

  outlineOf(piece: Piece, basis: ViewBasis): Outline {
    this.booklet.stage.showOnly(piece.bodies);
    return outlineOf(this.booklet.stage, basis);
  }

  /** Nearly from the side, on an axis that runs from the left. `toLeft` is either way along that. */
  lyingOf(unit: Unit, toLeft: Vector3): Outline {
    const across = new Vector3(...(Math.abs(toLeft.x) < 0.9 ? [1, 0, 0] : [0, 1, 0])).cross(toLeft).normalize();
    const up = this.profileOf(unit)?.toCorner ?? across;
    return this.outlineOf(
      unit,
      basisLookingFrom(new Vector3().crossVectors(up, toLeft).addScaledVector(toLeft, 0.4).normalize(), up),
    );
  }

  /** Of its portrait, in a room of this size. */
  scaleOf(piece: Piece, room: Pick<Rectangle, 'width' | 'height'>, where: 'box' | 'overview'): number {
    const least = where === 'box' ? FILL.leastInBox : FILL.leastInOverview;
    const outline = this.portraitOf(piece);
    // What is slender needs all of its room to be made out.
    const slender = Math.max(outline.width / outline.height, outline.height / outline.width) / 2;
    const fill = MathUtils.clamp(
      (sizeOf(piece) / this.largest) ** FILL.power || 1,
      Math.min(1, least * Math.max(1, slender)),
      1,
    );
    return +(scaleToFill(outline, room) * fill).toPrecision(4);
  }

  /** Sets the piece alone in the middle of its room. */
  async place(leaf: Leaf, slot: Slot): Promise<void> {
    const { piece, room, outline = this.portraitOf(piece), scale = this.scaleOf(piece, room, 'box') } = slot;
    const [width, height] = [outline.width, outline.height].map((side) => side * scale + 2 * BLEED_MM);
    const picture = await this.booklet.keep(['piece', piece.bodies, outline.basis, scale], () => {
      const { stage, design } = this.booklet;
      const { fromMm, toMm, least } = WEIGHTS;
      const size = MathUtils.clamp(Math.sqrt(width * height) / design.unit, fromMm, toMm);
      stage.showOnly(piece.bodies);
      const shot = shotOf(stage, outline, { x: 0, y: 0, width, height }, scale);
      return draw(this.booklet, shot, MathUtils.mapLinear(size, fromMm, toMm, least, 1));
    });
    const [x, y] = middleOf(room);
    leaf.addPicture(picture, x - width / 2, y - height / 2);
  }

  #tellingView(piece: Piece): ViewBasis {
    const { bodies, up } = this.booklet.stage;
    const toCorner = this.profileOf(piece)?.toCorner;
    if (!toCorner || piece.type !== 'unit' || !piece.axis) {
      this.booklet.stage.showOnly(piece.bodies);
      return viewBasis(
        bestView(
          piece.bodies.map((body) => bodies[body].mesh),
          up,
        ),
        up,
      );
    }
    const { direction, length, radius } = piece.axis;
    const side = new Vector3().crossVectors(direction, toCorner);
    const tilt = length > radius ? 0.55 : 0.9;
    const back = side.clone().addScaledVector(direction, tilt).normalize();
    const isLong = length > LONG * 2 * radius;
    return basisLookingFrom(back, isLong ? toCorner.clone().negate().addScaledVector(direction, 0.6) : direction);
  }
}
