package credential

import (
	"slices"
	"strings"

	"kubectl-bridge/pkg/jsonvalue"
)

// Redactor removes credentials from text from the cluster: messages, events, warnings and status.
// The zero value removes only the credentials that match a known pattern.
type Redactor struct {
	searcher *secretSearcher
}

// NewRedactor returns a Redactor that also removes secrets, and each line of a multiline secret.
func NewRedactor(secrets []string) Redactor {
	if len(secrets) == 0 {
		return Redactor{}
	}
	patterns := slices.Clone(secrets)
	for _, secret := range secrets {
		for line := range strings.Lines(secret) {
			if len(strings.TrimSpace(line)) >= minDistinctiveLength {
				patterns = append(patterns, line)
			}
		}
	}
	return Redactor{newSecretSearcher(patterns)}
}

// RedactText returns the text with each credential replaced by MaskText.
func (r Redactor) RedactText(text string) string {
	spans := append(findSecrets(text, messageText), r.searcher.findSpans(text)...)
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	var redacted strings.Builder
	writtenUntil := 0
	for index, span := range spans {
		if index == 0 || span.start > writtenUntil {
			redacted.WriteString(text[writtenUntil:span.start] + MaskText)
		}
		writtenUntil = max(writtenUntil, span.end)
	}
	return redacted.String() + text[writtenUntil:]
}

// RedactStatus returns status with its credentials masked and its messages redacted. Strings under verbatimKeys are
// not redacted: they are timestamps or enum values, which match a password only by coincidence.
func (r Redactor) RedactStatus(status any, verbatimKeys ...string) any {
	w := walker{replace: func(f field, value any) any {
		if f.extractSecrets(value) != nil {
			return MaskText
		}
		text, isString := value.(string)
		if !isString || slices.Contains(verbatimKeys, f.key) {
			return nil
		}
		if redacted := r.RedactText(text); redacted != text {
			return redacted
		}
		return nil
	}}
	redacted, _ := w.walkChild(pathSegment{"status", -1}, status, field{})
	return redacted
}

// MaskKeys returns a copy of a path in which each key that is itself a credential is masked.
func MaskKeys(path jsonvalue.Path) jsonvalue.Path {
	masked := slices.Clone(path)
	for depth, segment := range masked {
		if len(findSecrets(jsonvalue.Get[string](segment), configText)) > 0 {
			masked[depth] = MaskText
		}
	}
	return masked
}
