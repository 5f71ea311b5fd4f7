import { expect, test } from 'vitest';
import { Excerpt } from '../../src/cad/part21/excerpt.js';
import { StepFile } from '../../src/cad/part21/file.js';
import { seededRandom } from '../io/support.js';

const framed = (data: string) => `ISO-10303-21;HEADER;FILE_NAME('a;#1=B(');ENDSEC;DATA;${data}ENDSEC;END-ISO-10303-21;`;
const fileOf = (data: string) => new StepFile(new TextEncoder().encode(framed(data)));

function excerptOf(data: string, id: number) {
  const file = fileOf(data);
  const excerpt = new Excerpt(file, 1, { points: 8, others: 10 });
  excerpt.refer(file.entity(id));
  excerpt.writeEntities();
  return new TextDecoder().decode(excerpt.bytes);
}

test.each([
  ["it''s", "it's"],
  ["Bob's; #2=X(/* part", "Bob's; #2=X(/* part"],
  ['Long na\r\nme', 'Long name'],
  ['a\\\\b', 'a\\b'],
  ['\\X\\E9t\\S\\i', 'été'],
  ['\\PE\\\\S\\P', 'а'],
  ["\\S\\'", '§'],
  ['\\X2\\5E95\n677F\\X0\\ \\X4\\0001F529\\X0\\ \\X2\\D83DDD29\\X0\\', '底板 🔩 🔩'],
])('the string %j is %j', (written, text) => {
  const entity = fileOf(`#1=A('${written}',2.);`).entity(1);
  expect([entity.text(0), entity.number(1)]).toEqual([text, 2]);
});

test('a character whose second byte is a backslash is no escape', () => {
  const [before, after] = framed("#1=A('|X2');").split('|');
  const bytes = Uint8Array.from([...Buffer.from(before), 0x95, 0x5c, 0x95, 0x5c, ...Buffer.from(after)]);
  expect(new StepFile(bytes, (own) => new TextDecoder('shift_jis').decode(own)).entity(1).text(0)).toBe('表表X2');
});

test('parameters of every kind, among comments and line breaks', () => {
  const file = fileOf(`#1 = thi\nng(/* ';) */ (1,-2.5E\n+1,(.T.,$,*)), LENGTH_MEASURE(.5), #90000\n00000000, ());
    #9000000000000=(A(1) B() C('x',#1));`);
  const entity = file.entity(1);
  expect([entity.type, entity.list(0), entity.number(1), entity.list(3)]).toEqual([
    'THING',
    [1, -25, ['T', undefined, undefined]],
    0.5,
    [],
  ]);
  const complex = entity.entity(2);
  expect([complex.is('B'), complex.is('D'), complex.as('C', 'A').number(2)]).toEqual([true, false, 1]);
  expect(file.all('C', 'THING').map(({ id }) => id)).toEqual([1, 9e12]);
  expect([file.entity(7).values, [...file.missing]]).toEqual([[], [7]]);
});

test.each([
  ['"0"', []],
  ['"092\nA"', []],
  ['"0F', [1]],
  ['"0G"', [1]],
])('with the binary value %j, the damaged entities are %j', (binary, damaged) => {
  const file = fileOf(`#1=A((${binary},"31"),2.);`);
  expect([file.entity(1).number(1), [...file.damaged]]).toEqual([2, damaged]);
});

test('numbers are the doubles nearest to what is written, and an excerpt keeps ten decimals of them', () => {
  const random = seededRandom(1);
  const digits = (most: number) => Array.from({ length: random(most) }, () => random(10)).join('');
  const written = Array.from(
    { length: 2000 },
    () => `${['', '-', '+'][random(3)]}${random(10)}${digits(3)}.${digits(22)}${['', '', 'E-3', 'E+001'][random(4)]}`,
  );
  const data = `#1=A((${written}));`;
  expect(fileOf(data).entity(1).numbers(0)).toEqual(written.map(Number));
  const rounded = fileOf(excerptOf(data, 1)).entity(1).numbers(0);
  expect(Math.max(...rounded.map((value, at) => Math.abs(value - Number(written[at]))))).toBeLessThan(0.6e-10);
});

test('an excerpt goes by shape alone', () => {
  const one = "#5=A('x',#9,#7,#8);#7=B(1.,2);#9=B_SPLINE_SURFACE_WITH_KNOTS(0.,.UNSPECIFIED.,.T.,.T.,.T.,#7);#3=C(#5);";
  const other =
    "#2=B(0.99999999999999,2);#1=B_SPLINE_SURFACE_WITH_KNOTS(-1.E-17,.UNSPECIFIED.,.T.,.T.,.F.,#2);#4=A('',#1,#2,$);";
  expect(excerptOf(one, 5)).toBe(
    "#1=A('',#2,#3,$);\n#2=B_SPLINE_SURFACE_WITH_KNOTS(0.,.UNSPECIFIED.,.T.,.T.,.F.,#3);\n#3=B(1.,2);\n",
  );
  expect(excerptOf(other, 4)).toBe(excerptOf(one, 5));
});
