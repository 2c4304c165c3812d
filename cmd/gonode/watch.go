package main

// This file is --watch. A supervisor with a loop and no JavaScript runs the program as its child, and
// starts it again when a file changes. The program, its workers and the gonode processes that it
// starts all append the files that they load to a journal, which the supervisor reads as it grows.

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/gonode/gonode/loop"
	"github.com/gonode/gonode/modules/fs/notify"
	"github.com/gonode/gonode/modules/process"
	"github.com/gonode/gonode/runtime"
	"github.com/gonode/gonode/runtime/options"
)

const (
	journalVariable = "GONODE_WATCH_JOURNAL"
	// quietMilliseconds is how long the files must be left alone before a restart.
	quietMilliseconds = 200
	// graceMilliseconds is how long a program may take to stop before the user is told of the wait.
	graceMilliseconds = 500
	red, green, blue  = 31, 32, 34
)

func wantsWatch(env *runtime.Env, line *options.CommandLine) bool {
	// NODE_OPTIONS may also ask it of the program that is being watched.
	return (line.Has("watch") || line.Has("watch-path")) && (env.Get(journalVariable) == "" || slices.ContainsFunc(line.ExecArgv, isWatchOption))
}

func isWatchOption(arg string) bool { return strings.HasPrefix(arg, "--watch") }

// journalWriter returns what tells a supervisor of each file that is loaded, or nil if there is none.
func journalWriter(env *runtime.Env) func(path string) {
	path := env.Get(journalVariable)
	if path == "" {
		return nil
	}
	journal, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil // the supervisor has gone
	}
	return func(path string) { _, _ = journal.WriteString(path + "\x00") } // the program matters more than its watching
}

type supervisor struct {
	loop    *loop.Loop
	hub     notify.Hub
	line    *options.CommandLine
	command loop.Command
	signal  syscall.Signal
	journal *os.File
	unread  []byte
	// A file is watched through its folder, because editors save by replacing it.
	files, folders map[string]bool
	watches        []*notify.Watch

	child                *loop.Process // nil between runs
	quiet, grace         loop.Timer
	restarting, quitting bool
	code                 int
}

func supervise(line *options.CommandLine) int {
	for _, other := range [...]string{"eval", "check", "interactive"} {
		if line.Has(other) {
			return fail(runtime.ExitBadFlag, fmt.Errorf("either --watch or --%s can be used, not both", other))
		}
	}
	if len(line.Args) == 0 && !line.Has("test") {
		return fail(runtime.ExitBadFlag, fmt.Errorf("--watch requires specifying a file"))
	}
	s := &supervisor{loop: loop.New(nil), line: line, signal: unix.SIGTERM, files: map[string]bool{}, folders: map[string]bool{}}
	defer s.loop.Close()
	if name := line.Get("watch-kill-signal"); name != "" {
		if s.signal = process.SignalNumber(name); s.signal == 0 {
			return fail(runtime.ExitBadFlag, fmt.Errorf("Unknown signal: %s", name))
		}
	}
	var err error
	if s.journal, err = os.CreateTemp("", "gonode-watch-"); err != nil {
		return fail(runtime.ExitFailure, err)
	}
	defer func() { _ = os.Remove(s.journal.Name()) }() // it is only a temporary file
	if err := s.prepare(); err != nil {
		return fail(runtime.ExitFailure, err)
	}
	s.start()
	s.loop.Run()
	return s.code
}

func (s *supervisor) prepare() (err error) {
	// The child reads the environment files for itself, so that it sees their changes.
	env := runtime.NewEnv(os.Environ())
	env.Set(journalVariable, s.journal.Name())
	s.command = loop.Command{Args: []string{os.Args[0]}, Env: env.Entries(), Files: []int{0, 1, 2}}
	for args := s.line.ExecArgv; len(args) > 0; args = args[1:] {
		if args[0] == "--watch-path" || args[0] == "--watch-kill-signal" {
			args = args[1:]
		} else if !isWatchOption(args[0]) {
			s.command.Args = append(s.command.Args, args[0])
		}
	}
	s.command.Args, s.hub.Loop = append(s.command.Args, s.line.Args...), s.loop
	for _, signal := range [...]syscall.Signal{unix.SIGINT, unix.SIGTERM, unix.SIGHUP} {
		s.loop.Catch(signal, func() { s.quit(signal) })
	}
	if s.command.File, err = os.Executable(); err != nil {
		return err
	}
	for _, path := range s.line.Other["watch-path"] {
		if err := s.watch(path, true, func(notify.Event) { s.changed() }); err != nil {
			return fmt.Errorf("cannot watch %s: %w", path, err)
		}
	}
	return s.watch(s.journal.Name(), false, func(notify.Event) { s.readJournal() })
}

func (s *supervisor) watch(path string, recursive bool, report func(notify.Event)) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	watch, err := s.hub.Watch(path, recursive, report)
	if err == nil {
		s.watches = append(s.watches, watch)
	}
	return err
}

func (s *supervisor) readJournal() {
	added, _ := io.ReadAll(s.journal) // what a failed read leaves is read the next time
	for s.unread = append(s.unread, added...); ; {
		path, rest, whole := bytes.Cut(s.unread, []byte{0})
		if !whole {
			return
		}
		s.unread = rest
		s.follow(string(path))
	}
}

func (s *supervisor) follow(path string) {
	if s.quitting || s.line.Has("watch-path") {
		return
	}
	path, _ = filepath.Abs(path) // it fails only if the working directory has gone
	folder := filepath.Dir(path)
	if s.files[path] = true; !s.folders[folder] {
		s.folders[folder] = s.watch(folder, false, func(e notify.Event) {
			if s.files[filepath.Join(folder, e.Name)] {
				s.changed()
			} else if !exists(folder) { // a build that replaces the folder ends its watch
				delete(s.folders, folder)
			}
		}) == nil
	}
}

func (s *supervisor) start() {
	clear(s.files)
	for _, path := range slices.Concat(s.line.Other["env-file"], s.line.Other["env-file-if-exists"], s.line.Args[:min(1, len(s.line.Args))]) {
		s.follow(path)
	}
	var err error
	if s.child, err = s.loop.Spawn(&s.command, s.ended); err != nil {
		s.quit(0)
		s.code = fail(runtime.ExitFailure, err)
	}
}

func (s *supervisor) ended(status syscall.WaitStatus) {
	const waiting = " running %s. Waiting for file changes before restarting..."
	restarting := s.restarting
	s.child, s.restarting = nil, false
	s.readJournal()
	switch s.grace.Stop(); {
	case s.quitting:
		s.code = max(status.ExitStatus(), 0)
	case restarting:
		s.start()
	case status.ExitStatus() == 0:
		s.say(blue, "Completed"+waiting, s.title())
	default:
		s.say(red, "Failed"+waiting, s.title())
	}
}

func (s *supervisor) changed() { s.quiet.Start(s.loop, quietMilliseconds, loop.Func(s.restart)) }

func (s *supervisor) restart() {
	if s.restarting {
		return
	}
	if term.IsTerminal(1) && !s.line.Has("watch-preserve-output") {
		fmt.Print("\x1bc")
	}
	if s.say(green, "Restarting %s", s.title()); s.child == nil {
		s.start()
		return
	}
	s.restarting = true
	_ = s.child.Kill(s.signal) // if it has just ended, its exit is on the way
	s.grace.Start(s.loop, graceMilliseconds, loop.Func(func() { s.say(blue, "Waiting for graceful termination...") }))
}

// quit passes a signal on, and lets the loop end when the child has.
func (s *supervisor) quit(signal syscall.Signal) {
	s.quitting = true
	s.quiet.Stop()
	for _, watch := range s.watches {
		watch.Close(nil)
	}
	if s.child != nil {
		_ = s.child.Kill(signal) // if it has just ended, its exit is on the way
	}
}

func (s *supervisor) title() string { return "'" + strings.Join(s.line.Args, " ") + "'" }

func (s *supervisor) say(color int, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if term.IsTerminal(1) && os.Getenv("NO_COLOR") == "" {
		text = fmt.Sprintf("\x1b[%dm%s\x1b[39m", color, text)
	}
	fmt.Println(text)
}
