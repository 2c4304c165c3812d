package url

import (
	goruntime "runtime"
	"strings"

	"github.com/gonode/gonode/modules/path/pathstyle"
	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/runtime/bind"
	js "github.com/gonode/gonode/runtime/engine"
)

func (m *Module) defineFiles(exports bind.Props) {
	windows := func(c js.Call) bool { return js.Get(js.AsObject(c.Argument(1)), "windows").ToBoolean() }
	exports.Method("pathToFileURL", 2, func(c js.Call) js.Value {
		return m.New(m.fromPath(m.rt.CheckString(c.Argument(0), "path"), windows(c)))
	})
	exports.Method("fileURLToPath", 1, func(c js.Call) js.Value { return js.Str(m.toPath(c.Argument(0), windows(c), true)) })
	exports.Method("fileURLToPathBuffer", 1, func(c js.Call) js.Value { return m.rt.NewBuffer([]byte(m.toPath(c.Argument(0), windows(c), false))) })
}

// FilePath is url.fileURLToPath.
func (m *Module) FilePath(v js.Value) string { return m.toPath(v, false, true) }

// toPath returns the path of a file URL. Unless it is to be text, any byte may be encoded in it.
func (m *Module) toPath(v js.Value, windows, asText bool) string {
	rt := m.rt
	if js.IsString(v) {
		v = m.New(m.Parse(js.ToString(v)))
	} else if !Is(v) {
		panic(rt.InvalidArgType("path", v, "string", "URL"))
	}
	field := func(name string) string { return js.ToString(js.Get(js.AsObject(v), name)) }
	refuse := func(reason string) {
		err := rt.TypeError("ERR_INVALID_FILE_URL_PATH", "File URL path %s", reason)
		js.Put(err, "input", v)
		panic(err)
	}
	host, path := field("hostname"), field("pathname")
	switch upper := strings.ToUpper(path); {
	case field("protocol") != "file:":
		panic(rt.TypeError("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file"))
	case host != "" && !windows:
		panic(rt.TypeError("ERR_INVALID_FILE_URL_HOST", `File URL host must be "localhost" or empty on %s`, goruntime.GOOS))
	case asText && windows && (strings.Contains(upper, "%2F") || strings.Contains(upper, "%5C")):
		refuse(`must not include encoded \ or / characters`)
	case asText && strings.Contains(upper, "%2F"):
		refuse("must not include encoded / characters")
	case windows:
		path = strings.ReplaceAll(path, "/", `\`)
	}
	if asText {
		path = m.decode(path)
	} else {
		path, _ = weburl.Decode(path)
	}
	switch {
	case !windows:
		return path
	case host != "":
		return `\\` + weburl.ToUnicode(host) + path
	case len(path) < 3 || path[1]|0x20 < 'a' || path[1]|0x20 > 'z' || path[2] != ':':
		refuse("must be absolute")
	}
	return path[1:]
}

func (m *Module) fromPath(path string, windows bool) weburl.URL {
	style, resolved := pathstyle.Posix, path
	if windows {
		style = pathstyle.Win32
	}
	if !windows || !strings.HasPrefix(path, `\\`) {
		resolved = style.Resolve(m.rt.Dir.Get, path)
		if (strings.HasSuffix(path, "/") || strings.HasSuffix(path, style.Separator())) && !strings.HasSuffix(resolved, style.Separator()) {
			resolved += "/"
		}
	}
	if !windows {
		return weburl.FromPath(resolved)
	}
	share, onServer := strings.CutPrefix(strings.Replace(resolved, `\\?\UNC\`, `\\`, 1), `\\`)
	if !onServer {
		return weburl.FromPath(strings.ReplaceAll(resolved, `\`, "/"))
	}
	host, rest, found := strings.Cut(share, `\`)
	if !found {
		panic(m.rt.InvalidArgValue("path", js.Str(resolved), "Missing UNC resource path"))
	} else if host == "" {
		panic(m.rt.InvalidArgValue("path", js.Str(resolved), "Empty UNC servername"))
	}
	u := weburl.FromPath(strings.ReplaceAll(rest, `\`, "/"))
	u.SetHostname(host)
	return u
}
