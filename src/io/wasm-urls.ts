// The build copies each of these files into the package and points its path there, so that a user's bundler finds it.

export function occtWasmUrl(): string {
  return new URL('../../node_modules/occt-import-js/dist/occt-import-js.wasm', import.meta.url).href;
}

export function dracoWasmUrl(): string {
  return new URL('../../node_modules/draco3d/draco_decoder.wasm', import.meta.url).href;
}

export function basisUrls(): Record<string, string> {
  return {
    'basis_transcoder.js': new URL(
      '../../node_modules/three/examples/jsm/libs/basis/basis_transcoder.js',
      import.meta.url,
    ).href,
    'basis_transcoder.wasm': new URL(
      '../../node_modules/three/examples/jsm/libs/basis/basis_transcoder.wasm',
      import.meta.url,
    ).href,
  };
}
