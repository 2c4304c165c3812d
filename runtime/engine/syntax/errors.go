package syntax

import "strings"

// Error is a syntax error, worded as V8 words it.
type Error struct {
	Message string
	Text    *Text
	Offset  int // into Text.Code
	// ModuleSyntax says that the source has an import or export declaration, or import.meta,
	// but was not parsed as a module.
	ModuleSyntax bool

	parserOnly bool // goja's parser found it
}

func (e *Error) Error() string { return e.Message }

func fail(offset int, message string) {
	panic(&Error{Message: message, Offset: offset})
}

func redeclared(name string) string { return "Identifier '" + name + "' has already been declared" }

func tokenAt(src string, offset int) Token {
	s := Scanner{src: src, pos: min(max(offset, 0), len(src)), operand: true}
	return s.Next()
}

// strayBrace finds the first closing brace that nothing opened, or else the end.
func strayBrace(src string) Token {
	for s := NewScanner(src); ; {
		depth := s.Depth()
		if t := s.Next(); t.Kind == EOF || depth == 0 && t.Is("}") {
			return t
		}
	}
}

func unexpectedToken(t Token) *Error {
	message := "Unexpected token '" + t.Text + "'"
	switch t.Kind {
	case EOF:
		message = "Unexpected end of input"
	case String:
		message = "Unexpected string"
	case Word:
		if !isKeyword(t.Text) {
			message = "Unexpected identifier '" + t.Text + "'"
		}
	case Punct, Other:
	}
	return &Error{Message: message, Offset: t.Start}
}

// parserError rewords an error of goja's parser.
func parserError(src string, offset int, message string) *Error {
	if stray := strayBrace(src); stray.Kind != EOF && stray.Start < offset {
		return unexpectedToken(stray)
	}
	t := tokenAt(src, offset)
	failure := &Error{Message: message, Offset: t.Start, parserOnly: true}
	what, unexpected := strings.CutPrefix(message, "Unexpected ")
	switch {
	case message == "Invalid left-hand side in assignment" && (t.Is("++") || t.Is("--")):
		failure.Message = "Invalid left-hand side expression in prefix operation"
		if t.Start > 0 && (IsWordByte(src[t.Start-1]) || strings.ContainsAny(src[t.Start-1:t.Start], `)]'"`)) {
			failure.Message = "Invalid left-hand side expression in postfix operation"
		}
	case !unexpected:
		failure.Message = CompilerMessage(message)
	case t.Kind != EOF && followsConstantName(src[:t.Start]):
		failure.Message, failure.Offset = "Missing initializer in const declaration", strings.LastIndexAny(strings.TrimRight(src[:t.Start], " \t"), " \t")+1
	case t.Is("import"):
		failure.Message, failure.ModuleSyntax = "Cannot use import statement outside a module", true
	case t.Is("export"):
		failure.Message, failure.ModuleSyntax = "Unexpected token 'export'", true
	case strings.HasSuffix(strings.TrimRight(src[:t.Start], " \t"), "await"):
		failure.Message = "await is only valid in async functions and the top level bodies of modules"
		failure.Offset = strings.LastIndex(src[:t.Start], "await")
	case what != "token ILLEGAL" && endsArgument(src, t.Start):
		failure.Message = "missing ) after argument list"
	case what == "token ILLEGAL":
		failure.Message = "Invalid or unexpected token"
	case what == "identifier" || t.Kind == EOF:
		failure.Message = unexpectedToken(t).Message
	case strings.HasPrefix(what, "token "):
		failure.Message = "Unexpected token '" + what[len("token "):] + "'"
	}
	return failure
}

// followsConstantName reports whether text ends as "const name" does. TypeScript in a JavaScript file fails there.
func followsConstantName(text string) bool {
	words := strings.Fields(text[max(len(text)-200, 0):])
	return len(words) >= 2 && words[len(words)-2] == "const" && tokenAt(words[len(words)-1], 0).Text == words[len(words)-1] &&
		tokenAt(words[len(words)-1], 0).Kind == Word
}

// endsArgument reports whether an offset lies just after a whole argument of a call.
func endsArgument(src string, offset int) bool {
	s, calls := NewScanner(src[:offset]), []bool{false} // for each open bracket, whether it is a call's
	for declaring := false; ; {
		isCall, before := s.operand && !s.head && !declaring, s.last
		t := s.Next()
		if t.Kind == EOF {
			return calls[len(calls)-1] && s.operand
		}
		if s.Depth() >= len(calls) {
			calls = append(calls, isCall && t.Is("("))
		}
		calls, declaring = calls[:s.Depth()+1], t.Is("function") || t.Is("catch") || t.Is("switch") || t.Kind == Word && before.Is("function")
	}
}

// CompilerMessage gives V8's wording for a rule that goja's parser or compiler found broken.
func CompilerMessage(message string) string {
	switch message {
	case "Not a valid left-value expression":
		return "Invalid left-hand side in assignment"
	case "Assignment to eval or arguments is not allowed in strict mode":
		return "Unexpected eval or arguments in strict mode"
	case "Illegal continue statement":
		return message + ": no surrounding iteration statement"
	case "Invalid left-hand side in for-in or for-of":
		return "Invalid left-hand side in for-loop"
	case "Already saw a default in switch":
		return "More than one default clause in switch statement"
	case "Octal literals are not allowed in strict mode", "Delete of an unqualified identifier in strict mode",
		"Octal escape sequences are not allowed in strict mode", "Decimals with leading zeros are not allowed in strict mode":
		return message + "."
	}
	if label, repeated := strings.CutSuffix(message, " already exists"); repeated {
		return label + " has already been declared"
	}
	return message
}
