// Package leaks inserts credentials at random paths in stored objects. It tests that Bridge never outputs one (C2),
// never accepts one (C1), and preserves all of them in a save (C3). BRIDGE_LEAK_CASES sets the number of objects,
// and BRIDGE_SEED sets the random seed.
package leaks
