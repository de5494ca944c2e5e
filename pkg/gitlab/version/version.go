// Package version reads, compares and sets the version of a GitLab instance, for every release of the Operator.
package version

import utilversion "k8s.io/apimachinery/pkg/util/version"

// IsValid reports whether version is a semantic version.
func IsValid(version string) bool {
	return parseVersion(version) != nil
}

// Compare returns -1, 0 or 1 if a is lower than, equal to or higher than b. It returns 0 if either is not valid.
func Compare(a, b string) int {
	parsed := parseVersion(a)
	if parsed == nil {
		return 0
	}
	order, _ := parsed.Compare(b) // order is 0 if b is not valid.
	return order
}

// HasSameMajor reports whether a and b are valid and have the same major version.
func HasSameMajor(a, b string) bool {
	first, second := parseVersion(a), parseVersion(b)
	return first != nil && second != nil && first.Major() == second.Major()
}

// HasSameMinor reports whether a and b are valid and have the same major and minor versions.
func HasSameMinor(a, b string) bool {
	return HasSameMajor(a, b) && parseVersion(a).Minor() == parseVersion(b).Minor()
}

// parseVersion returns nil if version is not a semantic version.
func parseVersion(version string) *utilversion.Version {
	parsed, err := utilversion.ParseSemantic(version)
	if err != nil {
		return nil
	}
	return parsed
}
