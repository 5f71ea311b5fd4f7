export type Vec3 = readonly [number, number, number];

/** sRGB with straight alpha, each from 0 to 1. */
export type Rgba = readonly [number, number, number, number];

/** Live values that a parameter can follow. Positions and directions are in world space. */
export const BINDINGS = ['camera.position', 'camera.direction', 'camera.up', 'time', 'resolution'] as const;

export interface Binding {
  bind: (typeof BINDINGS)[number];
}

/** An image by its path. It is swapped for a three.js Texture before the renderer sees it. */
export interface TextureReference {
  texture: string;
}

/** A three.js Texture or Color, described by shape so that this folder needs no import. */
type ThreeValue = { readonly isTexture: true } | { readonly isColor: true };

/** A string is a CSS colour or a width on the page such as `0.5mm`. A parsed scene holds every colour as Rgba. */
export type ParameterValue = number | boolean | string | readonly number[] | Binding | TextureReference | ThreeValue;

export type Parameters = Record<string, ParameterValue>;

export const PARAMETER_TYPES = ['number', 'integer', 'boolean', 'width', 'color', 'vector', 'texture'] as const;

/** Validation, the uniform, the studio's control, help text and the reference page all derive from this. */
export interface ParameterDeclaration {
  type: (typeof PARAMETER_TYPES)[number];
  /** Without one the parameter is unset, and the description says what happens then. */
  default?: ParameterValue;
  description?: string;
  min?: number;
  max?: number;
  /** Rarely needed: the studio folds it away. */
  advanced?: boolean;
}

export type ParameterDeclarations = Record<string, ParameterDeclaration>;

export function defaultsOf(declarations: ParameterDeclarations): Parameters {
  const defaults: Parameters = {};
  for (const [name, declaration] of Object.entries(declarations)) {
    if (declaration.default !== undefined) defaults[name] = declaration.default;
  }
  return defaults;
}

/** Merges levels of parameters given from the outermost, which wins, to the innermost. */
export function byPrecedence(...levels: (Parameters | undefined)[]): Parameters {
  const merged: Parameters = {};
  for (const level of levels) {
    for (const [name, value] of Object.entries(level ?? {})) {
      if (value !== undefined && !Object.hasOwn(merged, name)) merged[name] = value;
    }
  }
  return merged;
}
