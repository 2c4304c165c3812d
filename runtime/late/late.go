// Package late lets a program put off initialising the packages that most scripts never use. Code that is
// about to use one says so here. Only cmd/gonode puts any off: see its package postpone.
package late

// These do nothing unless the program's main function replaces them before it starts a runtime.
var (
	// Text comes before the use of vector code or character sets, and before goja's parser meets a name that is not ASCII.
	Text = func() {}
	// Modules comes before the use of any module that is not in modules/core, fs or os.
	Modules = func() {}
	// Compilers comes before the use of esbuild, wazero or regexp2.
	Compilers = func() {}
)
