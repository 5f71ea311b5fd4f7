import { MeshBasicMaterial, OrthographicCamera, PlaneGeometry, SphereGeometry } from 'three';
import { expect, test } from 'vitest';
import { cameraFrom, draw, meshOf, Picture, readPicture, sceneOf, sharedInk } from '../support/pixels.js';

test('a surface of one sample is shaded wherever it lies among the blocks', () => {
  const [width, height] = [101, 67];
  const places = [0, 3, 4, 31, 32, 63, 66].flatMap((y) => [0, 2, 31, 32, 69, 100].map((x) => [x, y]));
  const specks = places.map(([x, y]) => meshOf(new PlaneGeometry(1, 1), {}, [x + 0.5, height - y - 0.5, -1]));
  const camera = new OrthographicCamera(0, width, height, 0, 0.1, 10);
  const picture = draw(sceneOf(...specks), camera, { style: 'lit', background: 'transparent', size: [width, height] });
  expect(places.filter(([x, y]) => picture.at(x, y)[3] !== 255)).toEqual([]);
  expect(picture.data.filter((alpha, at) => at % 4 === 3 && alpha > 0)).toHaveLength(places.length);
});

test('a style that draws straight to the canvas leaves the colour and depth that the output pass does', () => {
  const behind = meshOf(new PlaneGeometry(3, 1));
  behind.material = new MeshBasicMaterial({ color: 'red' });
  behind.userData.ink = false;
  const scene = sceneOf(meshOf(new SphereGeometry(1), { color: '#48c' }), behind);
  const camera = cameraFrom([0, 0, 1]);
  const direct = draw(scene, camera, { style: 'lit', background: [0.2, 0.8, 0.4, 0.5] });
  const ink = sharedInk();
  expect(ink.stats.passes).not.toContain('output');
  expect([direct.at(35, 100), direct.at(100, 100)[2] > 100]).toEqual([[255, 0, 0, 255], true]);

  ink.renderer.setSize(200, 210, false);
  ink.renderer.setViewport(0, 10, 200, 200);
  ink.render(scene, camera);
  expect(ink.stats.passes).toContain('output');
  expect(direct.shareDiffering(new Picture(200, 200, readPicture(ink.renderer).data), 1)).toBe(0);
});
