import { stemOf } from '../files.js';
import type { Project } from '../project.js';

export interface Example {
  title: string;
  about: string;
  /** A scene file or a model, under examples/. */
  path: string;
  plays?: boolean;
}

const URLS = import.meta.glob<string>(
  '../../../../examples/**/*.{yaml,step,glb,obj,stl,ply,vert,frag,glsl,png,tga,bmp}',
  {
    eager: true,
    query: '?url',
    import: 'default',
  },
);

export const EXAMPLE_FILES: Project['files'] = Object.fromEntries(
  Object.entries(URLS).map(([path, url]) => [path.replace('../../../../examples/', ''), url]),
);

export const EXAMPLES: Example[] = [
  { title: 'Gearbox', about: 'A STEP assembly, as it comes', path: 'models/gearbox.step' },
  { title: 'Assembly guide', about: 'A section, balloons and item numbers', path: 'assembly-guide/guide.yaml' },
  { title: 'Gooch aeroplane', about: 'Shaders that you can edit', path: 'gooch/shaders.yaml' },
  { title: 'Crayon walk', about: 'A character drawn in wax', path: 'crayon-walk/scene.yaml', plays: true },
  { title: 'Lit torus knot', about: 'Eight moving lights', path: 'lights/knot-8.yaml', plays: true },
].filter(({ path }) => path in EXAMPLE_FILES);

export function titleOf({ origin, scenePath }: Pick<Project, 'origin' | 'scenePath'>): string {
  const example = origin === 'example' && EXAMPLES.find(({ path }) => stemOf(path) === stemOf(scenePath));
  return example ? example.title : stemOf(scenePath);
}
