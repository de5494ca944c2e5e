package credential

import (
	"regexp"
	"strings"
)

// closingDelimiters close the syntax that encloses a value, and are not part of the value.
const closingDelimiters = `,"'})]\`

// valueForm is the form of an assignment's value.
type valueForm int

const (
	noValue valueForm = iota
	scalarValue
	listValue
	mapValue
)

var (
	// notLiteral matches null, a command, a read of the environment, and the start of a regular expression.
	notLiteral = regexp.MustCompile(
		`^(?:(?:null|nil|None|~)(?:[\s,}]|$)|\$\(|\x60|ENV[.\[]|\(?(?:\[\^|\.[*+]|\\[wS][*+])|\(\?[<:])`)
	// notLiteralAfterSpace matches a comment, an expression in brackets, and a call such as File.read(…).
	notLiteralAfterSpace = regexp.MustCompile(`^(?:[\[#]|(?:os\.\w+|[A-Z]\w*\.\w+|getenv)[(\[])`)

	mapStart   = regexp.MustCompile(`^(?:\{|(?:"[^"\n]*"|'[^'\n]*')[ \t]*[:=]|[\w./\x00<-]+(?::(?:\s|$)|[ \t]+=))`)
	blockStart = regexp.MustCompile(`^[|>][-+\d]*[ \t]*\r?\n`)
	// nextPair matches a ; or & that ends a value. Any other ; or & is part of the password.
	nextPair = regexp.MustCompile(`^[;&]+(?:[\s"']|$|[\w .-]+=)`)
)

// findValueStart returns the form of the value and its start index, which may be on the line after the key.
func (a assignment) findValueStart(text string) (valueForm, int) {
	isColon := text[a.separatorIndex] == ':'
	gapStart := a.separatorIndex + 1
	if text[a.separatorIndex] == '=' && text[gapStart] == '>' {
		gapStart++
	}
	start := len(text) - len(strings.TrimLeft(text[gapStart:], " \t\r\n"))
	gap := text[gapStart:start]
	next := getLookahead(text, start)
	isAfterSpace := isColon || gap != ""
	if lineBreak := strings.LastIndexByte(gap, '\n'); lineBreak >= 0 {
		indent := len(gap) - lineBreak - 1
		isQuoted := hasPrefix(next, `"`, "'", "[")
		switch {
		case mapStart.MatchString(next):
			return mapValue, start
		case isColon && hasPrefix(next, "- ") && indent >= len(a.linePrefix):
			return listValue, start
		case isColon && indent > len(a.linePrefix),
			isQuoted && (text[a.separatorIndex] != '=' || indent > len(a.linePrefix)):
			// The value continues on this line, and is classified below.
		default:
			return noValue, start
		}
	}
	switch {
	case hasPrefix(next, "[") && (isColon || hasPrefix(strings.TrimLeft(next, "[\\ \t\r\n"), `"`, "'")):
		return listValue, start
	case isAfterSpace && hasPrefix(next, "{"):
		return mapValue, start
	case notLiteral.MatchString(next), isAfterSpace && notLiteralAfterSpace.MatchString(next):
		return noValue, start
	}
	return scalarValue, start
}

// readValues returns the candidate secrets in the value at index start, and the end index of the value.
func (a assignment) readValues(text string, kind textKind, form valueForm, start int) (values []span, end int) {
	rest := text[start:]
	switch {
	case form == listValue:
		return readListItems(text, start)
	case form != scalarValue:
		return nil, start
	case a.quote != "":
		end = start + len(cutBeforeAny(rest, a.quote+"\n"))
		return []span{{start, end}}, end
	case text[a.separatorIndex] == ':' && blockStart.MatchString(getLookahead(text, start)):
		start += len(blockStart.FindString(getLookahead(text, start)))
		end = start + len(readIndentedLines(text[start:], len(a.linePrefix)))
		return []span{{start, end}}, end
	}
	if value, end, isQuoted := readQuotedValue(text, start); isQuoted {
		return []span{value}, end
	}
	if kind == messageText && text[a.separatorIndex] == ':' && (!a.isYAMLEntry() || start == a.separatorIndex+1) {
		value, end := a.readMessageValue(text, start)
		return []span{value}, end
	}
	return readUnquotedValue(text, start, isSpace(text[start-1]))
}

// readListItems reads the scalars at the start of a list, which is in brackets or has a dash before each item.
func readListItems(text string, start int) (items []span, end int) {
	separators, terminators := ", \t\r\n", ",]\r\n"
	inBrackets := text[start] == '['
	end = start
	if inBrackets {
		end++
	} else {
		separators, terminators = " \t\r\n", "\r\n"
	}
	for {
		rest := strings.TrimLeft(text[end:], separators)
		if !inBrackets {
			if !hasPrefix(rest, "- ") {
				return items, end
			}
			rest = strings.TrimLeft(rest[1:], " ")
		}
		index := len(text) - len(rest)
		if rest == "" || hasPrefix(rest, "[", "]") || mapStart.MatchString(getLookahead(text, index)) {
			return items, end
		}
		item, itemEnd, isQuoted := readQuotedValue(text, index)
		if !isQuoted {
			itemEnd = index + len(cutBeforeAny(rest, terminators))
			item = span{index, itemEnd}
		}
		items = append(items, item)
		end = itemEnd
	}
}

// readQuotedValue returns the span inside the quotes that open at index start, and the index after them.
// An unclosed quote ends with its line.
func readQuotedValue(text string, start int) (value span, end int, isQuoted bool) {
	for _, quote := range []string{`"""`, "'''", `\"`, `"`, "'"} {
		if !strings.HasPrefix(text[start:], quote) {
			continue
		}
		start += len(quote)
		for end = start; end < len(text) && (text[end] != '\n' || len(quote) > 1); end++ {
			// YAML and SQL escape a single quote by doubling it.
			if quote == `"` && text[end] == '\\' && end+1 < len(text) || quote == "'" && hasPrefix(text[end:], "''") {
				end++
			} else if strings.HasPrefix(text[end:], quote) {
				break
			}
		}
		return span{start, end}, min(end+len(quote), len(text)), true
	}
	return span{}, start, false
}

// readUnquotedValue reads the unquoted value at index start. After a space, the value is one word in some formats and
// the rest of the line in others, so both spans are returned.
func readUnquotedValue(text string, start int, afterSpace bool) (values []span, end int) {
	if afterSpace {
		start += len(authScheme.FindString(getLookahead(text, start)))
	}
	word := readFirstWord(text[start:])
	trimmed := strings.TrimRight(word, closingDelimiters)
	values = []span{{start, start + len(trimmed)}}
	end = start + len(word)
	restOfLine := strings.TrimRight(cutBeforeAny(getLookahead(text, end), "\r\n#=:"), " \t")
	if afterSpace && trimmed == word && restOfLine != "" {
		values = append(values, span{start, end + len(restOfLine)})
	}
	return values, end
}

func readFirstWord(text string) string {
	for index := range len(text) {
		char := text[index]
		if isSpace(char) || (char == ';' || char == '&') && nextPair.MatchString(getLookahead(text, index)) {
			return text[:index]
		}
	}
	return text
}

func isSpace(char byte) bool {
	return char == ' ' || char == '\t' || char == '\r' || char == '\n'
}

// readIndentedLines returns the lines at the start of the text that are indented by more than indent spaces.
func readIndentedLines(text string, indent int) string {
	end := 0
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" && len(line)-len(strings.TrimLeft(line, " ")) <= indent {
			break
		}
		end += len(line)
	}
	return text[:end]
}
