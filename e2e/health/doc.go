// Package health tests the health that Bridge reports for instances of the fake Operator, and their upgrades.
package health
