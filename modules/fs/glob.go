package fs

import (
	"path"

	"github.com/gonode/gonode/modules/fs/glob"
	"github.com/gonode/gonode/modules/stream"
	js "github.com/gonode/gonode/runtime/engine"
)

// globBatch is how many matches a search finds before its iterator is given them.
const globBatch = 256

// A search is one call of glob.
type search struct {
	*module
	glob.Search
	cwd     string // as given
	exclude *js.Object
	typed   bool
	found   []glob.Entry
}

func (a *args) search() *search {
	given := a.rt.CheckOptions(a.at(1), "options")
	s := &search{module: a.module, cwd: ".", typed: js.Get(given, "withFileTypes").ToBoolean()}
	if s.Root = a.rt.Dir.Get(); !js.IsNullish(js.Get(given, "cwd")) {
		cwd := a.checkPath(js.Get(given, "cwd"), "options.cwd")
		s.cwd, s.Root = cwd.Given, a.resolve(cwd)
	}
	if follow := js.Get(given, "followSymlinks"); !js.IsNullish(follow) {
		s.FollowSymlinks = a.rt.CheckBool(follow, "options.followSymlinks")
	}
	switch exclude := js.Get(given, "exclude"); {
	case js.IsFunction(exclude):
		s.exclude = js.AsObject(exclude)
	case js.IsArray(exclude):
		for _, pattern := range a.rt.CheckStrings(exclude, "options.exclude") {
			s.Exclude = append(s.Exclude, glob.Compile(s.Full(pattern)))
		}
	case !js.IsNullish(exclude):
		panic(a.rt.InvalidArgType("options.exclude", exclude, "string[]", "function"))
	}
	if !js.IsObject(a.at(0)) && a.at(0) != js.Null {
		s.Patterns = []glob.Pattern{glob.Compile(a.rt.CheckString(a.at(0), "patterns"))}
		return s
	}
	for _, pattern := range a.rt.CheckStrings(a.at(0), "patterns") {
		s.Patterns = append(s.Patterns, glob.Compile(pattern))
	}
	return s
}

func (s *search) valueOf(e glob.Entry) js.Value {
	if !s.typed {
		return js.Str(e.Path)
	}
	full := e.Path
	if !path.IsAbs(full) {
		full = path.Join(s.cwd, full)
	}
	return s.newDirent(js.Str(path.Base(full)), js.Str(path.Dir(full)), e.Type)
}

// walk adds the matches to found. full, if set, is asked at each batch whether to go on.
func (s *search) walk(w *worker, full func() js.Value) (err error) {
	if s.exclude != nil {
		s.Prune = func(e glob.Entry, byName bool) bool {
			if byName && !s.typed {
				e.Path = path.Base(e.Path)
			}
			pruned := true
			if err == nil {
				pruned, err = w.ask(func() js.Value { return js.Bool(s.rt.Call(s.exclude, js.Undefined, s.valueOf(e)).ToBoolean()) })
			}
			return pruned || err != nil
		}
	}
	for e := range s.All() {
		more := err == nil && w.Err() == nil
		if s.found = append(s.found, e); more && full != nil && len(s.found) == globBatch {
			more, err = w.ask(full)
		}
		if !more {
			break
		}
	}
	return err
}

func (s *search) take() []js.Value {
	values := make([]js.Value, len(s.found))
	for i, e := range s.found {
		values[i] = s.valueOf(e)
	}
	s.found = nil
	return values
}

func globAll(a *args) task {
	s := a.search()
	return task{asks: s.exclude != nil, work: func(w *worker) (result, error) {
		err := s.walk(w, nil)
		return func(*worker) js.Value { return s.rt.NewArray(s.take()...) }, err
	}}
}

// globEach is the glob of fs/promises, which searches no further ahead than one batch.
func (m *module) globEach(c js.Call) js.Value {
	a := &args{module: m, values: js.Rest(c, 0), form: promiseForm}
	var (
		ready         []js.Value
		paused        *js.Deferred // the search's question, which waits until ready is empty
		started, over bool
		failure       js.Value
		next, waiting = (func(stream.Result))(nil), stream.Result(nil)
	)
	begin := func() {
		s := a.search()
		full := func() js.Value {
			question := m.rt.NewPromise()
			ready, paused = s.take(), question
			next(waiting)
			return question.Promise
		}
		m.start(task{asks: true, work: func(w *worker) (result, error) { return nil, s.walk(w, full) }}, promiseForm, func(_, err js.Value) {
			if ready, over, failure = s.take(), true, err; waiting != nil {
				next(waiting)
			}
		})
	}
	next = func(give stream.Result) {
		switch waiting = nil; {
		case failure != nil || over && len(ready) == 0:
			give(nil, failure)
		case len(ready) > 0:
			value := ready[0]
			ready = ready[1:]
			give(value, nil)
		case !started:
			waiting, started = give, true
			begin()
		default:
			waiting = give
			paused.Resolve(js.True)
		}
	}
	return stream.Load(m.rt).Generate(stream.Source{Next: next, Stop: func(_ js.Value, done stream.Done) {
		if paused != nil {
			paused.Resolve(js.False)
		}
		done(nil)
	}})
}
