const GENERATED = '<!-- Written by `npm run docs:reference`. Change its source, not this page. -->';

export function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');
}

export const page = (...blocks: string[]): string => `${[GENERATED, ...blocks].join('\n\n')}\n`;
