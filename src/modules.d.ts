declare module 'pdfkit/output' {
  export function toBytes(document: PDFKit.PDFDocument): Promise<Uint8Array>;
}

/** The file as a data URI. */
declare module '*.ttf?inline' {
  const uri: string;
  export default uri;
}

/** The file as a data URI. */
declare module '*.wasm?url&inline' {
  const uri: string;
  export default uri;
}

/** The scripts of a manual's web page, which the build makes from src/viewer/manual. */
declare module '#manual-player' {
  export const script: string;
  /** Its worker, in gzip and base64. */
  export const engine: string;
}
