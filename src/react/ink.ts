import { useFrame, useThree } from '@react-three/fiber';
import { type Ref, useImperativeHandle, useLayoutEffect, useMemo } from 'react';
import type { Camera, Object3D, Scene, WebGLRenderer } from 'three';
import { InkRenderer, type InkRendererOptions } from '../render/ink-renderer.js';
import { OPTION_NAMES, type StyleChoice, type StyleName } from '../render/settings.js';

export type InkProps<S extends StyleChoice = StyleName> = InkRendererOptions<S> & { ref?: Ref<InkRenderer<S>> };

/** Draws the scene of the `<Canvas>` that holds it as an illustration. Its props are the options of `InkRenderer`. */
export function Ink<S extends StyleChoice = StyleName>({ ref, ...options }: InkProps<S>): null {
  const gl = useThree((state) => state.gl);
  const getState = useThree((state) => state.get);
  const ink = useMemo(() => new InkRenderer<S>(gl), [gl]);
  useImperativeHandle(ref, () => ink, [ink]);

  useLayoutEffect(() => {
    const isMainView = (scene: Object3D, camera: Camera): boolean =>
      scene === getState().scene && camera === getState().camera;
    const giveBack = takeOverRender(gl, ink, isMainView);
    return () => {
      giveBack();
      ink.dispose();
      getState().invalidate();
    };
  }, [gl, ink, getState]);

  useLayoutEffect(() => {
    // A new renderer checks the props, and has the defaults for those that are left out.
    const { time = ink.time, tileBytes = ink.tileBytes } = options;
    const wanted = new InkRenderer<S>(gl, { ...options, time, tileBytes });
    Object.assign(ink, Object.fromEntries(OPTION_NAMES.map((name) => [name, wanted[name]])));
    wanted.dispose();
    getState().invalidate();
  });

  useFrame((_, seconds) => {
    if (options.time === undefined) ink.time += seconds;
  });
  return null;
}

/**
 * Whoever has the frame loop draws the main view with `gl.render`: the canvas itself, drei's `Hud` and `GizmoHelper`, or
 * an effect composer. A loop of our own would draw over theirs, or they over ours, so we answer that call instead.
 */
function takeOverRender(
  gl: WebGLRenderer,
  ink: Pick<InkRenderer, 'render' | 'isDrawing'>,
  isMainView: (scene: Object3D, camera: Camera) => boolean,
): () => void {
  const plain = gl.render;
  gl.render = (scene, camera) => {
    // A depth or normal pass overrides the material, and wants three's answer.
    if (ink.isDrawing || !isMainView(scene, camera) || (scene as Scene).overrideMaterial) {
      plain.call(gl, scene, camera);
      return;
    }
    const { autoClear, domElement } = gl;
    const target = gl.getRenderTarget();
    // A composer clears its buffer by hand, and the paper must still be drawn.
    gl.autoClear ||= target !== null;
    try {
      ink.render(scene as Scene, camera, {
        pixelRatio: (gl.getPixelRatio() * (target ?? domElement).width) / domElement.width,
      });
    } finally {
      gl.autoClear = autoClear;
    }
  };
  return () => {
    gl.render = plain;
  };
}
