package console

import (
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
	"github.com/gonode/gonode/runtime/inspect/termtext"
)

// A column of a table may have fewer cells than the table has rows.
type column struct {
	title string
	cells []string
}

func (col *column) set(row int, text string) {
	for len(col.cells) <= row {
		col.cells = append(col.cells, "")
	}
	col.cells[row] = text
}

func (c *console) table(call js.Call) {
	var only []js.Value
	if given := call.Argument(1); given != js.Undefined {
		only = append([]js.Value{}, c.rt.CheckArray(given, "properties")...)
	}
	data := js.AsObject(call.Argument(0))
	if !js.IsObject(call.Argument(0)) {
		c.rt.Invoke(c.object, "log", call.Argument(0))
		return
	}
	var columns []*column
	switch brand := js.BrandOf(data); brand {
	case js.BrandMap, js.BrandSet:
		var entries [][2]js.Value
		for key, value := range js.Entries(data) {
			entries = append(entries, [2]js.Value{key, value})
		}
		columns = c.entryColumns(entries, brand == js.BrandMap)
	case js.BrandMapIterator, js.BrandSetIterator:
		columns = c.entryColumns(js.IteratorPreview(data))
	default:
		columns = c.propertyColumns(data, only)
	}
	c.rt.Invoke(c.object, "log", js.Str(drawTable(columns)))
}

func (c *console) entryColumns(entries [][2]js.Value, pairs bool) []*column {
	index, first, second := &column{title: "(iteration index)"}, &column{title: "Values"}, &column{title: "Values"}
	for row, entry := range entries {
		index.set(row, c.cell(js.Int(row)))
		first.set(row, c.cell(entry[0]))
		if pairs {
			second.set(row, c.cell(entry[1]))
		}
	}
	if !pairs {
		return []*column{index, first}
	}
	first.title = "Key"
	return []*column{index, first, second}
}

// propertyColumns gives each property of data a row. only, unless nil, names the columns.
func (c *console) propertyColumns(data *js.Object, only []js.Value) []*column {
	index, values := &column{title: "(index)"}, &column{title: "Values"}
	byTitle := c.rt.Create(nil) // an object, which puts the titles that are numbers first
	for row, name := range js.Keys(data, false) {
		index.set(row, js.ToString(name))
		value := js.Get(data, js.KeyOf(name))
		item, titles := js.AsObject(value), only
		if only == nil && item == nil {
			values.set(row, c.cell(value))
		} else if only == nil {
			titles = js.Keys(item, false)
		}
		for _, title := range titles {
			key := js.KeyOf(title)
			if !js.HasOwn(byTitle, key) {
				js.Put(byTitle, key, js.Attach(c.rt.NewObject(), &column{title: js.ToString(title)}))
			}
			if item != nil && js.HasOwn(item, key) {
				js.State[*column](js.Get(byTitle, key)).set(row, c.cell(js.Get(item, key)))
			}
		}
	}
	columns := []*column{index}
	for _, title := range js.Keys(byTitle, false) {
		columns = append(columns, js.State[*column](js.Get(byTitle, js.KeyOf(title))))
	}
	if values.cells != nil {
		columns = append(columns, values)
	}
	return columns
}

func drawTable(columns []*column) string {
	widths, rules := make([]int, len(columns)), make([]string, len(columns))
	for i, col := range columns {
		widths[i] = termtext.Width(col.title)
		for _, cell := range col.cells {
			widths[i] = max(widths[i], termtext.Width(cell))
		}
		rules[i] = strings.Repeat("─", widths[i]+2)
	}
	var out strings.Builder
	drawRow := func(row int) {
		for i, col := range columns {
			var text string
			if row < 0 {
				text = col.title
			} else if row < len(col.cells) {
				text = col.cells[row]
			}
			out.WriteString("│ " + text + strings.Repeat(" ", widths[i]-termtext.Width(text)+1))
		}
		out.WriteString("│\n")
	}
	out.WriteString("┌" + strings.Join(rules, "┬") + "┐\n")
	drawRow(-1)
	out.WriteString("├" + strings.Join(rules, "┼") + "┤\n")
	for row := range columns[0].cells {
		drawRow(row)
	}
	out.WriteString("└" + strings.Join(rules, "┴") + "┘")
	return out.String()
}
