// A user's program: it draws a red cube in several styles, and reports what a few pixels hold.
import { InkRenderer, STYLES } from 'inkwright';
import { BoxGeometry, Mesh, MeshStandardMaterial, OrthographicCamera, REVISION, Scene, WebGLRenderer } from 'three';

const SIDE = 96;

const renderer = new WebGLRenderer();
renderer.setSize(SIDE, SIDE);
const scene = new Scene().add(new Mesh(new BoxGeometry(), new MeshStandardMaterial({ color: 'red' })));
const camera = new OrthographicCamera(-1, 1, 1, -1, 0.1, 10);
camera.position.set(2, 2, 2);
camera.lookAt(0, 0, 0);

const ink = new InkRenderer(renderer, { parameters: { lineWidth: 3, lineColor: 'blue' } });
const gl = renderer.getContext();
const fragment = 'void main() { gl_FragColor = inkPicture().bgra; }';
const swapped = { extends: 'technical', passes: [{ fragment, reads: ['picture'], last: true }] };
const pictures = Object.entries({ ...STYLES, swapped }).map(([name, style]) => {
  ink.style = name in STYLES ? name : style;
  ink.render(scene, camera);
  const pixels = new Uint8Array(SIDE * SIDE * 4);
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [name, [...pixels]];
});
ink.dispose();
document.body.dataset.result = JSON.stringify({ revision: REVISION, pictures: Object.fromEntries(pictures) });
