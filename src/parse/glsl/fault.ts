/** A mistake that stops the reading of a shader. */
export class ShaderFault extends Error {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

export const lineAt = (code: string, offset: number): number => code.slice(0, offset).split('\n').length;
