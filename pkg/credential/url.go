package credential

import (
	"regexp"
	"strings"
)

var (
	// portThenList matches a port that ends a URL in a list or a call, and portThenQuery one with a query after it.
	portThenList  = regexp.MustCompile(`^[\d\x00]+[,;)"']`)
	portThenQuery = regexp.MustCompile(`^[\d\x00]+(?:/[^@?]*)?\?[^@]*=`)
	portThenPath  = regexp.MustCompile(`^[\d\x00]+/`)

	// schemelessLogin matches user:password@host, and then the port or the protocol of a Go DSN, if there is one.
	schemelessLogin = regexp.MustCompile(`^(?:[\w.-]+=)*[\w.%\x00-]+:([^/]*[^/:])@([\w.\x00-]+)(:[\d\x00]|\()?`)
	tokenUser       = regexp.MustCompile(`^[A-Za-z\d]{20,}$`)
	// sentryDSN matches a URL whose user is a public key, and whose path is a project number.
	sentryDSN = regexp.MustCompile(`^[a-f\d]{32}@[\w.:-]+(?:/[\w-]+)*/\d+(?:[^\w./-]|$)`)

	// pathSchemes are the schemes whose paths often have an @, as in https://host:8443/@scope/name.
	pathSchemes = []string{"http", "https", "ssh", "git", "oci", "docker", "ws", "wss"}
)

// findURLSecrets finds the passwords of URLs, and the user parts that are tokens.
// It does not use net/url, which rejects a URL whose password is not escaped.
func findURLSecrets(text string) []span {
	if !strings.Contains(text, "@") {
		return nil
	}
	spans := findSchemelessSecrets(text)
	parts := strings.Split(text, "://")
	start := 0
	for index, part := range parts[1:] {
		start += len(parts[index]) + len("://")
		scheme := strings.ToLower(getKeySuffix(parts[index]))
		user := extractUserInfo(scheme, part)
		name, password, _ := strings.Cut(user, ":")
		switch {
		case !isPlaceholder(password):
			spans = append(spans, span{start + len(name) + 1, start + len(user)})
		case password != "" || isPlaceholder(name):
		case strings.HasSuffix(scheme, "nats"), hasSuffix(scheme, "http", "https") && isTokenUser(name, part):
			spans = append(spans, span{start, start + len(name)})
		}
	}
	return spans
}

// isTokenUser reports whether name, the user of url, is too long and random for a user name.
func isTokenUser(name, url string) bool {
	return tokenUser.MatchString(name) && strings.ContainsAny(name, "0123456789") && !sentryDSN.MatchString(url)
}

// findSchemelessSecrets finds the passwords of addresses without a scheme, such as bob:password@proxy:3128.
func findSchemelessSecrets(text string) []span {
	var spans []span
	for end := 0; end < len(text); end++ {
		start := len(text) - len(strings.TrimLeft(text[end:], "[({"))
		word := cutBeforeAny(text[start:], " \t\r\n\"',")
		end = start + len(word)
		if !strings.Contains(word, "@") {
			continue
		}
		match := schemelessLogin.FindStringSubmatchIndex(word)
		if match == nil {
			continue
		}
		password := word[match[2]:match[3]]
		host := word[match[4]:match[5]]
		hasPort := match[6] >= 0
		// Without a port it may be an email address with a label, as in mailto:bob@example.com.
		isLogin := hasPort || strings.ToLower(password) != password && unlessSetting.isCredential(password)
		if !isLogin || host == "sha256" || password == "git" {
			continue
		}
		if !isPlaceholder(password) {
			spans = append(spans, span{start + match[2], start + match[3]})
		}
	}
	return spans
}

// extractUserInfo returns the text between the :// and the @ of a URL, or "" if it has no user.
func extractUserInfo(scheme, url string) string {
	url = cutBeforeAny(url, " \t\r\n")
	for _, nextItem := range []string{`","`, `','`, `":"`} {
		url, _, _ = strings.Cut(url, nextItem)
	}
	authority := cutBeforeAny(url, "/?#")
	if !strings.Contains(authority, "@") {
		// A later @ either ends a password that has a /, ? or # in it, or follows a host and its port.
		host, _, hasColon := strings.Cut(authority, ":")
		if !hasColon || strings.HasPrefix(host, "[") || startsWithPort(scheme, url[len(host)+1:]) {
			return ""
		}
		authority = url
	}
	atSignIndex := strings.LastIndex(authority, "@")
	if atSignIndex < 0 || strings.HasPrefix(url[atSignIndex:], "@sha256:") {
		return ""
	}
	return url[:atSignIndex]
}

func startsWithPort(scheme, text string) bool {
	return portThenList.MatchString(text) || portThenQuery.MatchString(text) ||
		portThenPath.MatchString(text) && hasSuffix(scheme, pathSchemes...)
}
