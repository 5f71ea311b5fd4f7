/** A hundredth of a pixel is finer than any printer, and keeps files short. */
export function roundPx(value: number): number {
  return Math.round(value * 100) / 100;
}

/** A name or label as one line, free of the characters that XML forbids and that would end a DXF record. */
export function singleLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ').replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}
