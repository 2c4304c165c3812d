// Package options reads Node's command line, NODE_OPTIONS and a worker's execArgv.
package options

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/gonode/gonode/runtime"
)

// A CommandLine is a parsed list of options, and what follows them.
type CommandLine struct {
	runtime.Flags
	// Args is the script and its arguments.
	Args []string
}

// value collects each use of one option.
type value struct {
	line *CommandLine
	name string
	// opposite says that this is the spelling that takes the option back.
	opposite bool
}

func (v value) String() string { return "" }
func (v value) Type() string   { return "" }

func (v value) Set(text string) error {
	if v.line.Other[v.name] = append(v.line.Other[v.name], text); v.opposite {
		delete(v.line.Other, v.name)
	}
	return nil
}

// canonical gives an option's spellings one name.
func canonical(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	switch name = strings.ReplaceAll(name, "_", "-"); strings.TrimPrefix(name, "no-") {
	case "experimental-loader", "experimental-strip-types", "experimental-require-module", "experimental-webstorage", "experimental-test-isolation":
		name = strings.Replace(name, "experimental-", "", 1)
	case "enable-network-family-autoselection":
		name = strings.Replace(name, "enable-", "", 1)
	}
	return pflag.NormalizedName(name)
}

// Parse reads the text of NODE_OPTIONS and then the arguments, up to the first that is no option.
// Its errors are worded as Node's.
func Parse(nodeOptions string, args []string) (*CommandLine, error) {
	line := &CommandLine{Flags: runtime.Flags{Other: map[string][]string{}}}
	if nodeOptions != "" {
		words, err := split(nodeOptions)
		if err == nil {
			_, err = line.read(words, true)
		}
		if err != nil {
			return nil, err
		}
	}
	rest, err := line.read(args, false)
	if err != nil {
		return nil, err
	}
	if line.Has("print") && !line.Has("eval") && len(rest) > 0 && !slices.Contains(args[:len(args)-len(rest)], "--") {
		// -p takes the code that -e would, and more options may follow it.
		line.Other["eval"] = rest[:1]
		if rest, err = line.read(rest[1:], false); err != nil {
			return nil, err
		}
	}
	if code := line.Get("eval"); strings.HasPrefix(code, `\-`) { // which is how code can begin with a minus sign
		line.Other["eval"] = []string{code[1:]}
	}
	line.Args = rest
	line.ExecArgv = slices.DeleteFunc(slices.Clone(args[:len(args)-len(rest)]), func(arg string) bool {
		return arg == "--" || strings.HasPrefix(arg, "--trace-loop") // a forked child would write over the trace
	})
	line.derive()
	return line, line.check()
}

func (line *CommandLine) read(args []string, fromEnv bool) (rest []string, err error) {
	if len(args) == 0 || !strings.HasPrefix(args[0], "-") {
		return args, nil
	}
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	set.SetInterspersed(false)
	set.SetNormalizeFunc(canonical)
	for _, option := range Table {
		if fromEnv && option.CommandLineOnly {
			continue
		}
		flag := set.VarPF(value{line, option.Name, false}, option.Name, option.Short, "")
		if option.Value == "" || option.Optional {
			flag.NoOptDefVal = Given
		}
		if opposite, negative := strings.CutPrefix(option.Name, "no-"); option.Value == "" && option.Short == "" {
			if !negative {
				opposite = "no-" + opposite
			}
			set.VarPF(value{line, option.Name, true}, opposite, "", "").NoOptDefVal = Given
		}
	}
	if err := set.Parse(args); err != nil {
		return nil, reword(err, args, fromEnv)
	}
	return set.Args(), nil
}

func reword(err error, args []string, fromEnv bool) error {
	spelling := func(name, shorthands string) string {
		prefix := "--" + name
		if shorthands != "" {
			prefix = "-" + shorthands
		}
		if at := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, prefix) }); at >= 0 {
			return args[at]
		}
		return prefix
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return fmt.Errorf("%s requires an argument", spelling(missing.GetSpecifiedName(), missing.GetSpecifiedShortnames()))
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return fmt.Errorf("bad option: %w", err)
	}
	given := spelling(unknown.GetSpecifiedName(), unknown.GetSpecifiedShortnames())
	if fromEnv {
		return fmt.Errorf("%s is not allowed in NODE_OPTIONS", given)
	}
	return fmt.Errorf("bad option: %s", given)
}

func (line *CommandLine) check() error {
	for _, option := range Table {
		given := line.Get(option.Name)
		switch {
		case !line.Has(option.Name):
		case option.Refused:
			return fmt.Errorf("--%s is not supported by gonode", option.Name)
		case option.Choices != nil && !slices.Contains(option.Choices, given):
			return fmt.Errorf("invalid value for --%s", option.Name)
		}
	}
	if line.Has("tls-min-v1.3") && line.Has("tls-max-v1.2") {
		return errors.New("either --tls-min-v1.3 or --tls-max-v1.2 can be used, not both")
	}
	if line.Has("check") && line.Has("eval") {
		return errors.New("either --check or --eval can be used, not both")
	}
	return nil
}

// split divides NODE_OPTIONS at spaces. Double quotes protect them, and within those a backslash
// protects anything.
func split(text string) (words []string, err error) {
	var word []byte
	quoted := false
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text) && quoted:
			return nil, errors.New("invalid value for NODE_OPTIONS (unterminated string)")
		case i == len(text) || text[i] == ' ' && !quoted:
			if len(word) > 0 {
				words, word = append(words, string(word)), nil
			}
		case text[i] == '"':
			quoted = !quoted
		case text[i] == '\\' && quoted && i+1 < len(text):
			i++
			fallthrough
		default:
			word = append(word, text[i])
		}
	}
	return words, nil
}

// derive fills in the options that the runtime itself reads.
func (line *CommandLine) derive() {
	line.Require, line.Import, line.Conditions = line.Other["require"], line.Other["import"], line.Other["conditions"]
	line.Loaders, line.InputType = line.Other["loader"], line.Get("input-type")
	line.NoTypeScript, line.NoRequireModule = line.Has("no-strip-types"), line.Has("no-require-module")
	line.NoDetectModule = line.Has("no-experimental-detect-module")
	line.UnhandledRejections, line.EnableSourceMaps = line.Get("unhandled-rejections"), line.Has("enable-source-maps")
	line.PreserveSymlinks, line.PreserveSymlinksMain = line.Has("preserve-symlinks"), line.Has("preserve-symlinks-main")
}
