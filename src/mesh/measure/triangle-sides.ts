/** The two sides from a triangle's first corner, and their cross product. One object serves for many triangles. */
export class TriangleSides {
  /** The first corner. */
  x = 0;
  y = 0;
  z = 0;
  /** To the second corner, and to the third. */
  ux = 0;
  uy = 0;
  uz = 0;
  vx = 0;
  vy = 0;
  vz = 0;
  /** Along the normal, and twice as long as the area. */
  nx = 0;
  ny = 0;
  nz = 0;

  read(positions: Float32Array | Float64Array, corners: ArrayLike<number>, triangle: number): this {
    const a = 3 * corners[3 * triangle];
    const b = 3 * corners[3 * triangle + 1];
    const c = 3 * corners[3 * triangle + 2];
    this.x = positions[a];
    this.y = positions[a + 1];
    this.z = positions[a + 2];
    this.ux = positions[b] - this.x;
    this.uy = positions[b + 1] - this.y;
    this.uz = positions[b + 2] - this.z;
    this.vx = positions[c] - this.x;
    this.vy = positions[c + 1] - this.y;
    this.vz = positions[c + 2] - this.z;
    this.nx = this.uy * this.vz - this.uz * this.vy;
    this.ny = this.uz * this.vx - this.ux * this.vz;
    this.nz = this.ux * this.vy - this.uy * this.vx;
    return this;
  }

  get twiceArea(): number {
    return Math.sqrt(this.nx * this.nx + this.ny * this.ny + this.nz * this.nz);
  }

  /** The square of the longer of the two sides. */
  get longerSquared(): number {
    const { ux, uy, uz, vx, vy, vz } = this;
    return Math.max(ux * ux + uy * uy + uz * uz, vx * vx + vy * vy + vz * vz);
  }
}
