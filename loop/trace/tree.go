package trace

// This file is the terminal view's tree of iterations.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gonode/gonode/loop"
)

const (
	// A trace of up to wholeEvents is shown whole. A longer one shows each thing so many times, and
	// folds the repeats.
	wholeEvents = 150
	repeats     = 3
	mostRows    = 300
)

// A node is an event with those that it holds, or, with no event, an iteration.
type node struct {
	*Event
	iteration uint64
	children  []*node
	// dropped, in a node that has nothing else, is the number of events that are missing there.
	dropped int
}

func buildTree(l *Loop) *node {
	root := &node{}
	var open []*node // by depth
	for i := range l.Events {
		e := &l.Events[i]
		if l.Dropped > 0 && i == l.Gap {
			root.children, open = append(root.children, &node{dropped: l.Dropped}), nil
		}
		if e.Type == PoolJob {
			continue
		}
		n, parent := &node{Event: e}, root
		for len(open) > 0 && open[len(open)-1].Depth >= e.Depth {
			open = open[:len(open)-1]
		}
		if len(open) > 0 {
			parent = open[len(open)-1]
		} else if e.Type == Phase {
			parent = root.iterationNode(e.Iteration)
		}
		parent.children, open = append(parent.children, n), append(open, n)
	}
	root.children = slices.DeleteFunc(root.children, func(n *node) bool { return n.Event != nil && n.idle() && n.children == nil })
	return root
}

func (n *node) iterationNode(iteration uint64) *node {
	if last := len(n.children) - 1; last < 0 || n.children[last].Event != nil || n.children[last].dropped > 0 || n.children[last].iteration != iteration {
		n.children = append(n.children, &node{iteration: iteration})
	}
	return n.children[len(n.children)-1]
}

// A likeness is what repeats of one thing have in common.
type likeness struct {
	kind           Type
	name           string
	site, function *loop.Site
	slow           bool
}

func (n *node) likeness() likeness {
	like := likeness{n.Type, n.Name, n.Site, n.Function, n.Type != Phase && n.End-n.Start >= blockedAfter}
	if n.Type == Output {
		like.name = ""
	}
	return like
}

// A tree is being written.
type tree struct {
	*terminal
	folding bool
	seen    map[likeness]int
	rows    int
}

// fresh reports whether a node, or anything in it, has not yet been shown enough.
func (t *tree) fresh(n *node) bool {
	if n.dropped > 0 || !t.folding {
		return true
	}
	if t.rows >= mostRows {
		return false
	}
	return n.Event != nil && t.seen[n.likeness()] < repeats || slices.ContainsFunc(n.children, t.fresh)
}

func (t *tree) children(n *node, indent string) {
	var folded []*node
	for _, child := range append(slices.Clip(n.children), nil) {
		if child != nil && !t.fresh(child) {
			folded = append(folded, child)
			continue
		}
		if folded != nil {
			t.line(indent, t.dim("⋯ "+summary(folded)))
			folded = nil
		}
		if child != nil {
			t.node(child, indent)
		}
	}
}

// summary counts what some nodes hold, as in "9 more iterations, with 8 × Timeout".
func summary(nodes []*node) string {
	iterations, counts := 0, map[string]int{}
	var tally func(*node)
	tally = func(n *node) {
		switch {
		case n.Event == nil:
			iterations++
		case n.Type == Output:
			counts["output"]++
		case n.Type != Phase || iterations == 0 && n.children == nil:
			counts[n.Name]++
		}
		for _, child := range n.children {
			tally(child)
		}
	}
	for _, n := range nodes {
		tally(n)
	}
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, grouped(counts[name])+" × "+name)
	}
	if iterations == 0 {
		return "more of the same: " + strings.Join(parts, ", ")
	}
	return strings.TrimSuffix(count(iterations, "more iteration")+": "+strings.Join(parts, ", "), ": ")
}

func (t *tree) node(n *node, indent string) {
	t.rows++
	switch {
	case n.dropped > 0:
		t.line(indent, t.paint(yellow, "⋯ "+count(n.dropped, "event")+" dropped here, as the buffer was full"))
	case n.Event == nil && n.iteration == 0:
		t.line(indent, t.paint(bold, "before the first iteration"))
	case n.Event == nil:
		t.line(indent, t.paint(bold, fmt.Sprint("iteration ", n.iteration)))
	case n.Type == Output:
		for text := range strings.Lines(n.Name) {
			t.line(indent, t.dim("▸ "), t.paint(bold, plain(strings.TrimSuffix(text, "\n"))))
		}
	case n.Poll != nil:
		t.line(indent, t.paint(phaseColour(n.Phase), n.Name), "  ", t.dim(n.Poll.String()))
	case n.Type == Phase:
		t.line(indent, t.paint(phaseColour(n.Phase), n.Name))
	default:
		t.callback(n.Event, indent)
	}
	if n.Event != nil {
		t.seen[n.likeness()]++
	}
	t.children(n, indent+"  ")
}

func (t *tree) callback(e *Event, indent string) {
	colour, what := phaseColour(e.Phase), ""
	if e.Type != Callback {
		colour = magenta
	}
	var facts []string
	if e.By != 0 {
		if what = "(runtime)"; e.Function != nil {
			what = plain(functionName(e.Function))
		}
		facts = append(facts, strings.TrimPrefix(fmt.Sprintf("%s by #%d", plain(t.place(e.Site)), e.By), " "))
		if e.Site != nil {
			facts[0] = "from " + facts[0]
		}
		facts = append(facts, "waited "+duration(e.Start-e.Queued))
	} else if e.Function != nil {
		what = plain(t.file(e.Function))
	}
	ran := "ran " + duration(e.End-e.Start)
	if e.Unfinished {
		ran += ", unfinished"
	}
	if e.End-e.Start >= blockedAfter {
		ran = t.paint(red, ran)
	} else {
		ran = t.dim(ran)
	}
	t.line(indent, t.dim(fmt.Sprintf("#%d ", e.ID)), t.paint(colour, e.Name), strings.TrimRight(" "+what, " "), "  ", t.dim(strings.Join(append(facts, ""), ", ")), ran)
	t.stack(e.Stack, indent+"    ")
}
