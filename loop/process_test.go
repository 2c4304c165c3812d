package loop

import (
	"errors"
	"syscall"
	"testing"
)

func TestChildrenReportHowTheyEnded(t *testing.T) {
	l := New(nil)
	defer l.Close()
	var statuses [2]syscall.WaitStatus
	for i, script := range []string{"exit 3", "kill -TERM $$"} {
		command := &Command{File: "sh", Args: []string{"sh", "-c", script}, Files: []int{-1, -1, -1}}
		if _, err := l.Spawn(command, func(status syscall.WaitStatus) { statuses[i] = status }); err != nil {
			t.Fatal(err)
		}
	}
	l.Run()
	if statuses[0].ExitStatus() != 3 || statuses[1].Signal() != syscall.SIGTERM {
		t.Errorf("got %v", statuses)
	}
}

func TestProgramsAreFoundOnTheChildsPath(t *testing.T) {
	l := New(nil)
	defer l.Close()
	if _, err := l.Spawn(&Command{File: "sh", Env: []string{"PATH=" + t.TempDir()}}, nil); !errors.Is(err, syscall.ENOENT) {
		t.Errorf("got %v, want ENOENT", err)
	}
}
