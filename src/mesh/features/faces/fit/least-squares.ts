/** Keeps an unknown that the equations leave free at 0, as a share of its own diagonal entry. */
const DAMPING = 1e-13;

/** Linear least squares in a few unknowns, by the normal equations. One object serves for many problems. */
export class LeastSquares {
  /** The coefficients of the next equation. */
  readonly row: Float64Array;
  private readonly solution: Float64Array;
  private readonly matrix: Float64Array;
  /** The equations so far, each as its coefficients and then its value. */
  private readonly equations: Float64Array;
  private count = 0;
  private end = 0;

  constructor(mostUnknowns: number, mostEquations: number) {
    this.row = new Float64Array(mostUnknowns);
    this.solution = new Float64Array(mostUnknowns);
    this.matrix = new Float64Array(mostUnknowns ** 2);
    this.equations = new Float64Array((mostUnknowns + 1) * mostEquations);
  }

  start(unknowns: number): void {
    this.count = unknowns;
    this.end = 0;
  }

  /** Adds the equation `row` · x = `value`. It costs little until they are solved. */
  add(value: number): void {
    const { row, equations, count, end } = this;
    for (let i = 0; i < count; i++) equations[end + i] = row[i];
    equations[end + count] = value;
    this.end = end + count + 1;
  }

  /** By Cholesky's factorisation. The next call overwrites the result. */
  solve(): Float64Array {
    const { matrix, solution, count } = this;
    for (let i = 0; i < count; i++) {
      solution[i] = this.product(i, count);
      for (let j = 0; j <= i; j++) {
        let sum = this.product(i, j);
        const least = DAMPING * sum + 1e-300;
        for (let k = 0; k < j; k++) sum -= matrix[i * count + k] * matrix[j * count + k];
        matrix[i * count + j] = j < i ? sum / matrix[j * count + j] : Math.sqrt(Math.max(sum, 0) + least);
      }
      for (let k = 0; k < i; k++) solution[i] -= matrix[i * count + k] * solution[k];
      solution[i] /= matrix[i * count + i];
    }
    for (let i = count - 1; i >= 0; i--) {
      for (let k = i + 1; k < count; k++) solution[i] -= matrix[k * count + i] * solution[k];
      solution[i] /= matrix[i * count + i];
    }
    return solution;
  }

  /** Of two columns of the equations. */
  private product(i: number, j: number): number {
    const { equations, count, end } = this;
    let sum = 0;
    for (let at = 0; at < end; at += count + 1) sum += equations[at + i] * equations[at + j];
    return sum;
  }
}
