const HEAD_BYTES = 2048;

const WEB_PAGE = /^\s*(<\?xml[^>]*>\s*)?(<!--[\s\S]*?-->\s*)?<(!doctype html|html|head|body)\b/i;

/** The first bytes of a file, one character each. */
export function headOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, HEAD_BYTES));
}

/** What a file is, if it is something that people get in place of the one that they meant to download. */
export function sniffWrongDownload(bytes: Uint8Array): string | undefined {
  const head = headOf(bytes);
  if (bytes.length < HEAD_BYTES && head.trim() === '') return 'is empty';
  if (head.startsWith('version https://git-lfs'))
    return 'is a Git LFS pointer, not the file itself; run `git lfs pull`';
  return WEB_PAGE.test(head) ? 'is a saved web page, not the file itself; download the raw file' : undefined;
}

export const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 8;

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;
