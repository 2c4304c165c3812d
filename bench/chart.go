package main

import (
	"fmt"
	"math"
)

// draw returns the ratios as bars on a logarithmic scale, in two columns.
func draw(rows []row) []byte {
	const width, lineHeight, top, parity, perDoubling = 450, 15, 48, 262, 27
	perColumn := (len(rows) + 1) / 2
	height := top + perColumn*lineHeight + 10
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="11" fill="#333">`+"\n"+
		`<rect width="100%%" height="100%%" fill="#fff"/><text x="10" y="18" font-size="13" font-weight="bold">gonode's speed, where Node's is 1</text>`+"\n", 2*width, height)
	for column := range 2 {
		for _, mark := range []float64{0.125, 0.5, 1, 2, 8, 32} {
			x := float64(column*width+parity) + perDoubling*math.Log2(mark)
			svg = fmt.Appendf(svg, `<path d="M%.0f %dV%d" stroke="#ddd"/><text x="%.0[1]f" y="%[4]d" text-anchor="middle" fill="#777">%[5]g</text>`+"\n", x, top-6, height-8, top-10, mark)
		}
	}
	for i, r := range rows {
		left, y := i/perColumn*width, top+i%perColumn*lineHeight
		length, colour := perDoubling*math.Log2(min(max(r.speed(0), 0.04), 50)), "#2563d9"
		if length < 0 {
			colour = "#cf5a2e"
		}
		x := float64(left+parity) + min(length, 0)
		svg = fmt.Appendf(svg, `<text x="%d" y="%d">%s</text><rect x="%.1f" y="%d" width="%.1f" height="11" fill="%s"/><text x="%.0f" y="%[2]d">%[9]s</text>`+"\n",
			left+10, y+9, r.name, x, y, math.Abs(length), colour, x+math.Abs(length)+4, ratio(r.speed(0)))
	}
	return append(svg, "</svg>\n"...)
}
