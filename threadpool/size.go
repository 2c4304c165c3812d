package threadpool

import (
	"strconv"
	"strings"
)

// The bounds of a pool's size.
const (
	DefaultSize = 4
	MaxSize     = 1024
)

// ParseSize reads a value of UV_THREADPOOL_SIZE as libuv does: the leading digits count, no number
// means one thread, and a negative number wraps round to the most.
func ParseSize(text string) int {
	text, negative := strings.CutPrefix(strings.TrimSpace(text), "-")
	text = strings.TrimPrefix(text, "+")
	size, _ := strconv.Atoi(strings.TrimSuffix(text, strings.TrimLeft(text, "0123456789")))
	switch {
	case size == 0:
		return 1
	case negative:
		return MaxSize
	}
	return min(size, MaxSize)
}
