// Package stress runs 32 concurrent clients against a Bridge that is built with the race detector, during
// continuous status writes. BRIDGE_STRESS_DURATION sets the duration; the default is 10s.
package stress
