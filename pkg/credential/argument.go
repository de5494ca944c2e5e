package credential

import (
	"slices"
	"strings"
)

// passwordFlags maps a command to its flags that take a password. A command with no flags is listed so that the flags
// of the preceding command stop applying, as in "sshpass -p x ssh -p 22".
var passwordFlags = map[string][]string{
	"redis-cli": {"-a"}, "valkey-cli": {"-a"}, "redis-benchmark": {"-a"}, "mongosh": {"-p"}, "login": {"-p"},
	"curl":  {"-u", "--user", "-U", "--proxy-user"},
	"mysql": {"-p"}, "mysqladmin": {"-p"}, "mysqldump": {"-p"}, "mariadb": {"-p"},
	"sshpass": {"-p"}, "ssh": nil, "scp": nil, "sftp": nil,
}

// argumentParser classifies the arguments of a command line, one at a time.
type argumentParser struct {
	command string
	// flag is the previous argument, if that is a flag which takes a credential.
	flag string
}

// parseArgument returns the field of the credential that argument may hold. Its key is empty if there is none.
func (p *argumentParser) parseArgument(argument string) field {
	flag := p.flag
	p.flag = ""
	if !strings.HasPrefix(argument, "-") {
		return p.parseValue(flag, argument)
	}
	// MySQL's clients take the password only in the same argument, and prompt for it after a bare -p.
	isMySQL := hasPrefix(p.command, "mysql", "mariadb")
	switch {
	case isMySQL && strings.HasPrefix(argument, "-p"):
		return field{key: "password", offset: len("-p")}
	case hasPrefix(argument, "--no-", "--ask-"), !isKey(argument):
		// The flag takes no value, or the argument includes its value.
	case slices.Contains(passwordFlags[p.command], argument),
		(field{key: argument, context: inText}).findRule() != nil:
		p.flag = argument
	}
	return field{}
}

func (p *argumentParser) parseValue(flag, value string) field {
	isShortFlag := slices.Contains(passwordFlags[p.command], flag)
	switch {
	case flag == "":
		name := value
		if _, baseName, ok := strings.CutLast(value, "bin/"); ok {
			name = baseName
		}
		if _, isCommand := passwordFlags[name]; isCommand {
			p.command = name
		}
		return field{}
	case !isShortFlag:
		return field{key: flag, context: inText}
	case p.command != "curl":
		return field{key: "password"}
	case strings.Contains(value, ":"):
		return field{key: "password", offset: strings.IndexByte(value, ':') + 1}
	}
	return field{}
}

func isKey(text string) bool {
	return !strings.ContainsFunc(text, func(char rune) bool { return !isKeyChar(char) })
}

// findArgumentSecrets finds the credentials in the command lines of a text, written for a shell or as a list.
func findArgumentSecrets(text string) []span {
	if !strings.Contains(text, " -") && !strings.Contains(text, "--") && !strings.Contains(text, `"-`) {
		return nil
	}
	var spans []span
	var parser argumentParser
	for end := 0; end < len(text); {
		start := len(text) - len(strings.TrimLeft(text[end:], ", \t\r\n"))
		isContinued := hasSuffix(text[:end], `\`) || hasPrefix(text[start:], "- ")
		isNewLine := strings.Contains(text[end:start], "\n") && !isContinued
		if isNewLine || hasSuffix(text[:end], ";", "|", "&", "]") {
			parser = argumentParser{}
		}
		var argument span
		argument, end = readArgument(text, start, parser.flag != "")
		word := text[argument.start:argument.end]
		if word == "" || word == "-" {
			continue
		}
		f := parser.parseArgument(word)
		if f.key == "" || notLiteral.MatchString(getLookahead(text, argument.start+f.offset)) {
			continue
		}
		isUnquoted := argument.start == start
		if isUnquoted && (strings.ContainsAny(word[:1], "<>|&;#") || isProse(word)) {
			continue
		}
		if f.findRule().isCredential(word[f.offset:]) {
			spans = append(spans, span{argument.start + f.offset, argument.end})
		}
	}
	return spans
}

// readArgument returns the argument at index start without its quotes and brackets, and the index after it.
// Only a flag's value extends to its closing quote, since any other quoted text may be a command line itself.
func readArgument(text string, start int, isValue bool) (argument span, end int) {
	if isValue {
		if value, valueEnd, isQuoted := readQuotedValue(text, start); isQuoted {
			return value, valueEnd
		}
		end = start + len(cutBeforeAny(text[start:], " \t\r\n"))
	} else {
		word := cutBeforeAny(text[start:], ", \t\r\n")
		end = start + len(word)
		start = end - len(strings.TrimLeft(word, `"'[(\`))
	}
	return span{start, start + len(strings.TrimRight(text[start:end], closingDelimiters+";"))}, end
}
