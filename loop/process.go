package loop

import (
	"cmp"
	"errors"
	"path"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// A Command says what child to start.
type Command struct {
	// File is the program. One without a slash is looked for on the PATH of Env.
	File string
	// Args starts with the program's own name.
	Args, Env []string
	// Dir is the child's working directory, as an absolute path.
	Dir string
	// Files[i] becomes the child's descriptor i. A negative one is left closed, except that the
	// standard three are opened on /dev/null.
	Files []int
	// Detached makes the child the leader of a new session.
	Detached bool
	// User, if set, is who the child runs as.
	User *syscall.Credential
}

// A Process is a handle on a running child.
type Process struct {
	Handle
	// PID is the child's process id.
	PID int

	watcher Watcher
	exit    int  // a descriptor that becomes readable when the child ends, or -1
	claimed bool // the child is reaped, or a goroutine waits to reap it
}

// Spawn starts a child. When it ends, the handle closes, and exited runs.
func (l *Loop) Spawn(c *Command, exited func(syscall.WaitStatus)) (*Process, error) {
	pid, err := c.start()
	if err != nil {
		return nil, err
	}
	p := &Process{PID: pid, exit: exitDescriptor(pid)}
	p.Open(l, "ProcessWrap", p.free)
	p.SetActive(true)
	finish := func(status syscall.WaitStatus) {
		p.claimed = true
		if !p.Closed() {
			p.Close(nil)
			exited(status)
		}
	}
	report := func() {
		if !p.claimed && !p.Closed() {
			finish(reap(pid))
		}
	}
	// Programs expect a child's last output, and the end of its pipes, before its exit. Those may take
	// this poll and one more to read, so the exit is reported after both.
	p.watcher.Init(l, p.exit, func(Events) {
		p.watcher.Stop()
		l.Defer(func() { l.Post(func() { l.Defer(report) }) })
	})
	if p.exit < 0 || p.watcher.Want(Readable) != nil {
		// With no descriptor to be had, a thread must do the waiting.
		p.claimed = true
		go func() {
			status := reap(pid)
			l.Post(func() { finish(status) })
		}()
	}
	return p, nil
}

// Kill sends the child a signal. It fails with ESRCH once the child has ended.
func (p *Process) Kill(signal syscall.Signal) error {
	if p.Closed() {
		return unix.ESRCH
	}
	return unix.Kill(p.PID, signal)
}

func (p *Process) free() {
	if p.watcher.Stop(); p.exit >= 0 {
		_ = unix.Close(p.exit)
	}
	if !p.claimed {
		go reap(p.PID) // the child outlives its loop, and must not stay a zombie
	}
}

func reap(pid int) (status syscall.WaitStatus) {
	for {
		if _, err := syscall.Wait4(pid, &status, 0, nil); !errors.Is(err, unix.EINTR) {
			return status
		}
	}
}

func (c *Command) start() (int, error) {
	program, err := c.find()
	if err != nil {
		return 0, err
	}
	attributes := &syscall.ProcAttr{Dir: c.Dir, Env: c.Env, Sys: &syscall.SysProcAttr{Setsid: c.Detached, Credential: c.User}}
	for i, fd := range c.Files {
		if i <= 2 && fd >= 0 {
			_ = unix.SetNonblock(fd, false) // programs expect it, and the fork reports a bad descriptor
		} else if i <= 2 {
			if fd, err = unix.Open("/dev/null", unix.O_RDWR|unix.O_CLOEXEC, 0); err != nil {
				return 0, err
			}
			defer func() { _ = unix.Close(fd) }()
		}
		attributes.Files = append(attributes.Files, uintptr(fd))
	}
	pid, err := syscall.ForkExec(program, c.Args, attributes)
	if errors.Is(err, unix.ENOEXEC) { // as execvp does, take it for a shell script
		return syscall.ForkExec("/bin/sh", append([]string{"/bin/sh", program}, c.Args[min(1, len(c.Args)):]...), attributes)
	}
	return pid, err
}

// find searches as the child would: with its PATH, and from its working directory.
func (c *Command) find() (string, error) {
	if strings.Contains(c.File, "/") {
		return c.File, nil
	}
	search := "/usr/bin:/bin"
	for _, variable := range c.Env {
		if value, ok := strings.CutPrefix(variable, "PATH="); ok {
			search = value
			break
		}
	}
	failure := unix.ENOENT
	for folder := range strings.SplitSeq(search, ":") {
		if !path.IsAbs(folder) {
			folder = cmp.Or(c.Dir, ".") + "/" + folder
		}
		var stat unix.Stat_t
		if program := folder + "/" + c.File; unix.Stat(program, &stat) == nil {
			if stat.Mode&unix.S_IFMT == unix.S_IFREG && unix.Access(program, unix.X_OK) == nil {
				return program, nil
			}
			failure = unix.EACCES
		}
	}
	return "", failure
}
