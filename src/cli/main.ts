#!/usr/bin/env node
import module from 'node:module';
import type * as Program from './program.js';

// Node has this from 22.8 on. It serves only what is loaded afterwards, so the program is a file of its own.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();
void (require('./program.cjs') as typeof Program).runProgram(process.argv);
