import { Box3, type Object3D } from 'three';
import { grouped } from '../../mesh/grouped.js';
import { type Reading, someNames } from '../reading.js';

const LEVEL = /^(.*)_LOD(\d+)$/i;

/**
 * Game engines take siblings named `Rock_LOD0`, `Rock_LOD1` and so on as levels of detail, in any format. A name is
 * only a convention, so the coarse levels are hidden and not dropped, and only where they lie on the finest.
 */
export function hideCoarseLevels(root: Object3D, reading: Reading): void {
  const hidden: string[] = [];
  const levelOf = ({ name }: Object3D): number => Number(LEVEL.exec(name)?.[2]);
  root.traverseVisible(({ children }) => {
    const named = children.filter(({ name, visible }) => visible && LEVEL.test(name));
    for (const levels of grouped(named, ({ name }) => LEVEL.exec(name)?.[1]).values()) {
      const finest = levels.reduce((least, level) => Math.min(least, levelOf(level)), Infinity);
      const bounds = new Box3();
      for (const level of levels) if (levelOf(level) === finest) bounds.expandByObject(level, true);
      for (const level of levels) {
        if (levelOf(level) === finest || !bounds.intersectsBox(new Box3().setFromObject(level, true))) continue;
        level.visible = false;
        hidden.push(level.name);
      }
    }
  });
  if (hidden.length > 0) reading.warn(`has coarser levels of detail, which are hidden: ${someNames(hidden)}`);
}
