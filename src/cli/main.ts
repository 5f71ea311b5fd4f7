#!/usr/bin/env node
// The program needs these two. Once a flag is set below, V8 refuses the compiled code that Node has for them.
import 'node:child_process';
import 'node:worker_threads';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { usersCacheFolder } from '../node/files/cache-folder.js';
import { compileWithKeptCode } from './kept-code.js';
import type * as Program from './program.js';

/** The build makes program.ts and all that it imports into one script: a function that takes what a module would have. */
declare const PROGRAM_FILE: string;

/** Each command and kind of file runs other functions. */
function purposeOf([command, ...rest]: string[]): string {
  const extensions = [...new Set(rest.map(extname).filter((extension) => /^\.\d?[a-z]/i.test(extension)))].sort();
  return `${command} ${extensions}`;
}

// A command is over within seconds. These flags come and go with V8's versions, and are for that of Node 20.
if (process.versions.v8.startsWith('11.')) {
  // The optimising compiler should be quick rather than thorough.
  setFlagsFromString('--no-turbo-loop-peeling --no-turbo-splitting --no-turbo-store-elimination');
  setFlagsFromString('--max-inlined-bytecode-size=200 --no-turbo-inline-array-builtins');
  // The heap should grow at once.
  setFlagsFromString('--semi-space-growth-factor=16');
}

// Code is run, so it never comes from INKWRIGHT_CACHE, which others may share.
const { script, keep } = compileWithKeptCode(
  join(__dirname, PROGRAM_FILE),
  purposeOf(process.argv.slice(2)),
  join(usersCacheFolder(), 'code'),
);
const program = { exports: {} as typeof Program };
const importPackage = (name: string): Promise<unknown> => import(name);
script.runInThisContext()(program, require, importPackage, pathToFileURL(__filename).href);
void program.exports.runProgram(process.argv).then(() => {
  if (!process.exitCode) keep();
});
