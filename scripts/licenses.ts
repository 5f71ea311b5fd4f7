import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const LICENSE_FILE = /^(licen[cs]e|notice|copying)/i;

const fenced = (text: string): string => `~~~~\n${text.trim()}\n~~~~`;
const notice = (name: string): string => fenced(readFileSync(new URL(`notices/${name}.txt`, import.meta.url), 'utf8'));

/** Code that a package carries under a licence other than the one it declares. */
const CARRIED: Record<string, string[]> = {
  three: [
    'basis_transcoder.js and .wasm are Basis Universal, by Binomial LLC, under Apache-2.0.',
    'The decoder of meshopt compression is from meshoptimizer:',
    notice('meshoptimizer'),
    'KTX2 textures are read with ktx-parse and zstddec, both by Don McCurdy:',
    notice('ktx-parse'),
    'zstddec and Basis Universal hold the decoder of Zstandard:',
    notice('zstd'),
  ],
  'occt-import-js': [
    'Inkwright makes use of facilities provided by the Open CASCADE Technology software, which occt-import-js.wasm holds, under LGPL-2.1 with the exception below. It is a separate, unchanged file, which you may replace with a build of your own.',
    notice('open-cascade-exception'),
  ],
};

/** Writes the notices of every package from which one of `sources` was taken into the bundles. */
export function writeLicenses(sources: Iterable<string>, output: string): void {
  writeFileSync(
    output,
    [
      '# Licences of the packages built into Inkwright\n\nThe command line and the studio each have such a list beside them.',
      ...noticesOf(sources),
      '',
    ].join('\n\n'),
  );
}

export function noticesOf(sources: Iterable<string>): string[] {
  const folders = [...sources].flatMap((source) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(source)?.[0] ?? []);
  return [...new Set(folders)].sort().map(noticeOf);
}

function noticeOf(folder: string): string {
  const { name, version, license, repository } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => LICENSE_FILE.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8'));
  if (!license && texts.length === 0) throw new Error(`${name} states no licence, so it cannot be built in`);
  const source = repository && `Source: ${repository.url ?? repository}`;
  const heading = `## ${name} ${version} (${license ?? 'see below'})`;
  return [heading, source, ...texts.map(fenced), ...(CARRIED[name] ?? [])].filter(Boolean).join('\n\n');
}
