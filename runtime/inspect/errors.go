package inspect

import (
	"slices"
	"strings"

	js "github.com/gonode/gonode/runtime/engine"
)

// IsError reports whether v was made as an error, or inherits from one.
func IsError(r *js.Realm, v js.Value) bool {
	return js.BrandOf(v) == js.BrandError || js.AsObject(v) != nil && r.InstanceOf(v, r.Intrinsic("Error"))
}

// errorText returns an error's stack, and takes from its keys what the stack already says.
func (p *printer) errorText(s *subject) string {
	var stack string
	if p.r.Try(func() { stack = p.stackOf(s.o) }) != nil {
		return p.r.Call(p.r.Intrinsic("Object.prototype.toString"), s.o).String()
	}
	name, message := attempt(p, s.o, "name"), attempt(p, s.o, "message")
	if !p.ShowHidden {
		said := func(v js.Value) bool { return !js.IsString(v) || strings.Contains(stack, textOf(v)) }
		s.keys = slices.DeleteFunc(s.keys, func(key js.Key) bool {
			text, _ := key.ASCII()
			return text == "stack" || text == "name" && said(name) || text == "message" && said(message)
		})
	}
	for _, key := range []string{"cause", "errors"} {
		if js.HasOwn(s.o, key) && (key == "cause" || js.IsArray(attempt(p, s.o, key))) && !slices.Contains(s.keys, js.Named(key)) {
			s.keys = append(s.keys, js.Named(key))
		}
	}
	stack = s.nameClass(stack, name)

	headerEnd := 0 // a message may hold text that looks like frames
	if js.IsString(message) {
		if at := strings.Index(stack, textOf(message)); at > 0 {
			headerEnd = at + len(textOf(message))
		}
	}
	start := strings.Index(stack[headerEnd:], frameStart)
	if start < 0 && p.fatal && len(p.path) == 0 {
		return stack
	} else if start < 0 {
		return p.indented("[" + stack + "]")
	}
	header, frames := stack[:headerEnd+start+1], strings.Split(stack[headerEnd+start+1:], "\n")
	if cause := attempt(p, s.o, "cause"); IsError(p.r, cause) {
		frames = p.dropCauseFrames(frames, p.stackOf(js.AsObject(cause)))
	}
	if frames = p.collapseRecursion(frames); p.Colors {
		var cwd string
		if p.settings.cwd != nil {
			cwd = p.settings.cwd()
		}
		for i, frame := range frames {
			frames[i] = p.colorFrame(frame, cwd)
		}
	}
	return p.indented(header + strings.Join(frames, "\n"))
}

func (p *printer) stackOf(err *js.Object) string {
	stack := attempt(p, err, "stack")
	if js.IsString(stack) && stack.ToBoolean() {
		return textOf(stack)
	}
	text := textOf(p.r.Call(p.r.Intrinsic("Error.prototype.toString"), err))
	if stack.ToBoolean() {
		p.enter(err)
		p.indent += 2
		text += "\n    " + p.innerText(stack, 0)
		p.indent -= 2
		p.leave()
	}
	return text
}

// nameClass puts the error's class at the head of its stack, where the name it has from its parent would mislead.
func (s *subject) nameClass(stack string, nameValue js.Value) string {
	name := "Error"
	if !js.IsNullish(nameValue) {
		name = plainText(nameValue)
	}
	if !js.IsNullish(nameValue) && !js.IsString(nameValue) {
		return strings.Replace(stack, name, name+" ["+s.label()+"]", 1)
	}
	head := stack
	if end := strings.IndexAny(stack, ":\n"); end >= 0 {
		head = stack[:end]
	}
	switch class := s.label(); {
	case s.orphan && (strings.HasSuffix(head, "Error") || head != stack && head != "" && head[0] <= 'Z'):
		return strings.TrimSuffix(s.title(head, ""), " ") + stack[len(head):]
	case s.orphan:
		return s.title("Error", "") + stack
	case head != name || !strings.HasSuffix(name, "Error"):
		return stack
	case strings.Contains(class, name):
		return class + stack[len(name):]
	default:
		return class + " [" + name + "]" + stack[len(name):]
	}
}
