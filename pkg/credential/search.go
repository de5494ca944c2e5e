package credential

import (
	"encoding/base64"
	"encoding/json"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"kubectl-bridge/pkg/jsonvalue"
)

const (
	// minDistinctiveLength is the length below which a secret is likely to occur in any text by chance.
	minDistinctiveLength = 6
	// maxPatternLength bounds the work at each index of a text. A longer secret is split into patterns of this length.
	maxPatternLength = 128
)

var commonWord = regexp.MustCompile(`^(?:[A-Za-z][a-z]{0,9}|[A-Z]{1,10})$`)

// isCommonWord reports whether a secret is likely to equal an unrelated value, such as the user name "gitlab" or the
// count 10.
func isCommonWord(secret string) bool {
	secret = strings.TrimSpace(secret)
	return len(secret) < minDistinctiveLength || commonWord.MatchString(secret)
}

// secretSearcher finds known secrets in a text, in time linear in the length of the text for any number of secrets. A
// nil secretSearcher finds none.
type secretSearcher struct {
	// patterns are sorted, for a binary search.
	patterns []string
	// isFirstByte is true for the first byte of each pattern. minLength is the length of the shortest pattern.
	isFirstByte [256]bool
	minLength   int
}

func newSecretSearcher(secrets []string) *secretSearcher {
	s := &secretSearcher{minLength: maxPatternLength}
	for _, secret := range slices.Compact(slices.Sorted(slices.Values(secrets))) {
		for _, encoded := range listEncodings(strings.TrimSpace(secret)) {
			for chunkStart := 0; chunkStart < len(encoded); chunkStart += maxPatternLength {
				chunkEnd := min(chunkStart+maxPatternLength, len(encoded))
				pattern := encoded[max(0, chunkEnd-maxPatternLength):chunkEnd]
				s.patterns = append(s.patterns, pattern)
				s.isFirstByte[pattern[0]] = true
				s.minLength = min(s.minLength, len(pattern))
			}
		}
	}
	slices.Sort(s.patterns)
	s.patterns = slices.Compact(s.patterns)
	return s
}

// listEncodings returns the encodings in which secret may occur: plain, quoted, escaped, URL-encoded and base64.
func listEncodings(secret string) []string {
	encodings := []string{secret, base64.StdEncoding.EncodeToString([]byte(secret))}
	if isKey(secret) {
		return encodings // No quoting or escaping changes these characters.
	}
	stripQuotes := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	asJSON, _ := json.Marshal(secret) // A string always encodes.
	for _, quoted := range []string{strconv.Quote(secret), string(asJSON), string(jsonvalue.Encode(secret))} {
		encodings = append(encodings, stripQuotes(quoted), stripQuotes(strconv.Quote(stripQuotes(quoted))))
	}
	// YAML, SQL and CSV double a quote, and a shell ends the string. A secret from a text may be escaped already.
	for _, escape := range [][2]string{{`'`, `''`}, {`"`, `""`}, {`'`, `'\''`}, {`'`, `'"'"'`}, {`''`, `'`}} {
		if escaped := strings.ReplaceAll(secret, escape[0], escape[1]); escaped != secret {
			encodings = append(encodings, escaped, stripQuotes(strconv.Quote(escaped)))
		}
	}
	if unescaped, err := url.PathUnescape(secret); err == nil {
		encodings = append(encodings, unescaped)
	}
	return append(encodings, url.QueryEscape(secret), url.PathEscape(secret), html.EscapeString(secret))
}

// findSpans returns the spans of the secrets in text, in order.
func (s *secretSearcher) findSpans(text string) []span {
	var spans []span
	for start := 0; s != nil && start+s.minLength <= len(text); start++ {
		if !s.isFirstByte[text[start]] {
			continue
		}
		end := s.findMatchEnd(text, start)
		last := len(spans) - 1
		if last >= 0 && start <= spans[last].end {
			spans[last].end = max(spans[last].end, end)
		} else if end > start {
			spans = append(spans, span{start, end})
		}
	}
	return spans
}

// findMatchEnd returns the end index of the longest pattern that occurs at index start, or start if there is none.
func (s *secretSearcher) findMatchEnd(text string, start int) int {
	for rest := text[start:min(len(text), start+maxPatternLength)]; len(rest) >= s.minLength; {
		// A pattern that is a prefix of rest is also a prefix of the last pattern that sorts at or before rest.
		index, exact := slices.BinarySearch(s.patterns, rest)
		if !exact {
			index--
		}
		if index < 0 {
			break
		}
		pattern := s.patterns[index]
		commonLength := 0
		for commonLength < min(len(pattern), len(rest)) && pattern[commonLength] == rest[commonLength] {
			commonLength++
		}
		if commonLength == len(pattern) {
			// Masking the password "gitlab" in registry.gitlab.com would reveal it, so a common word must be delimited.
			if isDelimited(text[:start], text[start+commonLength:]) || !isCommonWord(pattern) {
				return start + commonLength
			}
			commonLength--
		}
		rest = rest[:commonLength]
	}
	return start
}

// These match the text before and after a word that is part of a longer one, or of a host name, path, address or
// version.
var (
	joinedBefore = regexp.MustCompile(`(?:[A-Za-z\d][._-]?|/|@)$`)
	joinedAfter  = regexp.MustCompile(`^[._/:-]?[A-Za-z\d]`)
)

// isDelimited reports whether the word between before and after is a separate value, as 10 is in `password 10.` but
// not in `version 10.2`.
func isDelimited(before, after string) bool {
	before = before[max(0, len(before)-2):]
	after = after[:min(len(after), 2)]
	isDelimitedBefore := hasSuffix(before, `\n`, `\r`, `\t`) || !joinedBefore.MatchString(before)
	return isDelimitedBefore && !joinedAfter.MatchString(after)
}
