// Package finding defines the one type in which every check, rule and diagnosis reports a result.
// Each documented JSON form is an adapter beside the code that prints or serves it.
package finding

import (
	"fmt"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// Result is the outcome of one check.
type Result string

// The results.
const (
	OK Result = "ok"
	// Unknown means that the check could not be run, for example for lack of a permission.
	Unknown Result = "unknown"
	// Warning is for a setting that is valid but probably wrong.
	Warning Result = "warning"
	// Missing and Empty are the failures of a referenced object or key.
	Missing Result = "missing"
	Empty   Result = "empty"
	Failure Result = "failure"
)

// IsFailure reports whether the result keeps Bridge or an instance from working.
func (r Result) IsFailure() bool {
	return r == Failure || r == Missing || r == Empty
}

// Finding is the result of one check. None of its fields may hold a credential.
type Finding struct {
	// Code identifies the check, such as "secret" or "pinned-image".
	Code   string
	Result Result
	// Object is the resource that was checked, and Path the field in it. Either may be unset.
	Object Object
	Path   jsonvalue.Path
	// Position is set if the object came from a file or a request body.
	Position Position
	// Referent is the object that the field refers to, if the check is about a reference.
	Referent Referent

	Message string
	Details []string
	// Remediation says in prose how to fix the cause, and Command is a shell command that does.
	Remediation, Command string
	// URL is a page that explains the cause.
	URL string
}

// Object identifies an instance or an add-on.
type Object struct {
	Kind *kind.Kind
	kind.ObjectKey
}

// Position is a location in a text. Line starts at 1, and is 0 if unknown.
type Position struct {
	File string
	Line int
}

// Referent names a referenced object, such as a Secret, and optionally one of its keys.
type Referent struct {
	Name, Key string
}

// WithResult returns a copy that has the result and the formatted message.
func (f Finding) WithResult(result Result, format string, args ...any) Finding {
	f.Result = result
	f.Message = fmt.Sprintf(format, args...)
	return f
}
