package server

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/openapi"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
)

// parameters has the path and query parameters of a request.
type parameters struct {
	namespace, name string
	// namespaces has the values of the repeatable query parameter "namespace".
	namespaces                                      []string
	uid, labelSelector                              string
	dryRun, omitMasked, withAddons, createNamespace bool
}

func (p *parameters) parsePath(variables map[string]string) (fieldErrors []problem.FieldError) {
	parseVariable := func(variable string, isValid func(string) bool, message string) string {
		escaped, isPresent := variables[variable]
		if !isPresent {
			return ""
		}
		value, err := url.PathUnescape(escaped)
		if err != nil || !isValid(value) {
			fieldErrors = append(fieldErrors, problem.NewParameterError(problem.Path, variable, message))
		}
		return value
	}
	p.namespace = parseVariable("namespace", api.IsValidNamespace, api.NamespaceRule)
	p.name = parseVariable("name", api.IsValidName, api.NameRule)
	return fieldErrors
}

func (p *parameters) parseQuery(operation openapi.Operation, rawQuery string) (fieldErrors []problem.FieldError) {
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		return []problem.FieldError{{
			Source: problem.Query, Message: "cannot be parsed. Separate its parameters with &, and escape % and ;",
		}}
	}
	for _, name := range jsonvalue.ListKeys(query) {
		// An unknown parameter is an error: ignoring a misspelled dryRun would perform a real write.
		message := "is not a known parameter. This operation takes " + cmp.Or(strings.Join(operation.Query, ", "), "none")
		if slices.Contains(operation.Query, name) {
			message = p.setQueryParameter(name, query[name])
		}
		if message != "" {
			fieldErrors = append(fieldErrors, problem.NewParameterError(problem.Query, name, message))
		}
	}
	return fieldErrors
}

// setQueryParameter stores the values of the parameter name. It returns a validation error message, or "".
func (p *parameters) setQueryParameter(name string, values []string) string {
	if name == "namespace" {
		p.namespaces = values
		if slices.ContainsFunc(values, func(namespace string) bool { return !api.IsValidNamespace(namespace) }) {
			return api.NamespaceRule
		}
		return ""
	}
	if len(values) > 1 {
		return "is given more than once"
	}
	value := values[0]
	switch name {
	case "name":
		p.name = value
		return ""
	case "labelSelector":
		p.labelSelector = value
		return store.ValidateSelector(value)
	case "uid":
		if value == "" {
			return "must not be empty" // An unset shell variable must not disable the precondition.
		}
		p.uid = value
		return ""
	}
	return p.setBooleanParameter(name, value)
}

func (p *parameters) setBooleanParameter(name, value string) string {
	if value != "true" && value != "false" {
		return "must be true or false"
	}
	fields := map[string]*bool{
		"dryRun": &p.dryRun, "omitHidden": &p.omitMasked, "withAddons": &p.withAddons, "createNamespace": &p.createNamespace,
	}
	*fields[name] = value == "true"
	return ""
}
