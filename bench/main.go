// Command bench times the scripts beside it on gonode and on other runtimes, and prints a table with
// the worst ratio last.
//
// A script's time is that of its whole process. One named serve-… prints a URL and is loaded by wrk, and
// its time is that of 100,000 requests. The runtimes take turns, and the median counts. A script that
// prints something other than it does on Node has failed.
package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	nodes = flag.String("node", "node", "the Nodes to compare with, of which the fastest counts for each script")
	only  = flag.String("only", "", "run the scripts whose names match this")
	runs  = flag.Int("runs", 5, "runs of each script on each runtime")
	chart = flag.String("chart", "", "also draw the ratios into this SVG file")
)

// A row has seconds for gonode, Node and each peer. A failure is infinite.
type row struct {
	name    string
	seconds []float64
}

func (r row) speed(column int) float64 { return r.seconds[1] / r.seconds[column] }

func main() {
	flag.Parse()
	log.SetFlags(0)
	runtimes, titles := [][]string{{"bin/gonode"}}, []string{"gonode"}
	for node := range strings.FieldsSeq(*nodes) {
		runtimes = append(runtimes, []string{node})
	}
	firstPeer := len(runtimes)
	for _, peer := range [][]string{{"bun", "--no-install"}, {"deno", "run", "-A", "--unstable-detect-cjs"}} {
		if _, err := exec.LookPath(peer[0]); err == nil {
			runtimes, titles = append(runtimes, peer), append(titles, strings.ToUpper(peer[0][:1])+peer[0][1:])
		}
	}
	scripts, _ := filepath.Glob("bench/*.*js")
	var rows []row
	for _, script := range scripts {
		name := strings.TrimSuffix(filepath.Base(script), filepath.Ext(script))
		if _, err := exec.LookPath("wrk"); !regexp.MustCompile(*only).MatchString(name) || strings.HasPrefix(name, "serve-") && err != nil {
			continue
		}
		times := compare(runtimes, script, name)
		rows = append(rows, row{name, slices.Concat(times[:1], []float64{slices.Min(times[1:firstPeer])}, times[firstPeer:])})
		log.Printf("%-20s %5.2fx", name, rows[len(rows)-1].speed(0))
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(b.speed(0), a.speed(0)) })
	printTable(titles, rows)
	if *chart != "" {
		if err := os.WriteFile(*chart, draw(rows), 0o644); err != nil {
			log.Fatal(err)
		}
	}
	if slices.ContainsFunc(rows, func(r row) bool { return math.IsInf(r.seconds[0], 0) }) {
		log.Fatal("a script failed on gonode")
	}
}

// compare returns each runtime's median. The second runtime's output is the right one.
func compare(runtimes [][]string, script, name string) []float64 {
	count, measure := *runs, wholeProcess
	if strings.HasPrefix(name, "start") {
		count *= 8
	} else if strings.HasPrefix(name, "serve-") {
		measure = underLoad
	}
	samples, outputs, medians := make([][]float64, len(runtimes)), make([]string, len(runtimes)), make([]float64, len(runtimes))
	for range count {
		for i, runtime := range runtimes {
			if math.IsInf(medians[i], 0) {
				continue
			}
			ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
			command := exec.CommandContext(ctx, runtime[0], append(slices.Clone(runtime[1:]), script)...)
			command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "LANG=C.UTF-8", "NO_COLOR=1", "DENO_NO_UPDATE_CHECK=1", "DO_NOT_TRACK=1"}
			seconds, output, err := measure(command)
			if cancel(); err != nil {
				medians[i] = math.Inf(1)
			}
			samples[i], outputs[i] = append(samples[i], seconds), output
		}
	}
	for i := range runtimes {
		if slices.Sort(samples[i]); outputs[i] != outputs[1] {
			medians[i] = math.Inf(1)
		}
		medians[i] += samples[i][len(samples[i])/2]
	}
	return medians
}

func wholeProcess(command *exec.Cmd) (seconds float64, output string, err error) {
	file, err := os.CreateTemp("", "bench")
	if err != nil {
		return 0, "", err
	}
	command.Stdout = file
	began := time.Now()
	err = command.Run()
	seconds = time.Since(began).Seconds()
	text, readErr := os.ReadFile(file.Name())
	return seconds, string(text), errors.Join(err, readErr, file.Close(), os.Remove(file.Name()))
}

func underLoad(server *exec.Cmd) (seconds float64, output string, err error) {
	stdout, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		return 0, "", err
	}
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	url, _ := bufio.NewReader(stdout).ReadString('\n')
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		return 0, "", errors.New("the server printed no URL")
	}
	var report []byte
	for _, length := range []string{"1s", "2s"} { // the first lets a compiler warm up
		report, err = exec.Command("wrk", "-t1", "-c64", "-d"+length, strings.TrimSpace(url)).Output()
	}
	found := regexp.MustCompile(`Requests/sec:\s+([\d.]+)`).FindSubmatch(report)
	if err != nil || found == nil || regexp.MustCompile(`Socket errors|Non-2xx`).Match(report) {
		return 0, "", fmt.Errorf("wrk: %s", report)
	}
	rate, err := strconv.ParseFloat(string(found[1]), 64)
	return 100_000 / rate, "", err
}

func ratio(speed float64) string {
	switch {
	case speed == 0:
		return "failed"
	case speed < 1:
		return fmt.Sprintf("%.2f", speed)
	}
	return fmt.Sprintf("%.1f", speed)
}

func printTable(titles []string, rows []row) {
	fmt.Printf("| Script | Node, ms | %s |\n| --- | --: |%s\n", strings.Join(titles, " | "), strings.Repeat(" --: |", len(titles)))
	for _, r := range rows {
		fmt.Printf("| %s | %.0f | **%s** |", r.name, 1000*r.seconds[1], ratio(r.speed(0)))
		for peer := 2; peer < len(r.seconds); peer++ {
			fmt.Printf(" %s |", ratio(r.speed(peer)))
		}
		fmt.Println()
	}
}
