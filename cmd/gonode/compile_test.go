package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestCompiledProgramNeedsNoFiles(t *testing.T) {
	t.Parallel()
	dir := inFolder(t,
		"package.json", `{"imports": {"#util": "./lib/util.ts"}}`,
		"src/app.mjs", `import { Worker } from 'node:worker_threads';
import { once } from 'node:events';
import { twice } from '#util';
import shared from 'linked';
import './légacy file.cjs';
console.log(process.argv.slice(2), twice(shared.n), (await import('./data.json', { with: { type: 'json' } })).default);
console.log(await once(new Worker(new URL('./thread.js', import.meta.url)), 'message'), await once(new Worker('./src/relative.js'), 'message'));
twice();`,
		"src/légacy file.cjs", `try { require('absent') } catch (e) { console.log(e.code) }
require('child_process').fork(require('path').join(__dirname, 'child.js'), ['x']).on('exit', (code) => code || process.exit(9));`,
		"src/child.js", `process.exit(process.argv[2] === 'x' ? 5 : 0)`,
		"src/data.json", `[1]`,
		"src/thread.js", `require('worker_threads').parentPort.postMessage(require('linked').n)`,
		"src/relative.js", `require('worker_threads').parentPort.postMessage('relative')`,
		"lib/util.ts", "import type { Gone } from './types';\nexport function twice(n?: number): number {\n  if (!n) throw new Error('no number');\n  return 2 * n;\n}",
		"packages/real/package.json", `{"exports": {"node": "./main.js"}}`,
		"packages/real/main.js", `exports.n = 21`,
		"node_modules/.keep", "")
	if err := os.Symlink("../packages/real", filepath.Join(dir, "node_modules/linked")); err != nil {
		t.Fatal(err)
	}
	app := filepath.Join(inFolder(t, "package.json", `{"type": "module"}`), "app")
	if got := gonode(t, dir, "", "--compile", "src/app.mjs", "-o", app); got.code != 0 || got.stderr != "src/légacy file.cjs:1: warning: Cannot find module 'absent'\n" {
		t.Fatalf("%+v", got)
	}
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), app, "--version", "-e", "--")
	command.Env = []string{}
	output, _ := command.CombinedOutput()
	expectInOrder(t, string(output), "MODULE_NOT_FOUND\n[ '--version', '-e', '--' ] 42 [ 1 ]\n[ 21 ] [ 'relative' ]\n", "Error: no number", "app/lib/util.ts:3:", "app/src/app.mjs:8:")
}

func TestCompileReportsWhatItCannotBundle(t *testing.T) {
	t.Parallel()
	dir := inFolder(t, "app.js", "require('./gone');\nrequire(name);\nrequire('./addon.node');\nrequire('./broken');\nread(__dirname + '/page.html')",
		"addon.node", "", "page.html", "", "broken.js", "\nlet x = ;")
	got := gonode(t, dir, "", "--compile", "app.js")
	expectInOrder(t, got.stderr, "app.js:1: error: Cannot find module './gone'", "app.js:2: warning:", "app.js:3: error: ./addon.node is a native addon",
		"broken.js:2: error: SyntaxError", "app.js:5: warning: /page.html is data")
	if _, err := os.Stat(filepath.Join(dir, "app")); got.code != 1 || err == nil {
		t.Errorf("exit code %d, and of the executable: %v", got.code, err)
	}
	if got := gonode(t, inFolder(t, "tool", "0"), "", "--compile", "tool"); got.code != 9 {
		t.Errorf("it wrote over its own script: %+v", got)
	}
}
