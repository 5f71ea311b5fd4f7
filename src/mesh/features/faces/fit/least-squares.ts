/** Keeps an unknown that the equations leave free at 0, as a share of its own diagonal entry. */
const DAMPING = 1e-13;

/** Linear least squares in a few unknowns, by the normal equations. One object serves for many problems. */
export class LeastSquares {
  /** The coefficients of the next equation. */
  readonly row: Float64Array;
  readonly solution: Float64Array;
  private readonly matrix: Float64Array;
  private count = 0;

  constructor(mostUnknowns: number) {
    this.row = new Float64Array(mostUnknowns);
    this.solution = new Float64Array(mostUnknowns);
    this.matrix = new Float64Array(mostUnknowns ** 2);
  }

  start(unknowns: number): void {
    this.count = unknowns;
    this.matrix.fill(0);
    this.solution.fill(0);
  }

  /** Adds the equation `row` · x = `value`. */
  add(value: number): void {
    const { row, matrix, solution, count } = this;
    for (let i = 0; i < count; i++) {
      solution[i] += row[i] * value;
      for (let j = 0; j <= i; j++) matrix[i * count + j] += row[i] * row[j];
    }
  }

  /** By Cholesky's factorisation, in place. */
  solve(): Float64Array {
    const { matrix, solution, count } = this;
    for (let i = 0; i < count; i++) {
      const least = DAMPING * matrix[i * count + i] + 1e-300;
      for (let j = 0; j <= i; j++) {
        let sum = matrix[i * count + j];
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
}
