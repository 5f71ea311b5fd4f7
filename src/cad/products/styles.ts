import { Color, SRGBColorSpace } from 'three';
import { grouped } from '../../mesh/grouped.js';
import type { Appearance } from '../model.js';
import type { Entity, StepFile } from '../part21/file.js';

export interface Style extends Appearance {
  isHidden?: boolean;
}

/** A style that an item has only in some instances of its product. */
export interface InstanceStyle {
  item: Entity;
  style: Style;
  /** What names those instances: relationships, mapped items, or the shapes of usages. */
  contexts: Entity[];
  /** Whether it stands only in for another style, and so means nothing outside its contexts. */
  isOverriding: boolean;
}

const NAMED_COLORS: Record<string, number[]> = {
  red: [1, 0, 0],
  green: [0, 1, 0],
  blue: [0, 0, 1],
  yellow: [1, 1, 0],
  magenta: [1, 0, 1],
  cyan: [0, 1, 1],
  black: [0, 0, 0],
  white: [1, 1, 1],
};
/** From a style assignment down to a colour is six steps. */
const STYLE_DEPTH = 8;
const SURFACE_STYLES = /^(SURFACE_(STYLE_(USAGE|FILL_AREA|RENDERING.*)|SIDE_STYLE)|FILL_AREA.*)$/;
const CURVE_STYLES = /^CURVE_STYLE$/;

/** The colours of a file's items, and which of them its author hid. */
export class Styles {
  readonly ofInstances: InstanceStyle[] = [];
  readonly #hidden = new Set<number>();
  readonly #appearances = { surface: new Map<number, Appearance>(), curve: new Map<number, Appearance>() };
  readonly #assigned = new Map<string, Appearance>();

  constructor(file: StepFile) {
    for (const invisible of file.all('INVISIBILITY').flatMap((own) => own.entities(0))) {
      const items = invisible.type === 'PRESENTATION_LAYER_ASSIGNMENT' ? invisible.entities(2) : [invisible];
      for (const { id } of items) this.#hidden.add(id);
    }
    const plain = file.all('STYLED_ITEM').filter((styled) => !styled.isComplex);
    for (const [id, all] of grouped(plain, (styled) => styled.entity(2).id)) {
      if (all.every((styled) => this.isHidden(styled) && contextsOf(styled).length === 0)) this.#hidden.add(id);
    }
    for (const styled of [
      ...plain,
      ...file.all('OVER_RIDING_STYLED_ITEM', 'CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM'),
    ]) {
      const [item, contexts] = [styled.entity(2), contextsOf(styled)];
      const [surface, curve] = [SURFACE_STYLES, CURVE_STYLES].map((kinds) =>
        this.#appearanceOf(styled.entities(1), kinds),
      );
      if (contexts.length > 0 || item.type === 'MAPPED_ITEM') {
        const style = this.isHidden(styled) ? { isHidden: true } : surface;
        this.ofInstances.push({
          item,
          style,
          contexts: contexts.length > 0 ? contexts : [item],
          isOverriding: styled.type !== 'STYLED_ITEM',
        });
      } else {
        this.paint(item, surface);
        if (curve.color) this.#appearances.curve.set(item.id, curve);
      }
    }
  }

  paint({ id }: Entity, appearance: Appearance): void {
    if (appearance.color || appearance.opacity) this.#appearances.surface.set(id, appearance);
  }

  isHidden({ id }: Entity): boolean {
    return this.#hidden.has(id);
  }

  appearanceOf({ id }: Entity, kind: 'surface' | 'curve'): Appearance | undefined {
    return this.#appearances[kind].get(id);
  }

  /** The colour and transparency under these style assignments, by way of styles of these kinds. */
  #appearanceOf(assignments: Entity[], kinds: RegExp): Appearance {
    const key = `${kinds} ${assignments.map(({ id }) => id)}`;
    const known = this.#assigned.get(key);
    if (known) return known;
    const appearance: Appearance = {};
    let level = assignments.flatMap((assignment) => assignment.entities(0));
    for (let depth = 0; depth < STYLE_DEPTH && level.length > 0; depth++) {
      const below = new Map<number, Entity>();
      // The fill lies deeper than the colour for rendering, and is the one that CAD programs show.
      const color = level.map(rgbOf).find(Boolean);
      if (color) appearance.color = color;
      for (const entity of level) {
        const transparency = entity.type === 'SURFACE_STYLE_TRANSPARENT' ? entity.number(0) : 0;
        if (transparency > 0 && transparency < 1) appearance.opacity = 1 - transparency;
        if (kinds.test(entity.type)) for (const own of entity.entities()) below.set(own.id, own);
      }
      level = [...below.values()];
    }
    this.#assigned.set(key, appearance);
    return appearance;
  }
}

function contextsOf(styled: Entity): Entity[] {
  const assignments = styled.entities(1).filter(({ type }) => type === 'PRESENTATION_STYLE_BY_CONTEXT');
  return [...styled.entities(4), ...assignments.flatMap((assignment) => assignment.entities(1))];
}

function rgbOf(entity: Entity): number[] | undefined {
  const [r, g, b] =
    entity.type === 'COLOUR_RGB'
      ? [1, 2, 3].map((place) => entity.number(place))
      : (entity.type === 'DRAUGHTING_PRE_DEFINED_COLOUR' && NAMED_COLORS[entity.text(0).toLowerCase()]) || [];
  return Number.isFinite(r + g + b) ? new Color().setRGB(r, g, b, SRGBColorSpace).toArray() : undefined;
}
