package worker

// This file reads the arguments of the Worker constructor.

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gonode/gonode/runtime"
	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/loader"
	"github.com/gonode/gonode/runtime/options"
)

const evalName = "[worker eval]"

// A program is what a worker runs: a file, or else code.
type program struct{ path, code, inputType string }

func (p program) run(l *loader.Loader) {
	if p.path != evalName {
		l.RunMain(p.path)
	} else {
		l.Eval(evalName, p.code, p.inputType)
	}
}

func readProgram(rt *runtime.Runtime, v js.Value, given *js.Object) program {
	url := js.AsObject(v)
	switch eval := js.Get(given, "eval"); {
	case eval.ToBoolean() && !js.IsString(v):
		panic(rt.InvalidArgValue("options.eval", eval, "must be false when 'filename' is not a string"))
	case eval.ToBoolean():
		return program{path: evalName, code: js.ToString(v)}
	case js.Get(url, "protocol").String() == "data:":
		return program{evalName, "import " + strconv.Quote(js.Get(url, "href").String()), "module"}
	case js.Get(url, "href").ToBoolean() && js.Get(url, "protocol").ToBoolean():
		return program{path: rt.Invoke(rt.Require("url"), "fileURLToPath", url).String()}
	case !js.IsString(v):
		panic(rt.InvalidArgType("filename", v, "string", "URL"))
	}
	path, advice := v.String(), ""
	switch {
	case filepath.IsAbs(path):
		return program{path: filepath.Clean(path)}
	case strings.HasPrefix(path, "./") || strings.HasPrefix(path, "../"):
		return program{path: cmp.Or(rt.Bundle.Relative(path), filepath.Join(rt.Dir.Get(), path))}
	case strings.HasPrefix(path, "file://"):
		advice = " Wrap file:// URLs with `new URL`."
	case strings.HasPrefix(path, "data:text/javascript"):
		advice = " Wrap data: URLs with `new URL`."
	}
	panic(rt.TypeError("ERR_WORKER_PATH", `The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.%s Received "%s"`, advice, path))
}

func readStrings(rt *runtime.Runtime, given *js.Object, key string) (texts []string) {
	if v := js.Get(given, key); v.ToBoolean() {
		for _, element := range rt.CheckArray(v, "options."+key) {
			texts = append(texts, rt.Call(rt.Intrinsic("String"), js.Undefined, element).String())
		}
	}
	return texts
}

func readEnv(rt *runtime.Runtime, v js.Value) *runtime.Env {
	switch {
	case js.IsNullish(v):
		return runtime.NewEnv(rt.Env.Entries())
	case v == shareEnv(rt):
		return rt.Env
	case !js.IsObject(v):
		panic(rt.InvalidArgType("options.env", v, "object", "undefined", "null", "worker_threads.SHARE_ENV"))
	}
	env := runtime.NewEnv(nil)
	for _, key := range js.Keys(js.AsObject(v), false) {
		env.Set(key.String(), js.ToString(js.Get(js.AsObject(v), js.KeyOf(key))))
	}
	return env
}

// readFlags returns the parent's flags, unless the worker is given its own or another NODE_OPTIONS.
func readFlags(rt *runtime.Runtime, given *js.Object, env *runtime.Env) runtime.Flags {
	args, nodeOptions := readStrings(rt, given, "execArgv"), env.Get("NODE_OPTIONS")
	if !js.Get(given, "execArgv").ToBoolean() {
		if nodeOptions == rt.Env.Get("NODE_OPTIONS") {
			return rt.Flags
		}
		args = rt.Flags.ExecArgv
	}
	if _, err := options.Parse(nodeOptions, nil); err != nil {
		panic(rt.Error("ERR_WORKER_INVALID_EXEC_ARGV", "Initiated Worker with invalid NODE_OPTIONS env variable: %s", err))
	}
	line, err := options.Parse(nodeOptions, args)
	if err != nil || line.Has("title") && !rt.Flags.Has("title") {
		panic(rt.Error("ERR_WORKER_INVALID_EXEC_ARGV", "Initiated Worker with invalid execArgv flags: %s", strings.Join(args, ", ")))
	}
	line.OnRead = rt.Flags.OnRead
	return line.Flags
}

// limits is a worker's resourceLimits, in MiB by name.
type limits map[string]float64

const heapLimit = "maxOldGenerationSizeMb"

var limitNames = [...]string{"maxYoungGenerationSizeMb", heapLimit, "codeRangeSizeMb", "stackSizeMb"}

func readLimits(v js.Value) limits {
	l := limits{}
	for _, name := range limitNames {
		if size := js.Get(js.AsObject(v), name); js.IsNumber(size) {
			l[name] = size.ToFloat()
		}
	}
	return l
}

func (l limits) object(rt *runtime.Runtime) *js.Object {
	o := rt.NewObject()
	if l != nil { // as it is in the main thread
		for i, usual := range [...]float64{192, 4096, 0, 4} {
			js.Put(o, limitNames[i], js.Num(cmp.Or(l[limitNames[i]], usual)))
		}
	}
	return o
}
