/** Time for the browser to take the bytes. */
const DOWNLOAD_MS = 60_000;

export function download(name: string, content: Uint8Array | Blob, type = 'application/octet-stream'): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
