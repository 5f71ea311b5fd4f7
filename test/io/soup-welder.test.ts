import fc from 'fast-check';
import { expect, test } from 'vitest';
import { weldSoup } from '../../src/mesh/topology/soup.js';
import { weld } from '../../src/mesh/topology/weld.js';

test('welding while reading agrees with welding afterwards, also when few corners are shared', () => {
  const coordinate = fc.constantFrom(0, -0, 1, -1, 0.5, 1e-30, 7);
  fc.assert(
    fc.property(fc.array(fc.array(coordinate, { minLength: 9, maxLength: 9 }), { size: 'medium' }), (triangles) => {
      const soup = Float32Array.from(triangles.flat());
      const corners = Uint32Array.from({ length: soup.length / 3 }, (_, corner) => corner);
      const found = weldSoup({ view: new DataView(soup.buffer), stride: 36, count: triangles.length });
      const expected = weld(soup, corners, 0);
      expect(found.corners).toEqual(expected.triangles);
      expect(found.positions).toEqual(expected.positions);
    }),
    { seed: 1 },
  );
});
