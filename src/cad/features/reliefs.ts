import { Box3, Vector3 } from 'three';
import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { grouped } from '../../mesh/grouped.js';
import { type Face, idsOf, pointsOf } from './solid/face.js';
import { bestOf, clustered, isParallel, rangeOf, stationOf } from './solid/lines.js';
import type { Solid } from './solid/solid.js';
import { LETTERING } from './thresholds.js';
import type { Relief } from './types.js';

/**
 * Lettering and logos: several intricate islands of one slight height on one flat face. They would otherwise crowd
 * out the dimensions that matter. Call it once holes, slots and pockets have their faces.
 */
export function reliefsOf(solid: Solid): Relief[] {
  const mostHeight = LETTERING.heightShare * solid.size;
  const hosts = solid.faces.filter(({ shape, borders }) => shape.type === 'plane' && borders.length >= LETTERING.walls);
  return hosts
    .sort((a, b) => b.area - a.area)
    .flatMap((host) => {
      const heightOf = (faces: Face[]): number =>
        bestOf(
          rangeOf(pointsOf(faces), (point) => stationOf(host.shape, point)),
          Math.abs,
        ) as number;
      const islands = solid.claimed.has(host)
        ? []
        : islandsOn(solid, host, (face) => Math.abs(heightOf([face])) < mostHeight);
      return clustered(islands, heightOf, solid.tolerance).flatMap((letters): Relief[] => {
        const faces = letters.flat();
        const walls = (island: Face[]): Face[] =>
          island.filter(({ shape }) => shape.type !== 'plane' || !isParallel(shape.axis, host.shape.axis));
        // A row of pads or of keys is as slight, but all of one simple shape.
        const isVaried = new Set(letters.map((island) => walls(island).length)).size > 1;
        if (!isVaried || walls(faces).length < LETTERING.walls) return [];
        solid.claim(faces);
        const centre = new Box3().setFromPoints(pointsOf(faces)).getCenter(new Vector3());
        return [{ centre, normal: host.shape.axis.clone(), height: solid.tidy(heightOf(faces)), faces: idsOf(faces) }];
      });
    });
}

/** The groups of low faces that touch nothing but each other and the host. */
function islandsOn(solid: Solid, host: Face, isLow: (face: Face) => boolean): Face[][] {
  const isCandidate = (face: Face): boolean => face !== host && !solid.claimed.has(face) && isLow(face);
  const low = new Set(host.borders.map(({ face }) => face).filter(isCandidate));
  for (const { borders } of low) for (const { face } of borders) if (!low.has(face) && isCandidate(face)) low.add(face);
  const placeOf = new Map([...low].map((face, at) => [face, at]));
  const sets = new DisjointSets(low.size);
  for (const [{ borders }, at] of placeOf) for (const { face } of borders) sets.join(at, placeOf.get(face) ?? at);
  return [...grouped(low, (face) => sets.leaderOf(placeOf.get(face) as number)).values()].filter((island) =>
    island.every(({ borders }) => borders.every(({ face }) => face === host || low.has(face))),
  );
}
