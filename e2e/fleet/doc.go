// Package fleet runs status, wait and upgrades of many instances against the fake Operator, as commands and through
// the API.
package fleet
