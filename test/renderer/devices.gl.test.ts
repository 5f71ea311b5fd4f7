import { BoxGeometry, Mesh, ShaderMaterial, TorusKnotGeometry, WebGLRenderer } from 'three';
import { expect, onTestFinished, test, vi } from 'vitest';
import { drawFigure } from '../../src/figure.js';
import { InkRenderer } from '../../src/index.js';
import { cameraFrom, meshOf, readPicture, sceneOf } from '../support/pixels.js';

// Stand-ins for devices that are not at hand, made by wrapping the calls in which they differ.
const GL = WebGL2RenderingContext;
const BYTES = { [GL.R8]: 1, [GL.RG32F]: 8, [GL.RGBA16F]: 8, [GL.RGBA32F]: 16, [GL.RGBA32UI]: 16 };
const camera = cameraFrom([1, 0.7, 1.3]);
const knotAndGlass = () =>
  sceneOf(
    meshOf(new TorusKnotGeometry(1, 0.3, 64, 12), { color: '#c84' }),
    meshOf(new BoxGeometry(1.5, 1.5, 1.5), { transparent: true, opacity: 0.4 }, [0.8, 0, 0.8]),
  );

function device(options = {}, { width = 200, height = 200, ...parameters } = {}) {
  const renderer = new WebGLRenderer({ alpha: true, ...parameters });
  renderer.setSize(width, height, false);
  onTestFinished(() => renderer.forceContextLoss());
  const ink = new InkRenderer(renderer, options);
  const draw = (scene = knotAndGlass()) => {
    ink.render(scene, camera);
    return readPicture(renderer).data;
  };
  return { gl: renderer.getContext(), ink, draw };
}

function wrap(object, name, wrapper) {
  const own = object[name];
  const spy = vi.spyOn(object, name).mockImplementation(function (...given) {
    return wrapper.call(this, () => own.apply(this, given), ...given);
  });
  onTestFinished(() => spy.mockRestore());
}

const shareApart = (a, b) => a.filter((value, at) => Math.abs(value - b[at]) > 8).length / a.length;

function poseAsGpu() {
  const UNMASKED_RENDERER = 0x9246;
  wrap(GL.prototype, 'getParameter', (own, name) => (name === UNMASKED_RENDERER ? 'Apple GPU' : own()));
}

/** As ANGLE on Metal: a framebuffer with more colour bits is unsupported, and draws to it do nothing. */
function limitColorBits(gl, mostBits) {
  const isTooWide = () => {
    if (!gl.getParameter(gl.FRAMEBUFFER_BINDING)) return false;
    let bits = 0;
    for (let slot = gl.COLOR_ATTACHMENT0; slot <= gl.COLOR_ATTACHMENT3; slot++) {
      const ask = (name) =>
        gl.getFramebufferAttachmentParameter(gl.FRAMEBUFFER, slot, gl[`FRAMEBUFFER_ATTACHMENT_${name}`]);
      if (ask('OBJECT_TYPE')) for (const channel of ['RED', 'GREEN', 'BLUE', 'ALPHA']) bits += ask(`${channel}_SIZE`);
    }
    return bits > mostBits;
  };
  wrap(gl, 'checkFramebufferStatus', (own) => (isTooWide() ? gl.FRAMEBUFFER_UNSUPPORTED : own()));
  for (const name of ['drawArrays', 'drawElements']) wrap(gl, name, (own) => isTooWide() || own());
}

/** The most bytes that the textures of all contexts held at once. */
function watchMemory() {
  const sizes = new Map();
  const watch = { peak: 0, bytes: 0, onGrowth: (_gl) => {} };
  wrap(GL.prototype, 'texStorage2D', function (own, _target, _levels, format, width, height) {
    note(this, format, width, height);
    own();
  });
  wrap(GL.prototype, 'texImage2D', function (own, target, _level, format, width, height, _border, _layout, type) {
    if (target === GL.TEXTURE_2D && type !== undefined) note(this, format, width, height);
    own();
  });
  wrap(GL.prototype, 'deleteTexture', (own, texture) => {
    sizes.delete(texture);
    own();
  });
  function note(gl, format, width, height) {
    sizes.set(gl.getParameter(gl.TEXTURE_BINDING_2D), { gl, bytes: (BYTES[format] ?? 4) * width * height });
    watch.bytes = [...sizes.values()].reduce((sum, own) => sum + (own.gl.isContextLost() ? 0 : own.bytes), 0);
    watch.peak = Math.max(watch.peak, watch.bytes);
    watch.onGrowth(gl);
  }
  return watch;
}

test("flat varyings come from the first vertex in our draws, and as the host had it in the host's", () => {
  const [FIRST, LAST, QUERY] = [0x8e4d, 0x8e4e, 0x8e4f];
  let convention = LAST;
  const extension = {
    FIRST_VERTEX_CONVENTION_WEBGL: FIRST,
    LAST_VERTEX_CONVENTION_WEBGL: LAST,
    PROVOKING_VERTEX_WEBGL: QUERY,
    provokingVertexWEBGL: (given) => {
      convention = given;
    },
  };
  const { gl, draw } = device();
  wrap(gl, 'getExtension', (own, name) => (name === 'WEBGL_provoking_vertex' ? extension : own()));
  wrap(gl, 'getParameter', (own, name) => (name === QUERY ? convention : own()));
  const seen = [];
  for (const name of ['drawArrays', 'drawElements']) wrap(gl, name, (own) => seen.push(convention) && own());
  let hostsDraw = -1;
  const hosts = Object.assign(new Mesh(new BoxGeometry(), new ShaderMaterial()), {
    onBeforeRender() {
      hostsDraw = seen.length;
    },
  });
  const scene = knotAndGlass().add(hosts);
  for (const found of [LAST, FIRST]) {
    convention = found;
    seen.length = 0;
    draw(scene);
    expect([...seen.splice(hostsDraw, 1), convention]).toEqual([found, found]);
    expect(new Set(seen)).toEqual(new Set([FIRST]));
  }
});

test('a device of 256 bits a pixel draws the same strokes, and one of fewer says what it lacks', () => {
  const [usual, old, older] = [0, 1, 2].map(() => device({ style: 'hatch' }));
  limitColorBits(old.gl, 256);
  limitColorBits(older.gl, 128);
  expect(shareApart(old.draw(), usual.draw())).toBe(0);
  expect([usual, old].map(({ ink }) => ink.stats.passes.includes('patches'))).toEqual([false, true]);
  expect(() => older.draw()).toThrow(/cannot draw to a 200 × 200 target of rgba8 \+ rgba32f/);
});

test("no shader takes a host's mediump", () => {
  const { gl, draw } = device({}, { precision: 'mediump' });
  const sources = [];
  wrap(gl, 'shaderSource', (own, _shader, source) => sources.push(source) && own());
  draw();
  expect(sources.some((source) => source.includes('inkOutSurface'))).toBe(true);
  expect(sources.filter((source) => /precision (mediump|lowp)/.test(source))).toEqual([]);
});

test('targets stay within their bytes, are allocated once, and the tiles join', () => {
  poseAsGpu();
  const { gl, ink, draw } = device({ style: 'watercolor', quality: 'final' }, { width: 333, height: 250 });
  const memory = watchMemory();
  const scene = knotAndGlass();
  const whole = draw(scene);
  expect([ink.stats.tiles, ink.tileBytes]).toEqual([1, 256e6]);
  ink.tileBytes = memory.peak / 2;
  memory.peak = 0;
  expect(shareApart(draw(scene), whole)).toBeLessThan(0.001);
  expect(ink.stats.tiles).toBeGreaterThan(2);
  // The scribbles' image is no target.
  expect(memory.bytes).toBeLessThan(ink.tileBytes + 4.3e6);
  const created = vi.spyOn(gl, 'createFramebuffer');
  draw(scene);
  expect(created).not.toHaveBeenCalled();
});

test('software GL takes more memory, and fewer tiles, where their overlaps would cost it dear', () => {
  const { ink, draw } = device({ tileBytes: 0.55e6 });
  draw();
  expect(ink.stats.tiles).toBe(1);
  poseAsGpu();
  const gpu = device({ tileBytes: 0.55e6 });
  gpu.draw();
  expect(gpu.ink.stats.tiles).toBeGreaterThan(2);
});

test('a file is finished in half the memory when the driver gives up', async () => {
  poseAsGpu();
  const wedge = 'v 0 0 0\nv 4 0 0\nv 0 4 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4';
  const resolver = { read: async () => new TextEncoder().encode(wedge) };
  const scene = { version: 1, models: [{ source: 'wedge.obj' }], style: 'toon' };
  const memory = watchMemory();
  let losses = 0;
  memory.onGrowth = (gl) => {
    if (memory.bytes < 130e6 || gl.isContextLost()) return;
    losses++;
    gl.getExtension('WEBGL_lose_context').loseContext();
  };
  const image = await createImageBitmap(new Blob([await drawFigure(scene, { format: 'png', resolver })]));
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const redAt = (x, y) => context.getImageData(x, y, 1, 1).data[0];
  expect([losses, redAt(5, 5), redAt(800, 700) < 250, redAt(1595, 1195)]).toEqual([1, 255, true, 255]);
});
