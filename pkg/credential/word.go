package credential

import (
	"slices"
	"strings"
)

// maxKeySuffixLength is the number of bytes at the end of a key that are classified, which bounds the work for each
// key.
const maxKeySuffixLength = 32

// caseBit is the difference between a lowercase ASCII letter and its uppercase form.
const caseBit = 'a' - 'A'

// noun is a word that can name a credential, with its entries of keyRules.
type noun struct {
	text  string
	rules []keyRule
}

// nounsByLastLetter indexes keyRules, since each word of each key is looked up.
var nounsByLastLetter = func() (index [256][]noun) {
	for _, rule := range keyRules {
		for _, text := range rule.nouns {
			nouns := &index[text[len(text)-1]]
			if nounIndex := slices.IndexFunc(*nouns, func(n noun) bool { return n.text == text }); nounIndex >= 0 {
				(*nouns)[nounIndex].rules = append((*nouns)[nounIndex].rules, rule)
			} else {
				*nouns = append(*nouns, noun{text, []keyRule{rule}})
			}
		}
	}
	return index
}()

// cutLastWord splits a key at its last separator, digit or change of case, or before a noun, as in PGPASSWORD.
// word is empty for a key without letters. rules is nil unless word is a noun.
func cutLastWord(key string) (before, word string, rules []keyRule) {
	for key != "" && !isLower(key[len(key)-1]|caseBit) {
		key = key[:len(key)-1]
	}
	if key == "" {
		return "", "", nil
	}
	start := len(key) - 1
	last := key[start]
	for start > 0 && isLower(key[start-1]|caseBit) && isLower(key[start]) == isLower(last) &&
		(isLower(last) || !isLower(key[start-1])) {
		start--
	}
	for _, noun := range nounsByLastLetter[last|caseBit] {
		index := len(key) - len(noun.text)
		if index >= start && strings.EqualFold(key[index:], noun.text) {
			return key[:index], key[index:], noun.rules
		}
	}
	return key[:start], key[start:], nil
}

func isLower(char byte) bool {
	return 'a' <= char && char <= 'z'
}

// endsWithWord reports whether a key ends in one of the words, ignoring case and separators.
// It runs several times for each key of each object, so it does not allocate.
func endsWithWord(key string, words ...string) bool {
	key = getKeySuffix(key)
	for _, word := range words {
		last := len(key) - 1
		if last >= 0 && key[last]|caseBit != word[len(word)-1] && !isSeparator(key[last]) {
			continue
		}
		remaining := len(word)
		for index := len(key) - 1; index >= 0 && remaining > 0; index-- {
			char := key[index]
			if char == word[remaining-1] || char == word[remaining-1]-'a'+'A' {
				remaining--
			} else if !isSeparator(char) {
				break
			}
		}
		if remaining == 0 {
			return true
		}
	}
	return false
}

func isSeparator(char byte) bool {
	return char == '_' || char == '-' || char == '.' || char == ' '
}

func getKeySuffix(key string) string {
	return key[max(0, len(key)-maxKeySuffixLength):]
}
