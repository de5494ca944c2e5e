package credential

import (
	"strings"
	"unicode"

	"kubectl-bridge/pkg/jsonvalue"
)

// contextFlags is a bit set that describes where a value is nested. Some keys hold a credential only in certain
// contexts.
type contextFlags uint16

const (
	isList          contextFlags = 1 << iota // The value is a list, or an item of one.
	isVariable                               // The key is spelled like the name of an environment variable.
	isHeader                                 // The key is an Authorization header with an uppercase letter.
	isSecretRefName                          // The key is "name", in a map that refers to a Secret.
	inVariables                              // The map holds environment variables or headers.
	inLabels                                 // The map holds labels, or selects by them.
	inPasswords                              // The map holds passwords by user name.
	inTokens                                 // The map holds tokens or API keys by name, or their settings.
	inClientOptions                          // The map holds the settings of an OpenID Connect client.
	inAuthorization                          // The map is a Prometheus authorization section.
	inDockerAuths                            // The map is below the "auths" of a Docker config.
	inObjectStore                            // The map configures S3 or MinIO, or has an access key.
	inText                                   // The key is inside a string, so it is not a field of the chart.
	inQuery                                  // The key is a parameter of a URL.
)

// field is the key of a value, with its context.
type field struct {
	key     string
	context contextFlags
	// offset is the index at which the credential starts in the value, as in the argument -pPASSWORD.
	offset int
	// command is the container's command if key is "args", because the arguments are parsed as its continuation.
	command []any
}

// getContext returns f.context plus the flags that are derived from the spelling of f.key.
func (f field) getContext() contextFlags {
	key := getKeySuffix(f.key)
	if !strings.ContainsFunc(key, unicode.IsLower) || f.context&inVariables != 0 && strings.Contains(key, "_") {
		f.context |= isVariable
	}
	if strings.ContainsFunc(key, unicode.IsUpper) &&
		(strings.EqualFold(key, "authorization") || endsWithWord(key, "proxyauthorization")) {
		f.context |= isHeader
	}
	return f.context
}

// extractSecrets returns the secrets in value, a string or number, if f.key makes it a credential, and nil otherwise.
func (f field) extractSecrets(value any) []string {
	rule := f.findRule()
	if rule == nil {
		return nil
	}
	text := formatScalar(value)
	if !rule.isCredential(blankTemplates(text[f.offset:])) {
		return nil
	}
	return append(extractSubstrings(text, findSecrets(text, configText)), authScheme.ReplaceAllString(text[f.offset:], ""))
}

// resolveValueField returns the field that classifies the key "value": parent in `password: {value: …}`, and name in
// `{name: DB_PASS, value: …}`.
func resolveValueField(parent field, name string) field {
	rule := parent.findRule()
	if rule != nil && (rule.isConclusive || name == "") {
		return parent
	}
	return field{key: name, context: inVariables}
}

// isSecretRef reports whether the key "name" of object, the value of f, holds the name of a Secret.
func (f field) isSecretRef(object jsonvalue.Map) bool {
	return object["kind"] == "Secret" || endsWithWord(f.key, "secretref", "secretkeyref", "pullsecrets") ||
		f.key == "secret"
}

// getMemberContext returns the flags that apply to each member of the map that is the value of f.
func (f field) getMemberContext() contextFlags {
	sharedContext := f.context&inDockerAuths | getChildContext(f.key)
	switch {
	case endsWithWord(f.key, "env", "envs", "envvars", "environment", "variables", "headers"):
		sharedContext |= inVariables
	case endsWithWord(f.key, "labels", "selector"):
		sharedContext |= inLabels
	case f.context&isList != 0: // The keys of a list's item are its fields, not user names.
	case endsWithWord(f.key, "passwords"):
		sharedContext |= inPasswords
	case endsWithWord(f.key, "tokens", "apikeys", "accesskeys", "privatekeys"):
		sharedContext |= inTokens
	}
	return sharedContext
}

// getChildContext returns the flags that key sets for the keys nested under it.
func getChildContext(key string) contextFlags {
	switch {
	case endsWithWord(key, "clientoptions"):
		return inClientOptions
	case endsWithWord(key, "authorization"):
		return inAuthorization
	case key == "auths":
		return inDockerAuths
	case key == "minio", key == "s3":
		return inObjectStore
	}
	return 0
}

// getSiblingContext returns the flags that key sets for the other keys of its map.
func getSiblingContext(key string) contextFlags {
	if endsWithWord(key, "accesskey", "accesskeyid") {
		return inObjectStore
	}
	return 0
}
