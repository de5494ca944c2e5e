package credential

import (
	"regexp"
	"slices"
	"strings"
)

// blankByte replaces each byte of a template or variable, so that indexes into the text stay valid.
const blankByte = "\x00"

// templateDelimiters are the delimiters of GitHub Actions, Helm, ERB, Jinja, Ruby and the Argo CD Vault plugin.
var templateDelimiters = []struct{ opening, closing string }{
	{"${{", "}}"}, {"{{", "}}"}, {"<%", "%>"}, {"{%", "%}"}, {"#{", "}"}, {"<path:", ">"},
}

var (
	// variablePattern matches ${…}, $(NAME), $name and $1. It matches only the start of ${NAME:-default}, because the
	// default may be a secret.
	variablePattern = regexp.MustCompile(
		`(?:Bearer |Basic )?\$(?:\{[\w.]+:[-=]|(?:__\w+)?\{[^{}\n]*\}|\(\w+\)|(?:env:)?[A-Za-z_]\w*(?:[ \t]*=)?|\d\b)`)
	// instructionPattern matches a placeholder for the reader to fill in, such as <changeme> or <your S3 key>.
	instructionPattern = regexp.MustCompile(`<(?:[A-Za-z]+|[A-Za-z][A-Za-z\d]*(?:[ _-][A-Za-z\d]+)+)>`)
	bareVariable       = regexp.MustCompile(`^\$[A-Za-z_]\w*$`)
	// conventionalVariable matches single-case names with few digits, such as $S3_KEY and $http_authorization.
	conventionalVariable = regexp.MustCompile(`^\$(?:[A-Z_]+(?:\d+[A-Z_]+)*\d?|[a-z_]+|[a-z][a-z\d]*(?:_[a-z]+)+)$`)
	// referencePattern matches a command substitution, and the references that Bank-Vaults and vals resolve.
	referencePattern = regexp.MustCompile(`(?s)^(?:\$\(.*\)|(?:>>)?vault:\S+#\S+|(?:secret)?ref\+\w+://\S+)$`)

	authScheme = regexp.MustCompile(`(?i)^(?:bearer|basic|token) +`)

	// placeholderWords are the empty string, the booleans, and the two dummy passwords in the GitLab chart's own
	// values.yaml.
	placeholderWords = []string{"", "true", "false", "yes", "no", "on", "off", "bogus", "bogus-satisfy-upgrade"}
)

// blankTemplates overwrites masks, instructions, templates and variables, none of which is a secret.
func blankTemplates(text string) string {
	if !strings.ContainsAny(text, "{<$") {
		return text
	}
	text = instructionPattern.ReplaceAllStringFunc(text, buildBlanks) // This also matches MaskText.
	for _, template := range templateDelimiters {
		var blanked strings.Builder
		for {
			before, rest, _ := strings.Cut(text, template.opening)
			inside, after, closed := strings.Cut(rest, template.closing)
			if !closed {
				break
			}
			blanked.WriteString(before + buildBlanks(template.opening+inside+template.closing))
			text = after
		}
		text = blanked.String() + text
	}
	return variablePattern.ReplaceAllStringFunc(text, func(match string) string {
		// A variable that is assigned to, as in $password = "…", is not blanked, because it is the key of an assignment.
		start := strings.IndexByte(match, '$')
		if isDollarPassword(match) || match[start+1] != '{' && strings.HasSuffix(match, "=") {
			return match
		}
		return match[:start] + buildBlanks(match[start:])
	})
}

// isDollarPassword reports whether text is a password such as $uperSecret. A variable, in contrast, has a conventional
// name or the name of a credential.
func isDollarPassword(text string) bool {
	if !bareVariable.MatchString(text) || conventionalVariable.MatchString(text) {
		return false
	}
	rule := field{key: strings.ToLower(text[1:])}.findRule()
	return rule == nil || !rule.isConclusive || strings.ContainsAny(text[len(text)-1:], "0123456789")
}

func buildBlanks(text string) string {
	return strings.Repeat(blankByte, len(text))
}

// isPlaceholder reports whether blanked, a result of blankTemplates, contains no literal that could be a secret.
func isPlaceholder(blanked string) bool {
	rest := strings.Trim(authScheme.ReplaceAllString(blanked, ""), blankByte+" \t\r\n")
	onlyTemplates := strings.Contains(blanked, blankByte) && strings.Trim(rest, blankByte+`"'}`) == ""
	return onlyTemplates || slices.Contains(placeholderWords, strings.ToLower(rest)) || referencePattern.MatchString(rest)
}
