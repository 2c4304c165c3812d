package main

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gonode/gonode/modules"
)

var (
	sweepSeed  = flag.Int("sweep-seed", 1, "the seed of the sweep's arguments")
	sweepCalls = flag.Int("sweep-calls", 3, "how many calls the sweep gives each function, in each of its two passes")
)

// TestSweep calls every export with hostile arguments. No call may crash, hang or fault.
func TestSweep(t *testing.T) {
	// The program is linked into each scratch folder, which needs a copy on the same file system.
	program := filepath.Join(t.TempDir(), "gonode")
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	copyFile(t, self, program)
	names := []string{"globals"}
	for _, builtin := range modules.All() {
		// The test runner ends the process when it sees fit, and the other names repeat a module's exports.
		if name := builtin.Name; !strings.HasPrefix(name, "internal/") && !strings.HasPrefix(name, "_") && name != "node:test" {
			names = append(names, name)
		}
	}
	for _, name := range names {
		t.Run(strings.ReplaceAll(name, "/", "_"), func(t *testing.T) {
			t.Parallel()
			sweep(t, program, name)
		})
	}
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	data, err := os.ReadFile(from)
	if err == nil {
		err = os.WriteFile(to, data, 0o777)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// sweep runs the script with a scratch folder as its root, and with no network or other process in sight.
func sweep(t *testing.T, program, module string) {
	root := t.TempDir()
	copyFile(t, filepath.Join(testdata, "fixtures", "sweep.js"), filepath.Join(root, "sweep.js"))
	if err := os.Link(program, filepath.Join(root, "gonode")); err != nil {
		t.Fatal(err)
	}
	output, err := os.OpenFile(filepath.Join(root, "output"), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = output.Close() }()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "/gonode", "/sweep.js", module, strconv.Itoa(*sweepSeed), strconv.Itoa(*sweepCalls))
	command.Dir, command.Env, command.Stdin, command.Stdout, command.Stderr = "/", []string{"TZ=UTC"}, output, output, output
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(syscall.SIGQUIT) }, time.Second
	command.SysProcAttr = &syscall.SysProcAttr{
		Chroot: root, Cloneflags: syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET | syscall.CLONE_NEWPID,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}, GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	if err := command.Start(); err != nil {
		t.Skipf("the sweep needs user namespaces, and a build without cgo: %v", err)
	}
	err = command.Wait()
	read := func(name string) string {
		data, _ := os.ReadFile(filepath.Join(root, name)) // one that was never written is empty
		return string(data)
	}
	if faults := read("faults"); faults != "" {
		t.Error(faults)
	} else if read("done") == "" {
		printed := read("output")
		from := max(strings.Index(printed, "fatal error:"), strings.Index(printed, "panic:"), strings.Index(printed, "SIGQUIT"))
		if from < 0 {
			from = max(len(printed)-1000, 0)
		}
		t.Errorf("ended with %v in %s:\n%.8000s", err, read("current"), printed[from:])
	}
	t.Log(read("done"))
}
