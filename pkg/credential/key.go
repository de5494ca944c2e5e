package credential

import (
	"slices"
	"strings"
)

// keyRule classifies the keys whose last noun is one of nouns.
type keyRule struct {
	nouns []string
	// precedingWords, if set, lists the words of which one must precede the noun.
	precedingWords []string
	// contexts, if set, limits the rule to fields that have at least one of these flags.
	contexts contextFlags
	// valueRule is nil if the key holds no credential.
	valueRule *valueRule
}

var (
	splitWords = strings.Fields

	// keyRules are in order of precedence.
	keyRules = []keyRule{
		{nouns: splitWords("password passwords passwd token"), valueRule: anyValue},
		{nouns: splitWords("word phrase code"), precedingWords: splitWords("pass"), valueRule: anyValue},
		{nouns: splitWords("pass"), precedingWords: splitWords("by com")},
		{nouns: splitWords("pass pwd pw"), valueRule: unlessPath}, // Also nginx's proxy_pass and the shell's PWD.
		{nouns: splitWords("license licence"), valueRule: unlessLicenseName},
		{nouns: splitWords("config json"), precedingWords: splitWords("dockerauth dockerconfig"), valueRule: unlessJSON},
		// A scalar under a plural is usually a count or a boolean, as in "maxTokens: 4096".
		{nouns: splitWords("tokens"), contexts: isList, valueRule: anyValue},
		{nouns: splitWords("keys"), precedingWords: splitWords("api access private"), contexts: isList, valueRule: anyValue},

		{nouns: splitWords("base"), precedingWords: splitWords("key"), valueRule: anyValue},
		{
			nouns:          splitWords("key"),
			precedingWords: splitWords("access account api private license licence"),
			valueRule:      anyValue,
		},
		{nouns: splitWords("key"), precedingWords: keyPurposes, contexts: isVariable | inObjectStore, valueRule: unlessPath},
		{nouns: splitWords("key"), precedingWords: keyPurposes, valueRule: unlessSetting}, // It may name a key of a Secret.
		{nouns: splitWords("key"), contexts: inQuery, valueRule: unlessSetting},

		{nouns: splitWords("secret secrets"), precedingWords: splitWords("pull tls"), valueRule: unlessSecretName},
		{nouns: splitWords("secret"), contexts: isVariable | inClientOptions, valueRule: anyValue},
		{nouns: splitWords("secret"), precedingWords: secretPurposes, valueRule: anyValue},
		{nouns: splitWords("secret"), contexts: inText | inVariables, valueRule: unlessSetting},
		{nouns: splitWords("secret"), valueRule: unlessSecretName},
		{nouns: splitWords("name"), precedingWords: splitWords("secret"), valueRule: unlessSecretName},
		{nouns: splitWords("name"), contexts: isSecretRefName, valueRule: unlessSecretName},

		{nouns: splitWords("auth"), precedingWords: splitWords("master cli"), valueRule: anyValue},
		{nouns: splitWords("auth"), contexts: inDockerAuths, valueRule: anyValue},
		{nouns: splitWords("auth"), valueRule: unlessSetting},
		{nouns: splitWords("authorization"), contexts: isHeader | inVariables, valueRule: anyValue},
		{nouns: splitWords("credentials"), contexts: inAuthorization, valueRule: anyValue},
		{nouns: splitWords("sig signature"), contexts: inQuery, valueRule: anyValue},
	}
	keyPurposes    = splitWords("secret encryption storage signing master hmac jwt shared app")
	secretPurposes = splitWords("client app api http jwt hook cookie session signing shared hmac consumer")

	// qualifiers follow a noun without changing its meaning, as in DB_PASSWORD_PROD. "b" and "base" precede "64".
	qualifiers = splitWords(`prod production staging stage dev development test qa old new previous current primary
		secondary value plain plaintext raw b base`)
	// attributes follow a noun to name a reference, a path or a setting, as in passwordFile.
	attributes = splitWords(`name ref key id arn file path dir url uri endpoint host issuer audience expiry ttl prefix
		suffix header field label type format pattern regex template policy mode method algorithm encryption hash
		checksum digest sha version command class provider`)
)

// findRule returns the rule for the values of this field, or nil if none is a credential.
func (f field) findRule() *valueRule {
	key := getKeySuffix(f.key)
	// Prometheus passes URL parameters as labels that start with an underscore, which no Kubernetes label does.
	if f.context&inLabels != 0 && !strings.HasPrefix(f.key, "_") {
		return nil
	}
	if hasPrefix(f.key, "checksum/", "vault.hashicorp.com/agent-inject-") {
		return nil
	}
	for before, word, rules := cutLastWord(key); word != ""; before, word, rules = cutLastWord(before) {
		rule := f.selectRule(rules, before)
		trailing := key[len(before)+len(word):]
		switch {
		case rule == nil:
		case rule == unlessSecretName && f.getContext()&(isVariable|inText) != 0, // It may name another store's secret.
			rule != unlessSecretName && hasPrefix(f.key, "existing", "EXISTING"):
			return nil
		case rule.isConclusive:
			return applyTrailingWords(rule, trailing, unlessSetting)
		default:
			return applyTrailingWords(rule, trailing, nil)
		}
	}
	switch {
	case f.context&inPasswords != 0:
		return applyTrailingWords(unlessNumberOrPath, key, unlessNumberOrPath)
	case f.context&inTokens != 0:
		return applyTrailingWords(unlessSetting, key, unlessSetting)
	}
	return nil
}

// selectRule returns the valueRule of the first of rules that applies to f. before is the part of the key that
// precedes the noun.
func (f field) selectRule(rules []keyRule, before string) *valueRule {
	for _, rule := range rules {
		if rule.precedingWords != nil && !endsWithWord(before, rule.precedingWords...) {
			continue
		}
		if rule.contexts == 0 || rule.contexts&f.getContext() != 0 {
			return rule.valueRule
		}
	}
	return nil
}

// applyTrailingWords returns rule if all words are qualifiers, nil if one is an attribute, and otherwise fallback.
func applyTrailingWords(rule *valueRule, words string, fallback *valueRule) *valueRule {
	for before, word, _ := cutLastWord(words); word != ""; before, word, _ = cutLastWord(before) {
		word = strings.ToLower(word)
		if slices.Contains(attributes, word) {
			return nil
		}
		if !slices.Contains(qualifiers, word) {
			rule = fallback
		}
	}
	return rule
}
