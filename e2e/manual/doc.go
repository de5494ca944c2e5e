// Package manual tests the documentation: it runs the documented commands, verifies the recommended Role, and runs
// `check`, `version` and completion through the real kubectl.
package manual
