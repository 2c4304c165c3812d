// Starting an ES module that imports the built-in modules of a typical tool.
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { parseArgs } from 'node:util';
import { createHash } from 'node:crypto';
import 'node:child_process';
import 'node:https';

console.log(parseArgs({ args: [] }).positionals.length, extname(import.meta.url), createHash('sha1').update(readFileSync(new URL(import.meta.url))).digest('hex'));
