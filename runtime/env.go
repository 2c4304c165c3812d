package runtime

import (
	"slices"
	"strings"
	"sync"

	"github.com/gonode/gonode/threadpool"
)

// An Env is a set of environment variables, in the order that they were made. Workers may share
// one, so it is safe from any goroutine. It never touches the process's own environment.
type Env struct {
	mu      sync.Mutex
	entries []string
}

// NewEnv returns the environment of these "NAME=value" entries. It takes over the slice.
func NewEnv(entries []string) *Env { return &Env{entries: entries} }

func (e *Env) index(name string) int {
	return slices.IndexFunc(e.entries, func(entry string) bool {
		return len(entry) > len(name) && entry[len(name)] == '=' && entry[:len(name)] == name
	})
}

// Lookup returns a variable's value, and whether it is set.
func (e *Env) Lookup(name string) (string, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if at := e.index(name); at >= 0 {
		return e.entries[at][len(name)+1:], true
	}
	return "", false
}

// Get returns a variable's value, or "".
func (e *Env) Get(name string) string {
	value, _ := e.Lookup(name)
	return value
}

// Set sets a variable. As in C, text ends at a NUL, and a name that is empty or has "=" is ignored.
func (e *Env) Set(name, value string) {
	name, _, _ = strings.Cut(name, "\x00")
	value, _, _ = strings.Cut(value, "\x00")
	if name == "" || strings.Contains(name, "=") {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if at := e.index(name); at >= 0 {
		e.entries[at] = name + "=" + value
	} else {
		e.entries = append(e.entries, name+"="+value)
	}
}

// Unset removes a variable.
func (e *Env) Unset(name string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for at := e.index(name); at >= 0; at = e.index(name) {
		e.entries = slices.Delete(e.entries, at, at+1)
	}
}

// Entries returns a copy of the "NAME=value" entries.
func (e *Env) Entries() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Clone(e.entries)
}

// PoolSize returns the size that the environment asks of the thread pool.
func (e *Env) PoolSize() int {
	if size, ok := e.Lookup("UV_THREADPOOL_SIZE"); ok {
		return threadpool.ParseSize(size)
	}
	return threadpool.DefaultSize
}
