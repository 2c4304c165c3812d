package syntax

import (
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/gonode/gonode/runtime/late"
)

// transform has esbuild print src again as plain JavaScript, without types.
func transform(src string, options Options, name string) (*Text, error) {
	settings := api.TransformOptions{
		Sourcefile:     name,
		Sourcemap:      api.SourceMapExternal,
		SourcesContent: api.SourcesContentExclude,
		Charset:        api.CharsetUTF8,
		LogLevel:       api.LogLevelSilent,
	}
	if options.TypeScript {
		// As on Node, an import is dropped only if it says "type".
		settings.Loader = api.LoaderTS
		settings.TsconfigRaw = `{"compilerOptions":{"verbatimModuleSyntax":true}}`
		settings.Supported = map[string]bool{"decorators": false}
	}
	late.Compilers()
	result := api.Transform(src, settings)
	if len(result.Errors) == 0 {
		return &Text{Original: src, Code: string(result.Code), transformMap: result.Map}, nil
	}
	first := result.Errors[0]
	failure := &Error{Message: first.Text, Text: &Text{Original: src, Code: src}}
	if at := first.Location; at != nil {
		failure.Offset = min(failure.Text.lineStart(at.Line)+at.Column, len(src))
	}
	return nil, failure
}

// StripTypes returns TypeScript as JavaScript, with a source map that leads back. Its error is an *Error.
func StripTypes(src, name string) (code string, sourceMap []byte, err error) {
	text, err := transform(src, Options{TypeScript: true}, name)
	if err != nil {
		return "", nil, err
	}
	return text.Code, text.transformMap, nil
}

// SourceMapURL returns the target of the source's sourceMappingURL comment, if it has one.
func SourceMapURL(src string) string {
	const directive = "//# sourceMappingURL="
	at := strings.LastIndex(src, directive)
	if at < 0 {
		return ""
	}
	line := firstLine(src[at+len(directive):])
	if strings.ContainsAny(line, "\"'`") { // it is in a string
		return ""
	}
	return strings.TrimSpace(line)
}
