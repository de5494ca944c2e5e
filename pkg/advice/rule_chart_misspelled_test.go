package advice

import (
	"strings"
	"testing"
)

func TestIsMisspelling(t *testing.T) {
	for pair, expected := range map[string]bool{
		"globl global": true, "golbal global": true, "Global global": true, "timeZone time_zone": true,
		"host hosts": true, "TLS tls": true,

		"gitaly gitlab": false, "port host": false, "rails redis": false, "ssl tls": false, "tsl tls": false,
		"minReplicas maxReplicas": false,
	} {
		key, knownKey, _ := strings.Cut(pair, " ")
		if actual := isMisspelling(key, knownKey); actual != expected {
			t.Errorf("isMisspelling(%q, %q) is %t, expected %t", key, knownKey, actual, expected)
		}
	}
}
