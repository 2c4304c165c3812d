package loader

import (
	"os"
	"strings"

	"github.com/gonode/gonode/modules/url/weburl"
	"github.com/gonode/gonode/runtime/loader/resolve"
)

// FollowSourceMaps says whether stacks follow the source maps that files name.
func (l *Loader) FollowSourceMaps(follow bool) {
	if l.LoadSourceMap = nil; follow {
		l.LoadSourceMap = ReadSourceMap
	}
}

// FollowsSourceMaps returns what FollowSourceMaps was last told.
func (l *Loader) FollowsSourceMaps() bool { return l.LoadSourceMap != nil }

// ReadSourceMap returns the map that a source, given by its path or URL, refers to, and the URL
// that the map's own paths are relative to. A map that cannot be read is empty.
func ReadSourceMap(source, reference string) (url string, data []byte) {
	url = fileOrURL(source)
	if rest, inline := strings.CutPrefix(reference, "data:"); inline {
		header, body, _ := strings.Cut(rest, ",")
		return url, []byte(decodeData(header, body))
	}
	base, _ := weburl.Parse(url, nil)
	if target, ok := weburl.Parse(reference, &base); ok {
		url = target.String()
		data, _ = os.ReadFile(resolve.FilePath(url))
	}
	return url, data
}
