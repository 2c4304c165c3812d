package os

import (
	"encoding/binary"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// A figure that the system will not give is zero.

func loaderFlags() map[string]int {
	return map[string]int{"RTLD_LAZY": 1, "RTLD_NOW": 2, "RTLD_GLOBAL": 8, "RTLD_LOCAL": 4}
}

func freeMemory() int {
	pages, _ := unix.SysctlUint32("vm.page_free_count")
	return int(pages) * os.Getpagesize()
}

func totalMemory() int {
	bytes, _ := unix.SysctlUint64("hw.memsize")
	return int(bytes)
}

func uptime() float64 {
	boot, err := unix.SysctlTimeval("kern.boottime")
	if err != nil {
		return 0
	}
	return float64(time.Now().Unix() - boot.Sec)
}

func loadAverages() (load [3]float64) {
	// Three 32-bit loads, padding, and their 64-bit scale.
	if raw, _ := unix.SysctlRaw("vm.loadavg"); len(raw) >= 24 {
		for i := range load {
			load[i] = float64(binary.NativeEndian.Uint32(raw[4*i:])) / float64(binary.NativeEndian.Uint64(raw[16:]))
		}
	}
	return load
}

func niceness(pid int) (int, error) { return unix.Getpriority(unix.PRIO_PROCESS, pid) }

// processors gives no times, which only the Mach interface knows, and that needs cgo.
func processors() []processor {
	model, _ := unix.Sysctl("machdep.cpu.brand_string")
	count, _ := unix.SysctlUint32("hw.logicalcpu")
	hertz, _ := unix.SysctlUint64("hw.cpufrequency")
	return slices.Repeat([]processor{{model: model, megahertz: int(hertz / 1e6)}}, int(count))
}
