package options

// Given is the value of an option that was given without one.
const Given = "true"

// An Option is one of the command line's.
type Option struct {
	Name, Short string
	// Value names the option's argument, and is "" if it takes none.
	Value string
	// Optional says that the argument may be left out, and so must follow an "=".
	Optional bool
	Choices  []string
	// Help is "" for an option that --help leaves to the manual.
	Help string
	// CommandLineOnly keeps an option out of NODE_OPTIONS.
	CommandLineOnly bool
	// Refused is an option of Node's that gonode cannot honour.
	Refused bool
}

// Table lists every option. It must not be changed.
var Table = []Option{
	{Name: "eval", Short: "e", Value: "code", Help: "run code", CommandLineOnly: true},
	{Name: "print", Short: "p", Help: "run code and print its value", CommandLineOnly: true},
	{Name: "check", Short: "c", Help: "check the script's syntax without running it", CommandLineOnly: true},
	{Name: "interactive", Short: "i", Help: "start the REPL, even without a terminal", CommandLineOnly: true},
	{Name: "require", Short: "r", Value: "module", Help: "load a CommonJS module first"},
	{Name: "import", Value: "module", Help: "load an ES module first"},
	{Name: "env-file", Value: "file", Help: "read environment variables from a file", CommandLineOnly: true},
	{Name: "env-file-if-exists", Value: "file", CommandLineOnly: true},
	{Name: "run", Value: "name", Help: "run a script of package.json", CommandLineOnly: true},
	{Name: "watch", Help: "run again when a loaded file changes"},
	{Name: "watch-path", Value: "path"},
	{Name: "watch-kill-signal", Value: "signal"},
	{Name: "watch-preserve-output"},
	{Name: "test", Help: "run the test files, or those that match the arguments", CommandLineOnly: true},
	{Name: "test-concurrency", Value: "files", CommandLineOnly: true},
	{Name: "test-force-exit", CommandLineOnly: true},
	{Name: "test-global-setup", Value: "module"},
	{Name: "test-isolation", Value: "mode", Choices: []string{"process", "none"}},
	{Name: "test-name-pattern", Value: "pattern"},
	{Name: "test-only"},
	{Name: "test-reporter", Value: "name"},
	{Name: "test-reporter-destination", Value: "file"},
	{Name: "test-shard", Value: "index/total"},
	{Name: "test-skip-pattern", Value: "pattern"},
	{Name: "test-timeout", Value: "ms", CommandLineOnly: true},
	{Name: "test-update-snapshots", CommandLineOnly: true},
	{Name: "trace-loop", Value: "file", Optional: true, Help: "show the event loop; file ends in .html or .json", CommandLineOnly: true},
	{Name: "compile", Value: "script", Help: "bundle a program into one executable", CommandLineOnly: true},
	{Name: "output", Short: "o", Value: "file", Help: "name that executable", CommandLineOnly: true},
	{Name: "version", Short: "v", Help: "print the version", CommandLineOnly: true},
	{Name: "v8-options", CommandLineOnly: true},
	{Name: "help", Short: "h", Help: "print this help", CommandLineOnly: true},

	{Name: "input-type", Value: "type", Choices: []string{"commonjs", "module", "commonjs-typescript", "module-typescript"}},
	{Name: "conditions", Short: "C", Value: "condition"},
	{Name: "loader", Value: "module"},
	{Name: "no-strip-types"},
	{Name: "no-require-module"},
	{Name: "no-experimental-detect-module"},
	{Name: "experimental-test-module-mocks"},
	{Name: "experimental-vm-modules"},
	{Name: "abort-on-uncaught-exception"},
	{Name: "openssl-legacy-provider"},
	{Name: "preserve-symlinks"},
	{Name: "preserve-symlinks-main"},
	{Name: "enable-source-maps"},
	{Name: "unhandled-rejections", Value: "mode", Choices: []string{"throw", "strict", "warn", "warn-with-error-code", "none"}},
	{Name: "no-warnings"},
	{Name: "trace-warnings"},
	{Name: "disable-warning", Value: "code"},
	{Name: "redirect-warnings", Value: "file"},
	{Name: "no-deprecation"},
	{Name: "throw-deprecation"},
	{Name: "trace-deprecation"},
	{Name: "pending-deprecation"},
	{Name: "title", Value: "title"},
	{Name: "dns-result-order", Value: "order", Choices: []string{"verbatim", "ipv4first", "ipv6first"}},
	{Name: "no-network-family-autoselection"},
	{Name: "network-family-autoselection-attempt-timeout", Value: "ms"},
	{Name: "max-http-header-size", Value: "bytes"},
	{Name: "insecure-http-parser"},
	{Name: "use-env-proxy"},
	{Name: "use-bundled-ca"},
	{Name: "tls-cipher-list", Value: "list"},
	{Name: "tls-keylog", Value: "file"},
	{Name: "tls-min-v1.0"},
	{Name: "tls-min-v1.1"},
	{Name: "tls-min-v1.2"},
	{Name: "tls-min-v1.3"},
	{Name: "tls-max-v1.2"},
	{Name: "tls-max-v1.3"},
	{Name: "expose-gc"},
	{Name: "stack-trace-limit", Value: "frames"},
	{Name: "max-old-space-size", Value: "MiB"},

	// These ask for what gonode always does.
	{Name: "experimental-transform-types"},
	{Name: "experimental-wasm-modules"},
	{Name: "experimental-top-level-await"},
	{Name: "experimental-repl-await"},
	{Name: "experimental-abortcontroller"},
	{Name: "experimental-global-webcrypto"},
	{Name: "experimental-websocket"},
	{Name: "experimental-specifier-resolution", Value: "mode"},
	{Name: "no-webstorage"},
	{Name: "zero-fill-buffers"},
	{Name: "disable-sigusr1"},
	{Name: "experimental-modules"},
	{Name: "experimental-json-modules"},
	{Name: "experimental-import-meta-resolve"},
	{Name: "experimental-worker"},
	{Name: "experimental-fetch"},
	{Name: "use-openssl-ca"},
	{Name: "use-system-ca"},
	{Name: "no-addons"},
	{Name: "trace-uncaught"},

	// These only tune V8.
	{Name: "max-semi-space-size", Value: "MiB"},
	{Name: "min-semi-space-size", Value: "MiB"},
	{Name: "semi-space-growth-factor", Value: "factor"},
	{Name: "initial-old-space-size", Value: "MiB"},
	{Name: "initial-heap-size", Value: "MiB"},
	{Name: "max-heap-size", Value: "MiB"},
	{Name: "max-old-space-size-percentage", Value: "percent"},
	{Name: "gc-global"},
	{Name: "lite-mode"},
	{Name: "max-lazy"},
	{Name: "single-threaded"},
	{Name: "sparkplug"},
	{Name: "maglev"},
	{Name: "no-flush-bytecode"},
	{Name: "no-concurrent-recompilation"},
	{Name: "async-stack-traces"},
	{Name: "no-node-snapshot"},
	{Name: "disable-wasm-trap-handler"},
	{Name: "stack-size", Value: "KiB"},
	{Name: "v8-pool-size", Value: "threads"},
	{Name: "gc-interval", Value: "allocations"},
	{Name: "optimize-for-size"},
	{Name: "jitless"},
	{Name: "no-opt"},
	{Name: "no-lazy"},
	{Name: "harmony"},
	{Name: "use-largepages", Value: "mode"},

	{Name: "inspect", Value: "port", Optional: true, Refused: true},
	{Name: "inspect-brk", Value: "port", Optional: true, Refused: true},
	{Name: "permission", Refused: true},
	{Name: "experimental-test-coverage", Refused: true},
}
