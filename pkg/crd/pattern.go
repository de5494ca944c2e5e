package crd

import (
	"regexp"
	"slices"
	"strings"
)

// knownFormats describe common patterns in messages. A description applies to a pattern that matches all its
// validSamples and none of its invalidSamples. Samples are separated by spaces.
var knownFormats = []struct {
	description                  string
	validSamples, invalidSamples string
}{
	{"a version with three parts, such as 10.2.0", "1.2.3 10.20.30-rc.1", "1.2 a.b.c 1.2.3.4"},
	{"a version with two parts, such as 10.3", "1.2 10.30", "1.2.3 1 a.b"},
	{"a lowercase domain name with a dot, such as example.com",
		"example.com a-1.b.c", "host Example.com a_b.com a..b https://a.b"},
	{"a lowercase host name, with no scheme or port", "host a-1.b.c 10.0.0.1", "Host a_b a..b a:1 https://a.b"},
}

// schemePattern matches a pattern that constrains only the scheme of a URL: ^nats:// or ^https?://.
var schemePattern = regexp.MustCompile(`^\^([a-z]+?)(s\?)?://$`)

// formatPatternMessage describes the format that pattern requires. For an unknown format it quotes pattern and
// example.
func formatPatternMessage(pattern, example string) string {
	if match := schemePattern.FindStringSubmatch(pattern); match != nil {
		if match[2] != "" {
			return "must start with " + match[1] + ":// or " + match[1] + "s://"
		}
		return "must start with " + match[1] + "://"
	}
	if compiled, err := regexp.Compile(pattern); err == nil {
		isRejected := func(sample string) bool { return !compiled.MatchString(sample) }
		for _, format := range knownFormats {
			if !slices.ContainsFunc(strings.Fields(format.validSamples), isRejected) &&
				!slices.ContainsFunc(strings.Fields(format.invalidSamples), compiled.MatchString) {
				return "must be " + format.description
			}
		}
	}
	return strings.TrimSuffix("must match the pattern "+pattern+", as in "+example, ", as in ")
}
