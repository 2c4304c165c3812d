package os

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

func loaderFlags() map[string]int {
	return map[string]int{"RTLD_LAZY": 1, "RTLD_NOW": 2, "RTLD_GLOBAL": 0x100, "RTLD_LOCAL": 0, "RTLD_DEEPBIND": 8}
}

// report returns a file of /proc. One that cannot be read says nothing, and its figures are zero.
func report(name string) string {
	text, _ := os.ReadFile("/proc/" + name)
	return string(text)
}

// values returns what follows the colon on each line of a report that has this label.
func values(report, label string) (found []string) {
	for line := range strings.Lines(report) {
		if name, value, _ := strings.Cut(line, ":"); strings.TrimSpace(name) == label {
			found = append(found, strings.TrimSpace(value))
		}
	}
	return found
}

func memory(label string) (bytes int) {
	_, _ = fmt.Sscan(strings.Join(values(report("meminfo"), label), " "), &bytes)
	return bytes << 10
}

func freeMemory() int  { return memory("MemAvailable") }
func totalMemory() int { return memory("MemTotal") }

func uptime() (seconds float64) {
	_, _ = fmt.Sscan(report("uptime"), &seconds)
	return seconds
}

func loadAverages() (load [3]float64) {
	_, _ = fmt.Sscan(report("loadavg"), &load[0], &load[1], &load[2])
	return load
}

func niceness(pid int) (int, error) {
	priority, err := unix.Getpriority(unix.PRIO_PROCESS, pid)
	return 20 - priority, err // the system call's own scale, which C libraries hide
}

func processors() (list []processor) {
	const tick = 10 // milliseconds
	models := append(values(report("cpuinfo"), "model name"), "")
	for line := range strings.Lines(report("stat")) {
		var number, waiting int
		p := processor{model: cmp.Or(models[min(len(list), len(models)-1)], "unknown")}
		if strings.HasPrefix(line, "cpu ") {
			continue // the sum of the others
		}
		if _, err := fmt.Sscanf(line, "cpu%d %d %d %d %d %d %d", &number, &p.user, &p.nice, &p.sys, &p.idle, &waiting, &p.irq); err != nil {
			break
		}
		p.user, p.nice, p.sys, p.idle, p.irq = p.user*tick, p.nice*tick, p.sys*tick, p.idle*tick, p.irq*tick
		speed, _ := os.ReadFile("/sys/devices/system/cpu/cpu" + strconv.Itoa(number) + "/cpufreq/scaling_cur_freq")
		kilohertz, _ := strconv.Atoi(strings.TrimSpace(string(speed)))
		p.megahertz = kilohertz / 1000
		list = append(list, p)
	}
	return list
}
