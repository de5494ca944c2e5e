package credential

import (
	"regexp"
	"strings"
)

// valueRule decides which values under a key are credentials.
type valueRule struct {
	// isExempt, if set, matches the values that are not credentials.
	isExempt func(string) bool
	// isConclusive is true if the key alone indicates a credential, and false if the value's format decides.
	isConclusive bool
}

const (
	pathPattern     = `https?://.*|(?:/[a-z\d_.-]+)*/?`
	quantityPattern = `(?:[\d.]+(?:ms|[smhdw]|[KMG]i?)?)+`
	wordPattern     = `(?:[a-z]+\d{0,3}[a-z]*|[A-Z]+\d{0,3}|\d{1,4}|\x00+)`
)

var (
	anyValue           = &valueRule{isConclusive: true}
	unlessPath         = &valueRule{compileAnchored(pathPattern), true}
	unlessNumberOrPath = &valueRule{compileAnchored(pathPattern + `|\d{1,3}|\d+[smhdw]`), true}
	// The name of a tier or of a software license, such as "premium" or "Apache-2.0", is not a license key.
	unlessLicenseName = &valueRule{isExempt: compileAnchored(`[A-Za-z]{1,12}(?:[-v]\d[\w.-]{0,12})?`)}
	// A Docker config in JSON may only name a credential helper, so it is searched like any other text.
	unlessJSON = &valueRule{isExempt: compileAnchored(`\s*\{.*`)}
	// unlessSetting is for ambiguous keys. It matches only a single token of at least 7 characters with a digit that is
	// not a path, a quantity, a timestamp or a multiword identifier.
	unlessSetting = &valueRule{isExempt: compileAnchored(`\D*|.{0,6}|.*\s.*|` + pathPattern + `|` + quantityPattern +
		`|\d{4}-\d\d-\d\dT.*|` + wordPattern + `(?:[._/:-]+` + wordPattern + `)+`)}
	// unlessSecretName is for keys that hold a Secret's name, where an invalid name is often the password itself.
	unlessSecretName = &valueRule{isExempt: isSecretName}
)

func compileAnchored(pattern string) func(string) bool {
	return regexp.MustCompile(`(?s)^(?:` + pattern + `)$`).MatchString
}

// isSecretName reports whether a text, whose templates are blanked, is a DNS subdomain. It also accepts the lists and
// namespace/name of annotations, and the path or ARN of an external store. A regular expression would slow down reads.
func isSecretName(blanked string) bool {
	previous := byte('.')
	for _, char := range []byte(blanked) {
		if char == '/' || char == ',' {
			char = '.'
		}
		switch {
		case isLower(char), '0' <= char && char <= '9', char == blankByte[0]:
		case char == '-' && previous != '.', char == '.' && previous != '.' && previous != '-':
		default:
			return strings.HasPrefix(blanked, "arn:") || unlessPath.isExempt(blanked)
		}
		previous = char
	}
	return previous != '.' && previous != '-'
}

// isCredential reports whether a value under the rule's keys is a credential. Its templates must have been blanked.
func (r *valueRule) isCredential(blanked string) bool {
	return (r.isExempt == nil || !r.isExempt(blanked)) && !isPlaceholder(blanked)
}
