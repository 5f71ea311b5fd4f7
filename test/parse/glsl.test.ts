import { expect, test } from 'vitest';
import { liftShader } from '../../src/parse/glsl/lift.js';

function lift(text: string, stage: 'vertex' | 'fragment' = 'fragment') {
  const problems = [];
  const shader = liftShader(text, { file: 'a.glsl', stage, problems });
  const lines = shader?.code.split('\n').map((line) =>
    line
      .trim()
      .replace(/\s+/g, ' ')
      .replace(/ ([;,])/g, '$1'),
  );
  return { ...shader, lines, problems: problems.map(({ line, message }) => `${line}: ${message}`) };
}

test('an ES 1.00 vertex shader keeps its lines, and its attributes become globals', () => {
  const { lines, declared } = lift(
    `#version 100
/* attribute vec3 old;
   varying */ attribute highp vec3 vertexPosition;
uniform mat4 mvp; // varying
varying vec3 v;
void main() { gl_Position = mvp * vec4(vertexPosition, 1.0); }`,
    'vertex',
  );
  expect(lines).toEqual([
    '',
    '',
    'highp vec3 vertexPosition;',
    'uniform mat4 mvp;',
    'out vec3 v;',
    'void main() { gl_Position = mvp * vec4(vertexPosition, 1.0); }',
  ]);
  expect(declared).toEqual({ vertexPosition: 'vec3', mvp: 'mat4' });
});

test('directives are carried out, and includes pass through', () => {
  const { lines } = lift(`#extension GL_OES_standard_derivatives : enable
#ifdef GL_ES
precision mediump float;
#endif
#include <noise>
#if __VERSION__ >= 300
#define IN in
#else
  #  define IN varying
#endif
#define TWICE(x) \\
  ((x) + (x))
IN vec2 uv;
void main() {
  gl_FragData[0] = TWICE(
    texture2D(map, uv));
  discard;
}`);
  expect(lines.slice(0, 12).filter(Boolean)).toEqual(['#include <noise>']);
  expect(lines[4]).toBe('#include <noise>');
  expect(lines[12]).toBe('in vec2 uv;');
  expect(lines.slice(14, 16).join('').replaceAll(' ', '')).toBe('inkFragColor=((texture(map,uv))+(texture(map,uv)));');
  expect(lines[16]).toBe('discard;');
});

test('names that ES 3.00 took are renamed', () => {
  const { lines } = lift(`uniform sampler2D texture;
float round(float sample) { float flat = sample; return flat; }
void main() { gl_FragColor = texture2D(texture, vec2(round(1.0))) * inverse(mat4(1.0)); }`);
  expect(lines).toEqual([
    'uniform sampler2D texture_;',
    'float round_(float sample_) { float flat_ = sample_; return flat_; }',
    'void main() { inkFragColor = texture(texture_, vec2(round_(1.0))) * inverse(mat4(1.0)); }',
  ]);
});

test("an ES 3.00 shader's own output is renamed, but not a swizzle or field of that name", () => {
  const { lines } = lift(`#version 300 es
flat in vec4 v;
layout(location = 0) out vec4 rgba;
void main() { rgba = v.rgba; rgba.a = 1.0; }`);
  expect(lines).toEqual(['', 'flat in vec4 v;', '', 'void main() { inkFragColor = v.rgba; inkFragColor.a = 1.0; }']);
});

test('initialisers of uniforms become defaults', () => {
  const { lines, defaults, declared } = lift(`#define HALF 0.5
const float K = 4.0;
uniform vec3 a = vec3(1, HALF,
  -.25), b, c = vec3(2.0) / K;
uniform bool on = true; uniform int n = 0x10; uniform mat2 m = mat2(3.0);
uniform float w[2] = float[2](1.0, 2e1); uniform vec4 d = vec4(normalize(vec2(3, 4)), 0, 1);
void main() {}`);
  expect(defaults).toEqual({
    a: [1, 0.5, -0.25],
    c: [0.5, 0.5, 0.5],
    on: true,
    n: 16,
    m: [3, 0, 0, 3],
    w: [1, 20],
    d: [0.6, 0.8, 0, 1],
  });
  expect(declared).toMatchObject({ b: 'vec3', w: 'float[2]' });
  expect(lines.slice(2, 4)).toEqual(['uniform vec3 a', ', b, c;']);
});

test('a global that starts from a uniform is set when main starts', () => {
  const { lines } = lift(
    'uniform vec3 u;\nvec3 l = normalize(u), k = vec3(1.0);\nvoid main() { gl_FragColor.rgb = l; }',
  );
  expect(lines.slice(1)).toEqual(['vec3 l, k = vec3(1.0);', 'void main() { l = normalize(u); inkFragColor.rgb = l; }']);
});

const BOMB = Array.from({ length: 40 }, (_, at) => `#define M${at + 1} M${at} M${at}`).join('\n');

test.each([
  ['\nattribute vec3 vertexNormals;\nvoid main() {}', /^2: .*did you mean "vertexNormal"/, 'vertex'],
  ['void main() {\n  float a = 1.0\n  float b;\n}', /^2: .*";" is missing/],
  ['#define A 1\n\nvoid main() {\n  float a = * 2;\n}', /^4: syntax error at "\*"/],
  ['void main() {\n  discard;\n', /^2: .*ends too soon/],
  ['\n#ifdef A\nvoid main() {}', /^2: this #if has no #endif/],
  ['void main() {\ngl_FragData[1] = vec4(0); }', /^2: a pass has one output/],
  ['#version 300 es\nout vec4 a;\nout vec4 b;\nvoid main() {}', /^3: a pass has one output/],
  ['uniform float a;\nuniform float b = a;\nvoid main() {}', /^2: the default of b/],
  ['#include "other.glsl"\nvoid main() {}', /^1: only Inkwright's/],
  ['// nothing', /no function main/],
  [`${BOMB}\nvoid main() { M40; }`, /too much text/],
])('mistake %#', (text, expected, stage = 'fragment') => {
  expect(lift(text, stage).problems).toEqual([expect.stringMatching(expected)]);
});
