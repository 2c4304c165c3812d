package trace

// This file is the page: the files beside it, with the trace as JSON. The types here are those that
// page/model.js describes. Times are in nanoseconds, and a site is 1 more than its place in the list.

import (
	"embed"
	"encoding/json"
	"io"
	"strings"
	"time"

	"github.com/gonode/gonode/loop"
)

//go:embed page/page.html page/page.css page/*.js
var pageFiles embed.FS

type pageTrace struct {
	Files      []pageFile `json:"files"`
	Sites      []pageSite `json:"sites"`
	Loops      []pageLoop `json:"loops"`
	PoolSize   int        `json:"poolSize"`
	Unrecorded int        `json:"unrecorded"`

	trace *Trace
	sites map[*loop.Site]int
	files map[pageFile]int
	text  int
}

type pageFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

type pageSite struct {
	Function string `json:"fn"`
	File     int    `json:"file"`
	Line     int    `json:"line"`
}

type pageLoop struct {
	Name     string        `json:"name"`
	Events   []pageEvent   `json:"events"`
	Dropped  int           `json:"dropped"`
	Ending   string        `json:"ending"`
	End      time.Duration `json:"end"`
	Open     []pageOpen    `json:"open"`
	Findings []pageFinding `json:"findings"`
}

type pageEvent struct {
	Type      string        `json:"type"`
	Name      string        `json:"name"`
	Phase     string        `json:"phase"`
	Iteration uint64        `json:"iteration"`
	Queued    time.Duration `json:"queued"`
	Start     time.Duration `json:"start"`
	End       time.Duration `json:"end"`
	ID        uint64        `json:"id,omitempty"`
	By        uint64        `json:"by,omitempty"`
	Again     bool          `json:"again,omitempty"`
	Site      int           `json:"site,omitempty"`
	Function  int           `json:"fn,omitempty"`
	Stack     []int         `json:"stack,omitempty"`
	Poll      string        `json:"poll,omitempty"`
	Waited    time.Duration `json:"waited,omitempty"`
	Thread    int           `json:"thread,omitempty"`
	Delivered time.Duration `json:"delivered,omitempty"`
}

type pageOpen struct {
	Kind  string `json:"kind"`
	Site  int    `json:"site"`
	Count int    `json:"count"`
}

type pageFinding struct {
	Title   string        `json:"title"`
	Problem string        `json:"problem"`
	Remedy  string        `json:"remedy"`
	Site    int           `json:"site"`
	Count   int           `json:"count"`
	At      time.Duration `json:"at"`
}

func (p *pageTrace) site(site *loop.Site) int {
	const mostText = 8 << 20
	if site == nil || p.sites[site] != 0 {
		return p.sites[site]
	}
	file := pageFile{p.trace.file(site), site.Source}
	index, seen := p.files[file]
	if !seen {
		index, p.files[file] = len(p.Files), len(p.Files)
		if p.text += len(file.Text); p.text > mostText {
			p.text, file.Text = p.text-len(file.Text), ""
		}
		p.Files = append(p.Files, file)
	}
	p.Sites = append(p.Sites, pageSite{functionName(site), index, site.Line})
	p.sites[site] = len(p.Sites)
	return len(p.Sites)
}

func (p *pageTrace) event(e *Event) pageEvent {
	out := pageEvent{
		Type: [...]string{"phase", "callback", "tick", "promise", "output", "pool"}[e.Type], Name: e.Name, Phase: e.Phase.String(), Iteration: e.Iteration,
		Queued: e.Queued, Start: e.Start, End: e.End, ID: e.ID, By: e.By, Again: e.Again, Site: p.site(e.Site), Function: p.site(e.Function),
	}
	for _, site := range e.Stack {
		out.Stack = append(out.Stack, p.site(site))
	}
	if e.Poll != nil {
		out.Poll, out.Waited = e.Poll.String(), e.Poll.Waited
	} else if e.Pool != nil {
		out.Thread, out.Delivered = e.Pool.Thread+1, e.Pool.Delivered
	}
	return out
}

func (p *pageTrace) add(l *Loop) {
	out := pageLoop{Name: l.Name, Dropped: l.Dropped, Ending: l.Ending, End: l.End, Events: []pageEvent{}, Open: []pageOpen{}, Findings: []pageFinding{}}
	for i := range l.Events {
		if e := &l.Events[i]; !e.idle() {
			out.Events = append(out.Events, p.event(e))
		}
	}
	for _, open := range l.Open {
		out.Open = append(out.Open, pageOpen{open.Kind, p.site(open.Site), open.Count})
	}
	for _, f := range l.Findings {
		out.Findings = append(out.Findings, pageFinding{f.Title, f.Problem, f.Remedy, p.site(f.Site), f.Count, f.At})
	}
	p.Loops = append(p.Loops, out)
}

// WritePage writes one page of HTML that needs nothing else.
func (t *Trace) WritePage(w io.Writer) error {
	data := &pageTrace{PoolSize: t.PoolSize, Unrecorded: t.Unrecorded, trace: t, sites: map[*loop.Site]int{}, files: map[pageFile]int{}}
	for _, l := range t.Loops {
		data.add(l)
	}
	// Marshal escapes every "<", so no text of the program's can end the element that holds it.
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	read := func(names ...string) (text string) {
		for _, name := range names {
			content, _ := pageFiles.ReadFile("page/" + name) // embedded above
			text += string(content)
		}
		return text
	}
	_, err = strings.NewReplacer(
		"/* style */", read("page.css"), "/* trace */", string(encoded), "/* script */", read("model.js", "timeline.js", "player.js"),
	).WriteString(w, read("page.html"))
	return err
}
