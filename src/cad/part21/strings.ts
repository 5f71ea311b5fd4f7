const ESCAPE = /''|\\\\|\\X([24])\\([\dA-Fa-f]*)\\X0\\|\\X\\([\dA-Fa-f]{2})|\\S\\(''|.)|\\P([A-I])\\|\\[NT]\\/g;

/**
 * Resolves the escapes of ISO 10303-21. The text must be decoded first, since in GBK and Shift-JIS the second byte of
 * a character may be that of a backslash.
 */
export function unescapeString(text: string): string {
  let page = 1;
  return text.replace(ESCAPE, (whole, width, wide, narrow, shifted, newPage) => {
    if (wide !== undefined) {
      const codes: string[] = wide.match(new RegExp(`.{${2 * width}}`, 'g')) ?? [];
      return codes.map((code) => String.fromCodePoint(Number.parseInt(code, 16) % 0x110000)).join('');
    }
    if (narrow) return String.fromCharCode(Number.parseInt(narrow, 16));
    if (shifted) return new TextDecoder(`iso-8859-${page}`).decode(Uint8Array.of(shifted.charCodeAt(0) + 128));
    if (newPage) page = newPage.charCodeAt(0) - 64;
    return whole.length === 2 ? whole[0] : newPage ? '' : ' ';
  });
}
