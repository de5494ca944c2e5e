// Package definitions tests that Bridge follows the CRDs that a cluster serves, also while
// they change (D1 to D5).
package definitions
