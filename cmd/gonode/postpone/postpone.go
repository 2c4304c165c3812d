// Package postpone keeps Go from initialising, at start, the packages that most scripts never use. Their
// tables would otherwise take a sixth of an empty script's time and memory.
//
// Go keeps a record for each package's initialiser, and skips one that is marked as done. It runs the
// initialisers that are ready in order of path, and this package imports nothing, so its own comes before
// those that it marks. The test writes the list, and checks that nothing initialised at start needs it.
package postpone

import "unsafe"

//go:generate go test -update

// A task is Go's record. The addresses of its functions follow it.
type task struct{ state, functions uint32 }

const done = 2

func init() {
	growStack(0)
	for _, list := range [...][]*task{text[:], modules[:], compilers[:]} {
		for _, t := range list {
			if t.state == done {
				t.functions = 0 // Go has run it after all
			}
			t.state = done
		}
	}
}

func run(list []*task) {
	for _, t := range list {
		for i := range uintptr(t.functions) {
			address := unsafe.Add(unsafe.Pointer(t), unsafe.Sizeof(*t)+i*unsafe.Sizeof(i))
			(*(*func())(unsafe.Pointer(&address)))()
		}
	}
}

// InitText initialises the vector code, the character sets and goja's tables of letters. Call it only once.
func InitText() { run(text[:]) }

// InitModules initialises the modules that were put off, with what they import. It must come after InitText.
func InitModules() { run(modules[:]) }

// InitCompilers does the same for esbuild, wazero and regexp2, and must come after InitModules.
func InitCompilers() { run(compilers[:]) }
