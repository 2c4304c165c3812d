package runtime

import "golang.org/x/sys/unix"

func writeBriefly(fd int, text []byte) int {
	n, _ := unix.Write(fd, text)
	return n
}
