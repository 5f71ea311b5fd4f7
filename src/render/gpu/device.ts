import type { WebGLRenderer } from 'three';

/** Extensions without which nothing can be drawn. */
const REQUIRED_EXTENSIONS = ['EXT_color_buffer_float'];
const SOFTWARE_DRIVERS = /swiftshader|llvmpipe|softpipe|software|basic render/i;

export interface DeviceDescription {
  driver: string;
  isGpu: boolean;
  maxTextureSize: number;
  maxDrawBuffers: number;
  extensions: string[];
  /** Extensions that Inkwright needs and the device lacks. */
  missing: string[];
}

export function describeDevice(renderer: WebGLRenderer): DeviceDescription {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  const driver: string = gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return {
    driver,
    isGpu: !SOFTWARE_DRIVERS.test(driver),
    maxTextureSize: renderer.capabilities.maxTextureSize,
    maxDrawBuffers: gl.getParameter(gl.MAX_DRAW_BUFFERS),
    extensions: gl.getSupportedExtensions() ?? [],
    missing: missingExtensions(renderer),
  };
}

/** Turns on those of the extensions that the device has, and gives the rest. */
export function missingExtensions(renderer: WebGLRenderer, names: readonly string[] = REQUIRED_EXTENSIONS): string[] {
  return names.filter((name) => !renderer.extensions.has(name));
}
