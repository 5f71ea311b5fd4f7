import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SoupWelder, weld } from '../../src/geometry/weld.js';

test('welding while reading agrees with welding afterwards, also when few corners are shared', () => {
  const coordinate = fc.constantFrom(0, -0, 1, -1, 0.5, 1e-30, 7);
  fc.assert(
    fc.property(fc.array(fc.array(coordinate, { minLength: 9, maxLength: 9 }), { size: 'medium' }), (triangles) => {
      const soup = Float32Array.from(triangles.flat());
      const bits = new Int32Array(soup.buffer);
      const corners = Uint32Array.from({ length: soup.length / 3 }, (_, corner) => corner);
      const welder = new SoupWelder(corners.length);
      const found = corners.map((at) => welder.vertexAt(bits[3 * at], bits[3 * at + 1], bits[3 * at + 2]));
      const expected = weld(soup, corners, 0);
      expect(found).toEqual(expected.triangles);
      expect(welder.positions()).toEqual(expected.positions);
    }),
    { seed: 1 },
  );
});
