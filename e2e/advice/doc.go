// Package advice tests the misconfigurations that Bridge detects before deployment: its advice, the commands that
// create missing objects, and `kubectl bridge validate` (F10, F11, G7, V6, V7, M1 to M4).
package advice
