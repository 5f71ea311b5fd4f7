import { mmPerUnit } from '../../../io/units.js';
import type { DrawingUnit } from '../../../spec/drawing.js';

const NUMBER = /\d*[.,]?\d+/g;
/** One deviation or two, as against a fit such as `H7`, or words. */
const DEVIATIONS = /^(?:±|\+\/?-|[+\-−])?\s*\d*[.,]?\d+°?(?:(?:\s*\/\s*[+\-−]?|\s*[+\-−]|\s+)\s*\d*[.,]?\d+°?)?$/;
/** A converted deviation keeps these, or else two significant digits. */
const DECIMALS: Record<DrawingUnit, number> = { mm: 3, in: 4 };

/** As the sheet has it: with a decimal point and a true minus, ± before a bare number, and a slash between two. */
export function writeTolerance(given: string): string {
  const text = given.trim();
  if (!DEVIATIONS.test(text)) return text;
  return text
    .replaceAll(',', '.')
    .replace(/^(?=[\d.]+°?$)|^\+\/?-\s*/, '±')
    .replaceAll('-', '−')
    .replace(/([+−])\s+/g, '$1')
    .replace(/(?<=[\d°])(?:\s*\/\s*|\s+|(?=[+−]))/, '/');
}

/** The same deviations of a length in another unit. Anything else stays as it is. */
export function convertTolerance(text: string, from: DrawingUnit, to: DrawingUnit): string {
  if (!DEVIATIONS.test(text.trim()) || text.includes('°')) return text;
  return text.replace(NUMBER, (number) => {
    const size = (Number(number.replace(',', '.')) * mmPerUnit(from)) / mmPerUnit(to);
    return String(Number(size.toFixed(Math.max(DECIMALS[to], 1 - Math.floor(Math.log10(size || 1))))));
  });
}
