import { Vector3 } from 'three';
import { SAME_MM } from '../../../page/dimensions/sizes.js';
import { pathDataOf, sketchOf } from '../../../page/dimensions/sketch.js';
import { OUTWARD } from '../../../page/dimensions/types.js';
import { isAcross } from '../../../page/dimensions/ways.js';
import { leavesOf } from '../../../page/items.js';
import { cross, dot, extentOf, minus, moved, reversed, shifted } from '../../../page/plane.js';
import type { Point } from '../../../page/types.js';
import type { Vec3 } from '../../../spec/parameters.js';
import type { Measure } from '../measure.js';
import { wordsOf } from '../report.js';
import type { Block } from '../sheet/block.js';
import type { Sheet } from '../sheet/fit.js';
import type { Subject } from '../subject.js';
import { type Asking, movableOf } from './movable.js';
import { freePlaceOf, placeAt, savedMm } from './placing.js';
import type { MappedDimension, MappedTable, MappedView } from './types.js';

export function mappedViewsOf({ blocks, places }: Sheet, angle: 'first' | 'third'): MappedView[] {
  return blocks.map((block): MappedView => {
    const { view, scale, mmPerUnit, box, outline, picture } = block;
    const { name, spec, basis, seenFrom, cutAt, isPictorial } = view;
    const origin = places.get(block) as Point;
    const parent = blocks.find((other) => other.view.name === spec.of);
    const along =
      seenFrom && parent?.scale === scale ? moved([0, 0], OUTWARD[seenFrom], angle === 'third' ? 1 : -1) : undefined;
    let place = freePlaceOf({ origin, box });
    if (parent && along && !spec.at) {
      const away = minus(origin, places.get(parent) as Point);
      const gap = savedMm(dot(away, along) - extentOf(parent.box, along) - extentOf(box, reversed(along)));
      if (Math.abs(cross(away, along)) < SAME_MM && gap >= 0) place = { gap };
    }
    const visible = leavesOf(picture.filter((layer) => !['hidden', 'section', 'shading'].includes(layer.name)));
    return {
      name,
      of: spec.of,
      kind: spec.detail ? 'detail' : spec.section ? 'section' : isPictorial ? 'pictorial' : 'view',
      origin,
      centre: block.origin.toArray(),
      right: basis.right.toArray(),
      up: basis.up.toArray(),
      back: basis.back.toArray(),
      scale,
      mmPerUnit,
      hasHiddenLines: spec.hiddenLines === 'dashed',
      box,
      supports: outline.supports,
      ink: pathDataOf(visible.flatMap((leaf) => (leaf.type === 'shape' && leaf.pen ? leaf.paths : []))),
      along,
      place,
      cut: spec.section && { at: cutAt as number, ends: parent?.cuttingLines.get(name) },
      detail: spec.detail,
    };
  });
}

/** `entryOf` gives a measure's index under `dimensions`. */
export function mappedDimensionsOf(
  { blocks }: Sheet,
  asking: Asking,
  entryOf: (measure: Measure) => number,
): MappedDimension[] {
  return blocks.flatMap((block: Block) =>
    [...block.drawn].flatMap(([measure, { flat, placed }]): MappedDimension[] => {
      if (measure.type === 'table' || (flat.type === 'note' && flat.targets.length === 0)) return [];
      const movable = movableOf(measure, flat, block, asking, placed?.target);
      const isHeld = placed && !(flat.type === 'length' && isAcross(flat));
      // With no `shift` a number finds the same place again, and can still make way for a line.
      const { shift, ...place } = isHeld
        ? placeAt({ ...movable, ends: movable.ends.slice(0, 1) }, block.outline, placed.grip)
        : {};
      return [
        {
          ...movable,
          view: block.view.name,
          entry: (measure.type === 'note' && measure.item) || entryOf(measure),
          words: wordsOf(measure),
          spec: measure.spec,
          sketch: placed && sketchOf(placed),
          grip: placed?.grip,
          place: isHeld ? place : undefined,
        },
      ];
    }),
  );
}

export function mappedTablesOf(
  { panels, places, titleBlock }: Sheet,
  entryOf: (measure: Measure) => number,
): MappedTable[] {
  return panels.map((panel, at): MappedTable => {
    const { width, height, mostHeight, of } = panel;
    const box = shifted({ minX: 0, minY: 0, maxX: width, maxY: height }, places.get(panel) as Point);
    const isDocked = at === 0 && Math.hypot(box.maxX - titleBlock.maxX, box.maxY - titleBlock.minY) < SAME_MM;
    return {
      entry: of && entryOf(of),
      view: of?.spec.in,
      box,
      place: {
        ...(!isDocked && { at: [savedMm(box.minX), savedMm(box.minY)] }),
        ...(mostHeight && { height: Math.ceil(10 * mostHeight) / 10 }),
      },
    };
  });
}

export function cornersOf({ features: { frame, extents } }: Subject): Vec3[] {
  return Array.from({ length: 8 }, (_, corner) =>
    frame
      .reduce((sum, axis, at) => sum.addScaledVector(axis, extents[at][(corner >> at) & 1]), new Vector3())
      .toArray(),
  );
}
