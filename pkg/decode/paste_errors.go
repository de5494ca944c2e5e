package decode

import (
	"bytes"
	"regexp"
)

const (
	noBreakSpace        = "\u00a0"
	noBreakSpaceMessage = "this has a no-break space (U+00A0), as text copied from a web page often does. " +
		"Replace it with an ASCII space"
)

var (
	codeFencePattern = regexp.MustCompile("(?m)^```")
	// noBreakSpacePattern matches up to a no-break space in the indentation or after a key.
	noBreakSpacePattern = regexp.MustCompile(`(?m)(?:^[ \t]*-?|^[ \t-]*"?[\w./-]+"?:)\x{a0}`)
)

// findPasteError returns an error for a Markdown code fence or a no-break space in text, or else nil. These are common
// causes of a syntax error in text copied from a web page or a chat, and the parsers' messages do not name them.
func findPasteError(text []byte) error {
	// The regular expressions are as slow as the parser, so they run only if they can match.
	if !bytes.Contains(text, []byte("```")) && !bytes.Contains(text, []byte(noBreakSpace)) {
		return nil
	}
	if match := codeFencePattern.FindIndex(text); match != nil {
		return newOffsetError(text, match[0], "this is a Markdown code fence. Remove the lines that start with ```")
	}
	if match := noBreakSpacePattern.FindIndex(text); match != nil {
		return newOffsetError(text, match[1]-len(noBreakSpace), noBreakSpaceMessage)
	}
	return nil
}
