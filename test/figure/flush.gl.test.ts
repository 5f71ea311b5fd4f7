import { BoxGeometry, type BufferGeometry, CircleGeometry, ExtrudeGeometry, Group, Mesh, Shape, Vector2 } from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { expect, test } from 'vitest';
import { drawFigure } from '../../src/figure.js';

async function pixelsOf(parts: Record<string, BufferGeometry>, settings: object) {
  const meshes = Object.entries(parts).map(([name, geometry]) => Object.assign(new Mesh(geometry), { name }));
  const resolver = { read: async () => new TextEncoder().encode(new OBJExporter().parse(new Group().add(...meshes))) };
  const scene = { version: 1, models: [{ source: 'model.obj' }], size: '160x120', ...settings } as const;
  const image = await createImageBitmap(
    new Blob([(await drawFigure(scene as never, { format: 'png', resolver })) as BlobPart]),
  );
  const context = new OffscreenCanvas(160, 120).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, 160, 120).data;
}

function differingPixels(a: Uint8ClampedArray, b: Uint8ClampedArray) {
  return new Set([...a.keys()].filter((at) => Math.abs(a[at] - b[at]) > 60).map((at) => at >> 2)).size;
}

test.each([
  { style: 'technical', view: '37:23' },
  { style: 'toon', view: '20:50', projection: 'perspective' },
])('a flush inlay and a decal look as they do when raised by a hair, with %o', async (settings) => {
  const raisedBy = (height: number) =>
    pixelsOf(
      {
        Inlay: new BoxGeometry(7, 1, 7).translate(-5, 0.5 + height, 0),
        Plate: new BoxGeometry(23, 2, 11),
        Decal: new CircleGeometry(4, 31).rotateX(-Math.PI / 2).translate(5, 1 + height, 0),
      },
      { ...settings, parts: { Inlay: { color: 'red' }, Decal: { color: 'blue' } } },
    );
  const [flush, raised, sunk] = [await raisedBy(0), await raisedBy(0.02), await raisedBy(-0.02)];
  expect(differingPixels(sunk, raised)).toBeGreaterThan(800);
  expect(differingPixels(flush, raised)).toBeLessThan(25);
});

const TOON = { style: 'toon', parameters: { lineWidth: 2 } };

test('merged parts look as their union does where lines are found on the screen', async () => {
  const halves = () => ({
    A: new BoxGeometry(6, 8, 8).translate(-2, 0, 0),
    B: new BoxGeometry(6, 8, 8).translate(2, 0, 0),
  });
  const whole = await pixelsOf({ A: new BoxGeometry(10, 8, 8) }, TOON);
  expect(differingPixels(await pixelsOf(halves(), TOON), whole)).toBeGreaterThan(60);
  expect(differingPixels(await pixelsOf(halves(), { ...TOON, parts: { '*': { merge: true } } }), whole)).toBeLessThan(
    10,
  );
});

test('a line bounds a cap that is flush with a shoulder there too', async () => {
  const outline = [0, 0, 12, 0, 12, 4, 5, 4, 5, 9, 0, 9];
  const shape = new Shape(Array.from({ length: 6 }, (_, k) => new Vector2().fromArray(outline, 2 * k)));
  const settings = { ...TOON, view: 'top', parameters: { lineWidth: 2, hatchWidth: 0 } };
  const cut = await pixelsOf(
    { Block: new ExtrudeGeometry(shape, { depth: 8, bevelEnabled: false }) },
    { ...settings, section: 'y=4' },
  );
  const slab = await pixelsOf({ Block: new BoxGeometry(12, 4, 8) }, settings);
  expect(differingPixels(cut, slab)).toBeGreaterThan(60);
});
