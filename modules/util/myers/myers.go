// Package myers finds the shortest list of edits between two sequences, for util.diff and assert.
//
// Among equally short lists it picks the one that Node prints, which no library promises.
package myers

import "slices"

// A Side says which sequence holds an item. The values are those of util.diff.
type Side int

// The sides of an edit.
const (
	Expected Side = -1
	Both     Side = 0
	Actual   Side = 1
)

// An Edit is one item, with its index in each sequence that holds it.
type Edit struct {
	Side             Side
	Actual, Expected int
}

// maxDistance bounds the search, whose memory grows with the square of the number of differences.
// What lies past it is reported as all different.
const maxDistance = 4096

// Diff compares sequences of n actual and m expected items.
func Diff(n, m int, equal func(actual, expected int) bool) []Edit {
	// rows[d][i] is the furthest actual index that d edits reach, of which i take an actual item.
	var rows [][]int32
	for d := 0; ; d++ {
		row := make([]int32, d+1)
		best := -1
		for i := range row {
			x := 0
			if d > 0 {
				from := previous(rows[d-1], i)
				x = int(rows[d-1][from]) + i - from
			}
			y := x - (2*i - d)
			for x < n && y < m && equal(x, y) {
				x, y = x+1, y+1
			}
			row[i] = int32(x)
			if x >= n && y >= m {
				return trace(append(rows, row), i)
			}
			if x <= n && y <= m && (best < 0 || x+y > 2*int(row[best])-(2*best-d)) {
				best = i
			}
		}
		if rows = append(rows, row); d == maxDistance {
			return giveUp(trace(rows, best), int(row[best]), int(row[best])-(2*best-d), n, m)
		}
	}
}

// previous returns the entry of the row above from which entry i is best reached.
func previous(above []int32, i int) int {
	if i == 0 || i < len(above) && above[i-1] < above[i] {
		return i
	}
	return i - 1
}

// trace walks back from entry i of the last row.
func trace(rows [][]int32, i int) []Edit {
	var edits []Edit
	for d := len(rows) - 1; d >= 0; d-- {
		diagonal, start, from := 2*i-d, 0, 0
		if d > 0 {
			from = previous(rows[d-1], i)
			start = int(rows[d-1][from]) + i - from
		}
		for x := int(rows[d][i]) - 1; x >= start; x-- {
			edits = append(edits, Edit{Both, x, x - diagonal})
		}
		if from < i {
			edits = append(edits, Edit{Side: Actual, Actual: start - 1})
		} else if d > 0 {
			edits = append(edits, Edit{Side: Expected, Expected: start - diagonal - 1})
		}
		i = from
	}
	slices.Reverse(edits)
	return edits
}

func giveUp(edits []Edit, x, y, n, m int) []Edit {
	for ; x < n; x++ {
		edits = append(edits, Edit{Side: Actual, Actual: x})
	}
	for ; y < m; y++ {
		edits = append(edits, Edit{Side: Expected, Expected: y})
	}
	return edits
}
