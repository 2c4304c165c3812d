package loop

import (
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gonode/gonode/threadpool"
)

// spinFor lets time pass within a callback, so that timers come due without a race.
func spinFor(l *Loop, milliseconds int64) {
	for end := l.Now() + milliseconds; l.Now() <= end; {
		time.Sleep(100 * time.Microsecond)
	}
}

func TestOrder(t *testing.T) {
	type say = func(string) Func
	handle := func(l *Loop) *Handle {
		h := new(Handle)
		h.Open(l, "test", nil)
		return h
	}
	for _, c := range []struct {
		name  string
		start func(*Loop, say)
		want  string
	}{
		{"phases after the poll", func(l *Loop, say say) {
			l.Work("test", func() {}, func() {
				new(Timer).Start(l, 1, say("timer"))
				handle(l).Close(say("close"))
				new(Immediate).Start(l, say("check"))
				l.Defer(say("pending"))
				spinFor(l, 1)
			})
		}, "pending check close timer"},
		{"the last closed is first", func(l *Loop, say say) { handle(l).Close(say("a")); handle(l).Close(say("b")) }, "b a"},
		{"an immediate's immediate waits a turn", func(l *Loop, say say) {
			new(Immediate).Start(l, Func(func() { new(Immediate).Start(l, say("second")); handle(l).Close(say("close")) }))
		}, "close second"},
		{"a due list drains before the next", func(l *Loop, say say) {
			now := l.Now()
			new(Timer).StartFrom(l, now, 1, say("1"))
			new(Timer).StartFrom(l, now, 2, say("2"))
			new(Timer).StartFrom(l, now+3, 1, say("late-1"))
			spinFor(l, 5)
		}, "1 late-1 2"},
		{"what is unreferenced holds nothing", func(l *Loop, say say) {
			timer, h := new(Timer), handle(l)
			timer.Start(l, 3600_000, say("never"))
			timer.SetRef(false)
			h.SetActive(true)
			h.SetRef(false)
			new(Immediate).Start(l, say("only"))
		}, "only"},
		{"a request holds the loop for a post", func(l *Loop, say say) {
			request := new(Request)
			request.Begin(l, "test")
			go l.Post(func() { request.End(); say("posted")() })
		}, "posted"},
	} {
		var said []string
		l := New(threadpool.New(threadpool.Config{}))
		c.start(l, func(word string) Func { return func() { said = append(said, word) } })
		l.Run()
		l.Close()
		if got := strings.Join(said, " "); got != c.want {
			t.Errorf("%s: %s", c.name, got)
		}
	}
}

func TestEachTimerFiresOnceAndNeverEarly(t *testing.T) {
	random, l := rand.New(rand.NewPCG(5, 6)), New(nil)
	defer l.Close()
	timers, owed := make([]Timer, 300), map[int]bool{}
	for range 2000 {
		i, delay := random.IntN(len(timers)), random.Int64N(12)
		if owed[i] = delay > 0; !owed[i] {
			timers[i].Stop()
			continue
		}
		due := l.Now() + delay
		timers[i].Start(l, delay, Func(func() {
			if !owed[i] || l.Now() < due {
				t.Errorf("timer %d fired at %d, for %d, owed %v", i, l.Now(), due, owed[i])
			}
			other := random.IntN(len(timers))
			timers[other].Stop()
			owed[i], owed[other] = false, false
		}))
	}
	l.Run()
	for i, still := range owed {
		if still {
			t.Errorf("timer %d never fired", i)
		}
	}
}

func TestWaitingTakesFewIterations(t *testing.T) {
	l := New(nil)
	defer l.Close()
	new(Timer).Start(l, 50, Func(func() {}))
	if l.Run(); l.Metrics().Iterations > 3 {
		t.Errorf("%d iterations", l.Metrics().Iterations)
	}
}

// The loop mutes its poller when it is busy. An event that comes just as it goes to sleep must still wake it.
func TestNoWakeUpIsLost(t *testing.T) {
	const pairs, trips = 2, 15_000
	l := New(nil)
	defer l.Close()
	var alive Request
	var stalled Timer
	alive.Begin(l, "test")
	stalled.Start(l, 60_000, Func(func() { t.Fatal("the loop slept through an event") }))
	left := pairs
	for range pairs {
		ends, err := SocketPair()
		succeed(t, err)
		go func() {
			for one := []byte{0}; ; {
				if n, _ := syscall.Write(ends[1], one); n != 1 {
					break
				} else if n, _ := syscall.Read(ends[1], one); n != 1 {
					break
				}
			}
			_ = syscall.Close(ends[1])
		}()
		w, done := new(Watcher), 0
		w.Init(l, ends[0], func(Events) {
			one := []byte{0}
			_, _ = syscall.Read(ends[0], one)
			if done++; done < trips {
				_, _ = syscall.Write(ends[0], one)
				return
			}
			w.Stop()
			succeed(t, syscall.Close(ends[0]))
			if left--; left == 0 {
				stalled.Stop()
				alive.End()
			}
		})
		succeed(t, w.Want(Readable))
	}
	l.Run()
}
