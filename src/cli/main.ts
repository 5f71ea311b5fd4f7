#!/usr/bin/env node
import module from 'node:module';

// Node 22 and later can keep compiled code between runs, for all that is imported after this.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();

const { runProgram } = await import('./program.js');
await runProgram(process.argv);
