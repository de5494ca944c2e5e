package credential

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// proseWords follow a credential's name in a sentence, as in "token: expired" and "pass --token to log in".
	proseWords = splitWords(`a an and are argument authentication bad can cannot connection context could denied does
		duplicate empty eof error expected expired failed field flag for forbidden from has illegal in incorrect
		instead invalid is it malformed may missing must nil no not of open option or permission read required requires
		revoked should that the this timeout to too unable unauthorized undefined unexpected unknown
		unsupported value was when will with wrong you`)

	portPattern = regexp.MustCompile(`^\d{1,5}(?:\W|$)`)
	// mapValueEnd matches the end of a value in Go's format for maps and structs: map[a:one two b:three].
	mapValueEnd = regexp.MustCompile(`[\]}]| [\w.-]+:`)
)

// isProse reports whether a word is more likely part of a sentence than a password.
func isProse(word string) bool {
	return slices.Contains(proseWords, strings.ToLower(strings.TrimRight(word, closingDelimiters+".:;")))
}

// isMessageAssignment reports whether a colon in a message separates a key from its value. after follows the colon.
func (a assignment) isMessageAssignment(after string, keyIsQuoted bool) bool {
	value := strings.TrimLeft(after, " \t")
	switch {
	case keyIsQuoted:
		// Messages quote names too, as in `secret "db-password": not found`.
		value = strings.TrimLeft(value, `[\`)
		return value != "" && strings.ContainsAny(value[:1], `"'0123456789`)
	case hasPrefix(value, "\r", "\n"):
		return hasPrefix(strings.TrimSpace(value), "- ") // Any other text below a key describes that key.
	case hasPrefix(value, "map[", `secret "`, `secrets "`, `Secret "`):
		return false
	case value != after:
		return !isProse(readFirstWord(value))
	}
	// Without a space it is Go's format, unless it is a host and its port, an image and its tag, or part of an ARN.
	return (a.linePrefix == "" || hasSuffix(a.linePrefix, " ", "[", "{", ",", "(")) &&
		(strings.ContainsAny(a.linePrefix, "[{") || !portPattern.MatchString(after))
}

// readMessageValue reads the unquoted value at index start, which follows a colon in the middle of a sentence.
func (a assignment) readMessageValue(text string, start int) (value span, end int) {
	values, end := readUnquotedValue(text, start, isSpace(text[start-1]))
	isInMap := !isSpace(text[start-1]) && strings.ContainsAny(a.linePrefix, "[{")
	if !isInMap || values[0].end != end {
		return values[0], end
	}
	if match := mapValueEnd.FindStringIndex(cutBeforeAny(getLookahead(text, end), "\r\n")); match != nil {
		return span{start, end + match[0]}, end + match[0]
	}
	return values[0], end
}
