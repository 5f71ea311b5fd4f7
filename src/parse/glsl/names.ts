import { lineAt, ShaderFault } from './fault.js';

const words = (list: string): string[] => list.trim().split(/\s+/);

/** Free as names in ES 1.00, but keywords of ES 3.00 or of the parser's desktop GLSL. */
const KEYWORDS = words(`
  active atomic_uint buffer case centroid coherent common filter flat layout noperspective partition patch precise
  readonly resource restrict sample shared smooth subroutine uint uvec2 uvec3 uvec4 writeonly image1D image2D image3D
  imageCube imageBuffer samplerBuffer`);

/** Built into ES 3.00 alone, so that ES 1.00 shaders bring their own, or call a sampler `texture`. */
const FUNCTIONS = words(`
  acosh asinh atanh cosh determinant floatBitsToInt intBitsToFloat inverse isinf isnan modf outerProduct packHalf2x16
  packSnorm2x16 packUnorm2x16 round roundEven sinh tanh texelFetch texture textureGrad textureLod textureOffset
  textureProj textureProjGrad textureProjLod textureSize transpose trunc unpackHalf2x16 unpackSnorm2x16 unpackUnorm2x16`);

const SIGN_OF_ES_100 = /\b(attribute|varying|gl_FragColor|gl_FragData|texture2D\w*|textureCube\w*)\b/;
const OLD_LOOKUP = /^texture(?:2D|Cube)((?:Proj)?(?:Lod|Grad)?)(?:EXT)?$/;
const OUTPUTS = new Map([
  ['gl_FragColor', 'inkFragColor'],
  ['gl_FragDepthEXT', 'gl_FragDepth'],
]);

/** What a name becomes when ES 3.00 has taken it. */
export const freeName = (name: string): string => `${name}_`;

/** Swaps single words for those of ES 3.00. This comes before parsing, since the parser refuses a keyword as a name. */
export function modernNames(code: string, version: number | undefined): string {
  const isOld = version === undefined ? SIGN_OF_ES_100.test(code) : version < 130;
  const taken = new Set([...KEYWORDS, ...(isOld ? FUNCTIONS : [])]);
  const usedAsNames = code.matchAll(
    /\b(?:void|float|int|bool|struct|[ib]?vec\d|mat\d|sampler2D|samplerCube)\s+(\w+)|\b(\w+)\s*[=;.]/g,
  );
  const clashing = new Set(Array.from(usedAsNames, (match) => match[1] ?? match[2]).filter((name) => taken.has(name)));

  return code
    .replace(/\bgl_FragData\b(\s*\[\s*0\s*\])?/g, (_, first: string | undefined, offset: number) => {
      if (!first) throw new ShaderFault('a pass has one output, gl_FragData[0]', lineAt(code, offset));
      return `gl_FragColor${first.replace(/.+/g, '')}`;
    })
    .replace(/\b[a-z]\w*/g, (word) =>
      clashing.has(word) ? freeName(word) : (OUTPUTS.get(word) ?? word.replace(OLD_LOOKUP, 'texture$1')),
    );
}
