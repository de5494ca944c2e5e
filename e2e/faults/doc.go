// Package faults tests Bridge under faults: an unavailable, slow or throttling cluster, closed connections, logins
// that expire, prompt or hang, and other Unix users on the machine (L3, L5 to L7, A7, F2).
package faults
