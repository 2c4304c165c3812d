package main

import "testing"

// Node drops this output, so it cannot be one of the recorded scripts.
func TestQueuedOutputSurvivesAnAbruptEnd(t *testing.T) {
	const flood = `for (let i = 0; i < 1000; i++) process.stdout.write('x'.repeat(1000));`
	for ending, code := range map[string]int{"process.exit(3)": 3, "throw new Error('late')": 1} {
		if got := gonode(t, t.TempDir(), "", "-e", flood+ending); len(got.stdout) != 1000*1000 || got.code != code {
			t.Errorf("%s: %d bytes and exit code %d", ending, len(got.stdout), got.code)
		}
	}
}
