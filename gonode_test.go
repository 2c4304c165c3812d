package gonode_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/gonode/gonode"
	"github.com/gonode/gonode/modules"
	"github.com/gonode/gonode/modules/core"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestHundredRuntimesKeepApart(t *testing.T) {
	const script = `
		const fs = require('fs/promises'), { Worker } = require('worker_threads'), { once } = require('events');
		(async () => {
			process.env.SEEN = globalThis.seen = (globalThis.seen ?? '') + process.env.ID;
			await fs.mkdir('inner');
			process.chdir('inner');
			await fs.writeFile('id', await require('stream/consumers').text(process.stdin));
			const server = require('http').createServer(async (_, res) => res.end(await fs.readFile('id'))).listen(0, '127.0.0.1');
			await once(server, 'listening');
			const body = await (await fetch('http://127.0.0.1:' + server.address().port)).text();
			const [echo] = await once(new Worker('require("worker_threads").parentPort.postMessage(process.env.SEEN)', { eval: true }), 'message');
			process.stdout.write([body, echo, (1234.5).toLocaleString('en'), /(\d)/.exec(seen) && RegExp.$1 === seen[0]].join());
			process.exit();
		})()`
	before, _ := os.Getwd()
	var all sync.WaitGroup
	for i := range 100 {
		all.Go(func() {
			var out bytes.Buffer
			id, dir := fmt.Sprint(i), t.TempDir()
			err := gonode.Config{Modules: modules.All(), Env: []string{"ID=" + id}, Dir: dir, Stdin: strings.NewReader(id), Stdout: &out}.RunString(t.Context(), script)
			if stored, _ := os.ReadFile(filepath.Join(dir, "inner/id")); err != nil || out.String() != id+","+id+",1,234.5,true" || string(stored) != id {
				t.Errorf("runtime %d: %v, %q, %q", i, err, out.String(), stored)
			}
		})
	}
	all.Wait()
	if after, _ := os.Getwd(); after != before || os.Getenv("SEEN") != "" {
		t.Error("a script changed its host")
	}
}

func openDescriptors(t *testing.T) int {
	t.Helper()
	entries, err := os.ReadDir("/dev/fd")
	if err != nil {
		t.Fatal(err)
	}
	return len(entries)
}

func TestCancellingStopsAndFreesEverything(t *testing.T) {
	const holdings = `
		setInterval(() => {}, 1000);
		const server = require('net').createServer().listen(0, '127.0.0.1', () => require('net').connect(server.address().port, '127.0.0.1', stuck));
		new (require('worker_threads').Worker)('for (;;);', { eval: true });
		require('crypto').pbkdf2('a', 'b', 2e9, 64, 'sha512', () => {});
		require('fs').watch('.');`
	before := 0
	for _, stuck := range []string{
		"", "try { for (;;); } finally { for (;;); }", "(function again() { process.nextTick(again) })()", "(async () => { for (;;) await 0 })()",
		"/(a*)*b/.test('a'.repeat(99))", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)", "require('crypto').pbkdf2Sync('a', 'b', 2e9, 64, 'sha512')",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		host := gonode.Module("host", gonode.Func("cancel", func(context.Context, gonode.Args) (bool, error) {
			go cancel()
			return true, nil
		}))
		err := gonode.Config{Modules: slices.Concat(modules.All(), host), Dir: t.TempDir()}.RunString(ctx, holdings+"function stuck() { require('host').cancel(); "+stuck+" }")
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", stuck, err)
		}
		if before == 0 {
			before = openDescriptors(t) // Go's own poller has opened its by now
		}
	}
	if after := openDescriptors(t); after > before {
		t.Errorf("%d descriptors became %d", before, after)
	}
}

func TestCalls(t *testing.T) {
	dir := t.TempDir()
	source := `const api = { echo: (v) => v, cycle() { const a = []; a[0] = a; return a }, never: () => new Promise(() => {}), exit: () => process.exit(4),
		async fail() { throw Object.assign(new TypeError('no'), { code: 'E' }) }, reenter: () => require('host').call(() => {}) }; module.exports = api`
	if err := os.WriteFile(filepath.Join(dir, "api.js"), []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	host := gonode.Module("host", gonode.Func("call", func(ctx context.Context, args gonode.Args) (gonode.Value, error) {
		var f *gonode.Function
		if err := args.Scan(&f); err != nil {
			return gonode.Value{}, err
		}
		return f.Call(ctx)
	}))
	config := gonode.Config{Modules: slices.Concat(core.Builtins(), host), Dir: dir}
	if _, err := config.Start(t.Context(), "missing.js"); err == nil || !strings.Contains(err.Error(), "Cannot find module") {
		t.Errorf("a missing module: %v", err)
	}
	program, err := config.Start(t.Context(), "api.js")
	if err != nil {
		t.Fatal(err)
	}

	var all sync.WaitGroup
	for i := range 50 {
		all.Go(func() {
			var got []byte
			if v, err := program.Call(t.Context(), "echo", []byte{byte(i)}); err != nil || v.Decode(&got) != nil || !bytes.Equal(got, []byte{byte(i)}) {
				t.Errorf("echo %d: %v, %v", i, got, err)
			}
		})
	}
	all.Wait()
	for name, want := range map[string]string{"cycle": "circular", "fail": "TypeError: no\n    at ", "absent": "no function named", "reenter": "use Blocking"} {
		if _, err := program.Call(t.Context(), name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := program.Call(ended, "never"); !errors.Is(err, context.Canceled) {
		t.Errorf("never: %v", err)
	}
	if _, err := program.Call(t.Context(), "exit"); !errors.Is(err, gonode.ErrEnded) {
		t.Errorf("exit: %v", err)
	}
	if exit, _ := errors.AsType[*gonode.ExitError](program.Close()); exit == nil || exit.Code != 4 {
		t.Errorf("Close: %v", exit)
	}
}

func TestModulesLeftOutAreNotLinked(t *testing.T) {
	linked, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".", "./modules/core").Output()
	if err != nil || !bytes.Contains(linked, []byte("modules/timers\n")) {
		t.Fatalf("%v: %s", err, linked)
	}
	for _, name := range []string{"fs", "http", "tls", "crypto", "child", "worker", "zlib", "wasm", "intl"} {
		if bytes.Contains(linked, []byte("modules/"+name+"\n")) {
			t.Errorf("%s is linked", name)
		}
	}
}
