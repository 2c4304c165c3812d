package inspect

import (
	"fmt"
	"slices"
	"strings"
)

const frameStart = "\n    at"

// dropCauseFrames shortens the run of frames that an error shares with its cause, which prints them again.
func (p *printer) dropCauseFrames(frames []string, causeStack string) []string {
	const shortest = 4
	start := strings.Index(causeStack, frameStart)
	if start < 0 {
		return frames
	}
	cause := strings.Split(causeStack[start+1:], "\n")
	for i, frame := range frames {
		if at := slices.Index(cause, frame); at >= 0 {
			if n := sharedLength(frames[i:], cause[at:]); n >= shortest {
				note := fmt.Sprintf("    ... %d lines matching cause stack trace ...", n-2)
				return slices.Replace(frames, i+1, i+n-1, p.style(note, "undefined"))
			}
		}
	}
	return frames
}

func sharedLength(a, b []string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// collapseRecursion replaces the repeats of a run of frames by a note.
func (p *printer) collapseRecursion(frames []string) []string {
	const longStack, fewestSaved, longestRun = 10, 3, 64
	if len(frames) <= longStack || len(frames)-len(slices.Compact(slices.Sorted(slices.Values(frames)))) <= fewestSaved {
		return frames
	}
	var kept []string
	for len(frames) > 0 {
		run, repeats := 1, 0
		for n := 1; n <= min(len(frames)/2, longestRun); n++ {
			if times := sharedLength(frames, frames[n:]) / n; times*n >= fewestSaved && times*n > repeats*run {
				run, repeats = n, times
			}
		}
		kept = append(kept, frames[:run]...)
		frames = frames[run*(repeats+1):]
		if repeats > 0 {
			what := "lines ..."
			if repeats > 1 {
				what = fmt.Sprintf("%d lines %d times...", run, repeats)
			}
			kept = append(kept, p.style(fmt.Sprintf("    ... collapsed %d duplicate lines matching above %s", run*repeats, what), "undefined"))
		}
	}
	return kept
}

// colorFrame greys out the runtime's own frames and the working directory, and underlines package names.
func (p *printer) colorFrame(frame, cwd string) string {
	if strings.HasPrefix(frame, "    at node:") || strings.HasPrefix(frame, "    at ") && strings.Contains(frame, " (node:") {
		return p.style(frame, "undefined")
	}
	const packages = "/node_modules/"
	pieces := strings.Split(frame, packages)
	for i, piece := range pieces[1:] {
		name, _, _ := strings.Cut(piece, "/")
		if rest, found := strings.CutPrefix(piece, name+"/"); found && strings.HasPrefix(name, "@") {
			scoped, _, _ := strings.Cut(rest, "/")
			name += "/" + scoped
		}
		pieces[i+1] = p.style(name, "module") + piece[len(name):]
	}
	frame = strings.Join(pieces, packages)

	before, after, found := strings.Cut(frame, cwd+"/")
	if !found || cwd == "" {
		return frame
	}
	before = strings.TrimSuffix(before, "file://")
	grey := frame[len(before) : len(frame)-len(after)]
	if opened, ok := strings.CutSuffix(before, "("); ok {
		before, grey = opened, "("+grey
		if closed, ok := strings.CutSuffix(after, ")"); ok {
			after = closed + p.style(")", "undefined")
		}
	}
	return before + p.style(grey, "undefined") + after
}
