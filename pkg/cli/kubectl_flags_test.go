package cli

import "testing"

func TestNormalizeFlagValueRemovesCredentials(t *testing.T) {
	for address, expected := range map[string]string{
		"https://cluster.test:6443/path@1": "https://cluster.test:6443/path@1",
		"socks5://bob:p@ss@proxy.test":     "socks5://proxy.test",
		"bob:hunter2@cluster.test:6443":    "cluster.test:6443",
	} {
		if actual := normalizeFlagValue("proxy-url", address); actual != expected {
			t.Errorf("%s: got %q, expected %q", address, actual, expected)
		}
	}
}
