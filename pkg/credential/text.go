package credential

import (
	"regexp"
	"slices"
	"strings"
)

// span is the byte range of a secret in a text. end is exclusive.
type span struct{ start, end int }

// textKind distinguishes configuration from messages. A message mixes sentences such as "token: expired" with quoted
// values.
type textKind int

const (
	configText textKind = iota
	messageText
)

var (
	privateKey = regexp.MustCompile(`(?s)-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----(.*?)(?:-----END |\z)`)
	// prefixedToken matches the tokens of GitLab, GitHub and Slack.
	prefixedToken = regexp.MustCompile(`(?:gl(?:pat|rtr?|dt|oas|cbt|ptt|ft|imt|agent|soat|ffct|wt)-|GR1348941|` +
		`\b(?:gh[pousr]_|github_pat_|xox[abprs]-))([\w-]{8,}(?:\.[\w-]+)*)`)
	authHeader = regexp.MustCompile(`(?i)authorization[\]"':=> \[]+(?:bearer|basic) +([^\s"']+)`)
)

// findSecrets finds the credentials that can be recognized inside any text, whatever key it is under.
// Each regular expression runs only after a cheap test, since this is called for every key and value.
func findSecrets(text string, kind textKind) []span {
	if !slices.ContainsFunc([]byte(text), isSecretMarker) {
		return nil
	}
	var spans []span
	if strings.Contains(text, "PRIVATE KEY") {
		for _, match := range privateKey.FindAllStringSubmatchIndex(text, -1) {
			spans = append(spans, span{match[2], match[3]})
		}
	}
	if mayHavePrefixedToken(text) {
		for _, match := range prefixedToken.FindAllStringSubmatchIndex(text, -1) {
			// A short lowercase suffix is a name, such as that of the Secret glagent-configuration.
			body := text[match[2]:match[3]]
			if len(body) >= 20 || strings.ContainsFunc(body, isDigitOrUpper) {
				spans = append(spans, span{match[0], match[1]})
			}
		}
	}
	if !strings.ContainsAny(text, ":= \t") {
		return spans
	}
	blanked := blankTemplates(text)
	if strings.Contains(blanked, "uthorization") || strings.Contains(blanked, "UTHORIZATION") {
		for _, match := range authHeader.FindAllStringSubmatchIndex(blanked, -1) {
			if !isPlaceholder(blanked[match[2]:match[3]]) {
				spans = append(spans, span{match[2], match[3]})
			}
		}
	}
	return slices.Concat(spans, findURLSecrets(blanked), findAssignedSecrets(blanked, kind), findArgumentSecrets(blanked))
}

func mayHavePrefixedToken(text string) bool {
	contains := func(part string) bool { return strings.Contains(text, part) }
	return contains("-") && (contains("gl") || contains("xox")) || contains("GR1348941") ||
		contains("_") && (contains("gh") || contains("github_pat_"))
}

// isSecretMarker is true for at least one byte of each pattern that findSecrets recognizes, and for no byte of most
// keys and values.
func isSecretMarker(char byte) bool {
	return char == '-' || char == '_' || char == ':' || char == '=' || char == ' ' || char == '\t' || char == 'G'
}

func isDigitOrUpper(char rune) bool {
	return '0' <= char && char <= '9' || 'A' <= char && char <= 'Z'
}

func isAlphanumeric(char rune) bool {
	return isDigitOrUpper(char) || 'a' <= char && char <= 'z'
}

func extractSubstrings(text string, spans []span) []string {
	var parts []string
	for _, span := range spans {
		parts = append(parts, text[span.start:span.end])
	}
	return parts
}

// cutBeforeAny returns the part of text before the first of delimiters, or all of text if it has none.
func cutBeforeAny(text, delimiters string) string {
	if index := strings.IndexAny(text, delimiters); index >= 0 {
		return text[:index]
	}
	return text
}

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func hasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}
