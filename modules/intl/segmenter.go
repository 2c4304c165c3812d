package intl

import (
	"bufio"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"github.com/clipperhouse/uax29/v2/sentences"
	"github.com/clipperhouse/uax29/v2/words"

	js "github.com/gonode/gonode/runtime/engine"
)

type segmenter struct {
	*options
	granularity string
}

// segments is a text to be divided.
type segments struct {
	granularity string
	input       js.String
	utf8        []byte
}

// A segmentCursor is how far an iterator has come: rest is the text from index on.
type segmentCursor struct {
	*segments
	rest  []byte
	index int
}

var (
	segmentShape = js.NewShape("segment", "index", "input")
	wordShape    = js.NewShape("segment", "index", "input", "isWordLike")
)

func (c *segmentCursor) split() bufio.SplitFunc {
	switch c.granularity {
	case "word":
		return words.SplitFunc
	case "sentence":
		return sentences.SplitFunc
	}
	return graphemes.SplitFunc
}

// next moves past one segment, and returns it and where it begins.
func (c *segmentCursor) next() (text string, start int) {
	size, _, _ := c.split()(c.rest, true)
	text, start, c.rest = string(c.rest[:size]), c.index, c.rest[size:]
	for _, r := range text {
		c.index += utf16.RuneLen(r)
	}
	return text, start
}

func (m *module) segment(c *segmentCursor, text string, start int) js.Value {
	segment := c.input.Substring(start, c.index)
	if c.granularity != "word" {
		return m.Record(segmentShape, segment, js.Int(start), c.input)
	}
	wordLike := strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	return m.Record(wordShape, segment, js.Int(start), c.input, js.Bool(wordLike))
}

func (m *module) segmenterClass() js.Value {
	s := newService(m, "Segmenter", anyLanguage, func(locales, given js.Value) *segmenter {
		o := m.newOptions("Segmenter", locales, given, anyLanguage)
		return &segmenter{o, o.choice("granularity", "grapheme", "word", "sentence")}
	})
	r, collection, iterator := m.JS(), m.NewObject(), m.Create(m.Intrinsic("Iterator.prototype"))
	s.method("segment", 1, func(g *segmenter, c js.Call) js.Value {
		input := js.ToJSString(c.Argument(0))
		return js.Attach(m.Create(collection), &segments{g.granularity, input, []byte(js.ToString(input))})
	})
	begin := func(this js.Value, method string) *segmentCursor {
		all := js.Receiver[segments](r, this, "%Segments%.prototype."+method)
		return &segmentCursor{segments: all, rest: all.utf8}
	}
	js.DefineMethod(r, collection, "containing", 1, func(c js.Call) js.Value {
		for cursor, at := begin(c.This, "containing"), js.ToInteger(c.Argument(0)); at >= 0 && len(cursor.rest) > 0; {
			if text, start := cursor.next(); float64(cursor.index) > at {
				return m.segment(cursor, text, start)
			}
		}
		return js.Undefined
	})
	js.DefineMethod(r, collection, js.SymIterator, 0, func(c js.Call) js.Value {
		return js.Attach(m.Create(iterator), begin(c.This, "[Symbol.iterator]"))
	})
	js.DefineMethod(r, iterator, "next", 0, func(c js.Call) js.Value {
		cursor := js.Receiver[segmentCursor](r, c.This, "%SegmentIterator%.prototype.next")
		if len(cursor.rest) == 0 {
			return m.IteratorResult(js.Undefined, true)
		}
		text, start := cursor.next()
		return m.IteratorResult(m.segment(cursor, text, start), false)
	})
	m.On(iterator).Tag("Segmenter String Iterator")
	return s.class
}
