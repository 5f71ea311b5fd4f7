/** A fault in an input or in the machine. Its message is whole: what was wrong, where, and what to do next. */
export class InkwrightError extends Error {
  override name = 'InkwrightError';
}

/** A decoder's WebAssembly is not where the bundle looks for it, which is no fault of the model. */
export const decoderMissing = (formats: string, address: string, cause: unknown): InkwrightError =>
  new InkwrightError(`The decoder for ${formats} cannot be loaded from ${address}`, { cause });
