package credential

import (
	"reflect"
	"slices"

	"kubectl-bridge/pkg/jsonvalue"
)

// identifyingKeys are the fields that identify a list item, the most specific first.
var identifyingKeys = []string{
	"name", "id", "job_name", "label", "host", "url", "endpoint", "address", "server", "username", "user", "key",
}

// matchItems maps the index of each submitted item that has a mask to the index of its stored item. maskedStored is
// stored after masking. An ambiguous item is not matched, because a wrong match would give it the password of another
// item.
func matchItems(submitted, stored, maskedStored []any) map[int]int {
	if len(submitted) == 1 && len(stored) == 1 {
		return map[int]int{0: 0}
	}
	storedIndexByIndex := map[int]int{}
	usedIndexes := map[int]bool{}

	// Unchanged items are matched first. Items that are equal after masking are matched in order, if their count is
	// unchanged or their stored values are equal.
	candidates := groupMaskedItems(maskedStored, usedIndexes, getWholeItem)
	for encodedItem, indexes := range groupMaskedItems(submitted, storedIndexByIndex, getWholeItem) {
		storedIndexes := candidates[encodedItem]
		differsFromFirst := func(index int) bool { return !reflect.DeepEqual(stored[index], stored[storedIndexes[0]]) }
		if len(storedIndexes) == len(indexes) ||
			len(storedIndexes) > 0 && !slices.ContainsFunc(storedIndexes, differsFromFirst) {
			for ordinal, index := range indexes {
				storedIndex := storedIndexes[min(ordinal, len(storedIndexes)-1)]
				storedIndexByIndex[index] = storedIndex
				usedIndexes[storedIndex] = true
			}
		}
	}

	// An edited item is matched by all of its identifying fields, or else by the most specific one.
	for _, count := range []int{len(identifyingKeys), 1} {
		getIdentity := func(item any) any { return getIdentifyingFields(item, count) }
		candidates := groupMaskedItems(maskedStored, usedIndexes, getIdentity)
		for id, indexes := range groupMaskedItems(submitted, storedIndexByIndex, getIdentity) {
			storedIndexes := candidates[id]
			if len(storedIndexes) == 1 && len(indexes) == 1 {
				storedIndexByIndex[indexes[0]] = storedIndexes[0]
				usedIndexes[storedIndexes[0]] = true
			}
		}
	}
	return storedIndexByIndex
}

// groupMaskedItems groups the indexes of the items that have a mask by the result of getIdentity. It omits the items
// whose identity is nil and the indexes in excluded.
func groupMaskedItems[V any](list []any, excluded map[int]V, getIdentity func(item any) any) map[string][]int {
	groups := map[string][]int{}
	for index, item := range list {
		_, isExcluded := excluded[index]
		if isExcluded || !containsMask(item) {
			continue
		}
		if id := getIdentity(item); id != nil {
			encoded := string(jsonvalue.Encode(id))
			groups[encoded] = append(groups[encoded], index)
		}
	}
	return groups
}

func getWholeItem(item any) any {
	return item
}

// getIdentifyingFields returns up to count of an item's identifying fields, or nil if it has none.
func getIdentifyingFields(item any, count int) any {
	fields := jsonvalue.Map{}
	for _, key := range identifyingKeys {
		value := jsonvalue.Get[any](item, key)
		if value != nil && len(fields) < count && !containsMask(value) {
			fields[key] = value
		}
	}
	if len(fields) == 0 {
		return nil
	}
	return fields
}

func containsMask(value any) bool {
	switch value := value.(type) {
	case jsonvalue.Map:
		for key, member := range value {
			if HasMask(key) || containsMask(member) {
				return true
			}
		}
	case []any:
		return slices.ContainsFunc(value, containsMask)
	case string:
		return HasMask(value)
	}
	return false
}
