package runtime

import "golang.org/x/sys/unix"

func writeBriefly(fd int, text []byte) (int, error) { return unix.Write(fd, text) }
