package credential

import (
	"iter"
	"strings"
)

// windowSize is the number of bytes that are read before and after a separator. It bounds the search to linear time.
const windowSize = 128

// anyTextContext has every flag that can make a key inside a string hold a credential.
const anyTextContext = ^(inLabels | inPasswords | inTokens | isSecretRefName)

// assignment is a key and its separator inside a text: an equals sign, a colon, or in a few languages a space.
type assignment struct {
	key string
	// separatorIndex is the index of the separator in the text.
	separatorIndex int
	// linePrefix is the text before the key on its line.
	linePrefix string
	// quote is set if the key and the value are in one pair of quotes, as in curl -H "Private-Token: …".
	quote string
}

// findAssignedSecrets finds the values that are assigned to the keys of credentials, in TOML, YAML, JSON, Ruby, SQL,
// shell, redis.conf, query strings and connection strings.
func findAssignedSecrets(text string, kind textKind) []span {
	// The nesting is not parsed, so each key is treated as a parent and a sibling of all other keys.
	sharedContext := inText
	var candidates []assignment
	for a := range scanAssignments(text, kind) {
		sharedContext |= getChildContext(a.key) | getSiblingContext(a.key)
		if a.key == "name" || a.key == "value" || (field{key: a.key, context: anyTextContext}).findRule() != nil {
			candidates = append(candidates, a)
		}
	}

	var spans []span
	var name string
	var parent field
	// Assignments before skipUntil are skipped. searchedUntil is the greatest end index of the values read so far.
	var skipUntil, searchedUntil int
	for _, a := range candidates {
		if a.separatorIndex < skipUntil {
			continue
		}
		form, start := a.findValueStart(text)
		f := field{key: a.key, context: sharedContext}
		if hasSuffix(a.linePrefix, "?", "&", "&amp;") {
			f.context |= inQuery
		}
		switch a.key {
		case "name":
			name = strings.Trim(readFirstWord(getLookahead(text, start)), closingDelimiters)
		case "value":
			f = resolveValueField(parent, name)
			name = ""
			f.context |= inText
		}
		parent = field{}
		if form == mapValue && hasPrefix(strings.TrimLeft(getLookahead(text, start), `{"' `), "value") {
			parent = f
		}
		if form == listValue {
			f.context |= isList
		}
		rule := f.findRule()
		if rule == nil {
			continue
		}
		values, end := a.readValues(text, kind, form, start)
		previousCount := len(spans)
		for _, value := range values {
			if !rule.isCredential(text[value.start:value.end]) {
				if form == scalarValue {
					break // The rest of the line is a candidate only if the first word of an unquoted value matches.
				}
				continue
			}
			schemeLength := len(authScheme.FindString(text[value.start:value.end]))
			spans = append(spans, span{value.start + schemeLength, value.end})
		}
		// A value that is not a credential may contain assignments. Only one level is searched, to bound the time.
		if len(spans) > previousCount || a.separatorIndex < searchedUntil {
			skipUntil = end
		}
		searchedUntil = max(searchedUntil, end)
	}
	return spans
}

// scanAssignments yields the assignments in text, in order.
func scanAssignments(text string, kind textKind) iter.Seq[assignment] {
	return func(yield func(assignment) bool) {
		for index := 1; index < len(text)-1; index++ {
			char := text[index]
			switch {
			case char == '=', char == ':':
			case kind == configText && isSpace(char) && isSpaceSeparator(text, index):
			default:
				continue
			}
			a, ok := parseAssignment(text, index, kind)
			if ok && !yield(a) {
				return
			}
		}
	}
}

// isSpaceSeparator reports whether the white space at index separates a key from a value. It does so only in SQL, where
// the value is in single quotes, and in the two password directives of redis.conf.
func isSpaceSeparator(text string, index int) bool {
	if !isKeyChar(rune(text[index-1])) {
		return false
	}
	after := getLookahead(text, index+1)
	if strings.HasPrefix(strings.TrimSpace(after), "'") {
		return true
	}
	if text[index] == '\r' || text[index] == '\n' {
		return false
	}
	before := getKeySuffix(text[:index])
	key := before[len(strings.TrimRightFunc(before, isKeyChar)):]
	return endsWithWord(key, "requirepass", "masterauth") &&
		strings.IndexAny(strings.TrimLeft(after, " \t"), "=:|&;<>-") != 0
}

// parseAssignment parses the assignment whose separator is at index. It returns false if there is no key before the
// separator or no value after it.
func parseAssignment(text string, index int, kind textKind) (assignment, bool) {
	before := strings.TrimRight(text[max(0, index-windowSize):index], " \t")
	unquoted := strings.TrimRight(before, `"']\`)
	linePrefix := strings.TrimRightFunc(unquoted, isKeyChar)
	a := assignment{
		key:            unquoted[len(linePrefix):],
		separatorIndex: index,
		linePrefix:     linePrefix[strings.LastIndexAny(linePrefix, "\r\n")+1:],
	}
	keyIsQuoted := len(unquoted) < len(before)
	after := getLookahead(text, index+1)
	value := strings.TrimLeft(after, " \t")

	switch {
	case a.key == "",
		!keyIsQuoted && hasClosingQuote(a.linePrefix, after),
		!keyIsQuoted && hasClosingQuote(a.linePrefix, value):
		return a, false
	case text[index] == '=':
		return a, !hasPrefix(after, "= ", "~ ")
	case text[index] != ':':
		if strings.EqualFold(a.key, "by") && strings.Contains(strings.ToUpper(a.linePrefix), "IDENTIFIED") {
			a.key = "password"
		}
		return a, true
	case kind == messageText:
		return a, a.isMessageAssignment(after, keyIsQuoted)
	case keyIsQuoted, hasPrefix(value, `"`, "'") && !isSpace(text[index-1]):
		return a, true
	case !hasPrefix(after, " ", "\t", "\r", "\n"):
		return a, false // This is a host and its port, or an image and its tag.
	case hasSuffix(a.linePrefix, `"`, "'"):
		a.quote = a.linePrefix[len(a.linePrefix)-1:]
		return a, strings.Contains(a.key, "-") || a.key == "Authorization"
	}
	return a, a.isYAMLEntry()
}

// isYAMLEntry reports whether the key starts a YAML entry, as opposed to ending a phrase. An entry in a comment is
// included, because it may hold an old password.
func (a assignment) isYAMLEntry() bool {
	entry := strings.TrimRight(a.linePrefix, " \t-#")
	return entry == "" || hasSuffix(entry, "{", ",")
}

// hasClosingQuote reports whether text starts with the quote that closes a string opened in linePrefix. In `if ($args
// ~* "private_token=")`, for example, the second quote does not start a value.
func hasClosingQuote(linePrefix, text string) bool {
	text = strings.TrimPrefix(text, `\`)
	if !hasPrefix(text, `"`, "'") || strings.Count(linePrefix, text[:1])%2 == 0 {
		return false
	}
	return len(text) == 1 || strings.ContainsAny(text[1:2], " \t\r\n)]},;+|")
}

func isKeyChar(char rune) bool {
	return isAlphanumeric(char) || char == '_' || char == '-' || char == '.'
}

// getLookahead returns up to windowSize bytes of text from index start.
func getLookahead(text string, start int) string {
	return text[start:min(len(text), start+windowSize)]
}
