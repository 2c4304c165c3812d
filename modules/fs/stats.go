package fs

import (
	"errors"
	"io/fs"
	"math"
	"math/big"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/gonode/gonode/modules/fs/disk"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

// fileTypes are the kinds of file, in the order of libuv's numbers for them, from 1.
var fileTypes = [...]struct {
	test  string
	bits  int64
	goBit fs.FileMode
}{
	{"isFile", unix.S_IFREG, 0},
	{"isDirectory", unix.S_IFDIR, fs.ModeDir},
	{"isSymbolicLink", unix.S_IFLNK, fs.ModeSymlink},
	{"isFIFO", unix.S_IFIFO, fs.ModeNamedPipe},
	{"isSocket", unix.S_IFSOCK, fs.ModeSocket},
	{"isCharacterDevice", unix.S_IFCHR, fs.ModeDevice | fs.ModeCharDevice},
	{"isBlockDevice", unix.S_IFBLK, fs.ModeDevice},
}

var (
	statsFields   = []string{"dev", "mode", "nlink", "uid", "gid", "rdev", "blksize", "ino", "size", "blocks", "atimeMs", "mtimeMs", "ctimeMs", "birthtimeMs"}
	statsShape    = js.NewShape(statsFields...)
	bigStatsShape = js.NewShape(slices.Concat(statsFields, []string{"atimeNs", "mtimeNs", "ctimeNs", "birthtimeNs"})...)
	statfsShape   = js.NewShape("type", "bsize", "frsize", "blocks", "bfree", "bavail", "files", "ffree")
)

func (m *module) statsClass(bigint bool) *bind.Class {
	if m.stats == nil {
		m.defineStats()
	}
	if bigint {
		return m.bigStats
	}
	return m.stats
}

func (m *module) defineStats() {
	base := m.rt.NewClass(bind.ClassSpec{Name: "StatsBase", Style: bind.FunctionStyle})
	for _, t := range fileTypes {
		base.Method(t.test, 0, func(c js.Call) js.Value {
			mode := js.Get(js.AsObject(c.This), "mode")
			if js.IsBigInt(mode) {
				mode = js.Str(mode.String())
			}
			return js.Bool(mode.ToInteger()&unix.S_IFMT == t.bits)
		})
	}
	subclass := func(name string) *bind.Class {
		class := m.rt.NewClass(bind.ClassSpec{Name: name, Length: 14, Style: bind.FunctionStyle, Extends: base.Constructor, Init: func(this *js.Object, c js.Call) {
			m.rt.WarnOnce("fs.Stats constructor is deprecated.", "DeprecationWarning", "DEP0180")
			for i, field := range statsFields {
				js.Put(this, field, c.Argument(i))
			}
		}})
		// Most callers never read the dates, so each is made when it is first wanted.
		for _, field := range [...]string{"atime", "mtime", "ctime", "birthtime"} {
			set := func(c js.Call) js.Value {
				js.Define(c.This.ToObject(m.rt.VM), field, c.Argument(0), js.Hidden)
				return c.Argument(0)
			}
			class.With(js.Enumerable|js.Configurable).Accessor(field, func(c js.Call) js.Value {
				ms := m.rt.Call(m.rt.Intrinsic("Number"), js.Undefined, js.Get(js.AsObject(c.This), field+"Ms")).ToFloat()
				return set(js.Call{This: c.This, Arguments: []js.Value{m.rt.Construct(m.rt.Intrinsic("Date"), js.Num(math.Floor(ms+0.5)))}})
			}, set)
		}
		return class
	}
	m.stats, m.bigStats = subclass("Stats"), subclass("BigIntStats")
}

func (m *module) number(n uint64, bigint bool) js.Value {
	if bigint {
		return js.BigInt(new(big.Int).SetUint64(n))
	}
	return m.rt.Num(float64(n))
}

func (m *module) newStats(info *disk.Info, bigint bool) *js.Object {
	if bigint {
		return m.newBigStats(info)
	}
	last := &m.lastStats
	for i, n := range info.Numbers() {
		last.set(m, i, float64(n))
	}
	for i, t := range &info.Times {
		last.set(m, 10+i, float64(t.Sec)*1e3+float64(t.Nsec)/1e6)
	}
	return m.rt.Build(m.statsClass(false).Prototype, statsShape, last.values[:]...)
}

// lastStats holds the fields of the last Stats, most of which the next file shares.
type lastStats struct {
	numbers [14]float64
	values  [14]js.Value
}

func (l *lastStats) set(m *module, field int, n float64) {
	if l.numbers[field] != n || l.values[field] == nil {
		l.numbers[field], l.values[field] = n, m.rt.Num(n)
	}
}

func (m *module) newBigStats(info *disk.Info) *js.Object {
	var values [18]js.Value
	for i, n := range info.Numbers() {
		values[i] = m.number(n, true)
	}
	for i, t := range info.Times {
		ns := big.NewInt(t.Sec)
		values[14+i] = js.BigInt(ns.Add(ns.Mul(ns, big.NewInt(1e9)), big.NewInt(t.Nsec)))
		values[10+i] = js.BigInt(ns.Quo(ns, big.NewInt(1e6)))
	}
	return m.rt.Build(m.statsClass(true).Prototype, bigStatsShape, values[:]...)
}

// describing completes a task that fills in its worker's info.
func (a *args) describing(t task) task {
	if given := js.AsObject(a.at(1)); given != nil {
		t.bigint, t.optional = js.Get(given, "bigint") == js.True, js.Get(given, "throwIfNoEntry") == js.False
		t.signal = a.rt.CheckSignal(js.Get(given, "signal"), "options.signal")
	}
	return t
}

func (w *worker) described(err error) (result, error) {
	if w.optional && (disk.IsMissing(err) || errors.Is(err, unix.ENOTDIR)) {
		return func(*worker) js.Value { return js.Undefined }, nil
	}
	return func(w *worker) js.Value { return w.m.newStats(&w.info, w.bigint) }, err
}

func stat(a *args) task {
	return a.describing(task{path: a.path(0), work: func(w *worker) (result, error) { return w.described(w.info.Stat(w.path, w.pace)) }})
}

func lstat(a *args) task {
	return a.describing(task{path: a.path(0), work: func(w *worker) (result, error) { return w.described(w.info.Lstat(w.path, w.pace)) }})
}

func fstat(a *args) task {
	return a.describing(task{fd: a.fd(), work: func(w *worker) (_ result, err error) {
		w.info, err = disk.Fstat(w.fd)
		return w.described(err)
	}})
}

func statfs(a *args) task {
	m, path, bigint := a.module, a.path(0), a.option(1, "bigint") == js.True
	if m.statfs == nil {
		m.statfs = m.rt.NewClass(bind.ClassSpec{Name: "StatFs"})
	}
	return task{work: func(*worker) (result, error) {
		numbers, err := disk.Statfs(path)
		return func(*worker) js.Value {
			values := make([]js.Value, len(numbers))
			for i, n := range numbers {
				values[i] = m.number(n, bigint)
			}
			return m.rt.Build(m.statfs.Prototype, statfsShape, values...)
		}, err
	}}
}
