package postpone

// stackSize is what loading a script needs, so that the stack is next grown for the script's own calls.
const stackSize = 48 << 10

// growStack has Go grow the stack now, while it holds nothing. Moving a stack reads the tables of each
// function on it, which would bring 3 MB of the executable into memory.
//
//go:noinline
func growStack(fill int) byte {
	if fill == 0 {
		return 0
	}
	var frame [stackSize]byte
	return frame[fill]
}
