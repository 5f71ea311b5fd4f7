#!/usr/bin/env node
import { createRequire } from 'node:module';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { usersCacheFolder } from '../node/cache-folder.js';
import { compileWithKeptCode } from './kept-code.js';
import type * as Program from './program.js';

/** The build makes program.ts and all that it imports into one script: a function that takes what a module would have. */
declare const PROGRAM_FILE: string;

/** Each command and kind of file runs other functions. */
function purposeOf([command, ...rest]: string[]): string {
  const extensions = [...new Set(rest.map(extname).filter((extension) => /^\.\d?[a-z]/i.test(extension)))].sort();
  return `${command} ${extensions}`;
}

// A command is over within seconds, so the optimising compiler should be quick rather than thorough, and the heap should
// grow at once. Flags come and go with V8's versions; these are for that of Node 20.
if (process.versions.v8.startsWith('11.')) {
  setFlagsFromString('--no-turbo-loop-peeling --max-inlined-bytecode-size=200 --semi-space-growth-factor=16');
}

// Code is run, so it never comes from INKWRIGHT_CACHE, which others may share.
const { script, keep } = compileWithKeptCode(
  fileURLToPath(new URL(PROGRAM_FILE, import.meta.url)),
  purposeOf(process.argv.slice(2)),
  join(usersCacheFolder(), 'code'),
);
const program = { exports: {} as typeof Program };
const importPackage = (name: string): Promise<unknown> => import(name);
script.runInThisContext()(program, createRequire(import.meta.url), importPackage, import.meta.url);
await program.exports.runProgram(process.argv);
if (!process.exitCode) keep();
