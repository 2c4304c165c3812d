package trace

// This file is the wording that the views share.

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gonode/gonode/loop"
)

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func duration(d time.Duration) string {
	switch {
	case d < time.Microsecond:
		return "<1 µs"
	case d < time.Millisecond:
		return fmt.Sprintf("%d µs", d.Microseconds())
	case d < 10*time.Millisecond:
		return fmt.Sprintf("%.1f ms", milliseconds(d))
	case d < 10*time.Second:
		return fmt.Sprintf("%.0f ms", milliseconds(d))
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

// count gives "1 tick" or "12,000 ticks".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

func grouped(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

func (t *Trace) file(site *loop.Site) string {
	if t.Dir == "" {
		return site.File
	}
	return strings.TrimPrefix(site.File, strings.TrimSuffix(t.Dir, "/")+"/")
}

// place gives "file:line", or "" for nil.
func (t *Trace) place(site *loop.Site) string {
	if site == nil {
		return ""
	}
	return t.file(site) + ":" + strconv.Itoa(site.Line)
}

func functionName(site *loop.Site) string {
	if site.Function == "" {
		return "(anonymous)"
	}
	return site.Function
}

func (p *Poll) String() string {
	switch p.Timeout {
	case 0:
		return "no wait: " + p.Reason.String()
	case loop.Forever:
		return "no timeout: " + p.Reason.String() + "; waited " + duration(p.Waited)
	}
	return "timeout " + duration(p.Timeout) + ": " + p.Reason.String() + "; waited " + duration(p.Waited)
}

// idle reports a closing event, such as exit, for which the script had no listener.
func (e *Event) idle() bool {
	return e.Type == Callback && e.Phase == loop.PhaseNone && e.Function == nil && e.ID > 1 && e.Site == nil
}
