/** A fault in an input or in the machine. Its message is whole: what was wrong, where, and what to do next. */
export class InkwrightError extends Error {
  override name = 'InkwrightError';
}
