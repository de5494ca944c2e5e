// Package api holds the black-box specs of Bridge's HTTP API and command. Each is labelled with
// the rule or section of docs/rules.md that it checks, so that one rule can be run alone:
//
//	go test ./e2e/api -ginkgo.label-filter=U2
package api
