import { DataTexture, FloatType, RGBAFormat } from 'three';

/** Matches `inkTableTexel` in table.glsl. */
const ROW_TEXELS = 1024;

/** A list of vec4 for shaders, of any length. */
export class DataTable {
  #texture: DataTexture | undefined;

  /** Uploads only when the values have changed. */
  fill(values: ArrayLike<number>): DataTexture {
    const rows = Math.max(1, Math.ceil(values.length / (4 * ROW_TEXELS)));
    if (!this.#texture || this.#texture.image.height < rows) {
      this.dispose();
      this.#texture = new DataTexture(new Float32Array(4 * ROW_TEXELS * rows), ROW_TEXELS, rows, RGBAFormat, FloatType);
      this.#texture.needsUpdate = true;
    }
    const data = this.#texture.image.data as Float32Array;
    let firstChange = 0;
    while (firstChange < values.length && data[firstChange] === Math.fround(values[firstChange])) firstChange++;
    if (firstChange < values.length) {
      data.set(values);
      this.#texture.needsUpdate = true;
    }
    return this.#texture;
  }

  dispose(): void {
    this.#texture?.dispose();
    this.#texture = undefined;
  }
}
