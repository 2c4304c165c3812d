package threadpool

import (
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A held job says when it has started, and ends when it is released.
type held struct {
	name    string
	started chan<- *held
	release chan struct{}
	thread  int
}

func (h *held) Run(thread int) {
	h.thread = thread
	h.started <- h
	<-h.release
}

type bench struct {
	*testing.T
	*Pool
	started chan *held
}

func newBench(t *testing.T, size int) bench {
	return bench{t, New(Config{Size: func() int { return size }}), make(chan *held, 100)}
}

func (b bench) job(name string) *held {
	return &held{name: name, started: b.started, release: make(chan struct{})}
}

func (b bench) expect(name string, thread int) *held {
	b.Helper()
	h := <-b.started
	if h.name != name || h.thread != thread {
		b.Fatalf("%s started on thread %d, not %s on %d", h.name, h.thread, name, thread)
	}
	return h
}

func TestJobsWaitInOrderForAThread(t *testing.T) {
	b := newBench(t, 2)
	if b.Size() != 0 || !b.Submit(b.job("a")) {
		t.Fatal("the pool starts at its first job, and takes it at once")
	}
	first := b.expect("a", 0)
	b.Submit(b.job("b"))
	second, withdrawn := b.expect("b", 1), b.job("withdrawn")
	if b.Submit(withdrawn) || b.Submit(b.job("c")) || b.Submit(b.job("d")) || !b.Cancel(withdrawn) || b.Cancel(first) {
		t.Fatal("a full pool queues, and only a queued job can be cancelled")
	}
	close(second.release)
	close(b.expect("c", 1).release)
	close(b.expect("d", 1).release)
	close(first.release)
}

func TestSlowJobsLeaveHalfOfThePool(t *testing.T) {
	b := newBench(t, 2)
	b.SubmitSlow(b.job("slow"))
	slow := b.expect("slow", 0)
	b.SubmitSlow(b.job("slower"))
	b.Submit(b.job("quick"))
	quick := b.expect("quick", 1)
	close(slow.release)
	close(b.expect("slower", 0).release)
	close(quick.release)
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string]int{"8": 8, "0": 1, "": 1, "abc": 1, "3x": 3, "-1": 1024, "2000": 1024} {
		if got := ParseSize(text); got != want {
			t.Errorf("%q gives %d", text, got)
		}
	}
}
