package manifest

import (
	"iter"
	"strings"

	"kubectl-bridge/pkg/jsonvalue"
)

// ExpandLists yields a document or, if it is a List of any kind, its items at any depth, each with its path in the
// document. A value that is not a map is yielded as nil. As for kubectl, an item of a typed list such as
// GitLabCoreList may omit its kind and apiVersion: they are then set in the item.
func ExpandLists(document any) iter.Seq2[jsonvalue.Path, jsonvalue.Map] {
	return func(yield func(jsonvalue.Path, jsonvalue.Map) bool) {
		expandList(nil, jsonvalue.Get[jsonvalue.Map](document), yield)
	}
}

// expandList yields the manifests at or under path. It returns false if yield does.
func expandList(path jsonvalue.Path, manifest jsonvalue.Map, yield func(jsonvalue.Path, jsonvalue.Map) bool) bool {
	items, hasItems := manifest["items"].([]any)
	itemKind, isList := strings.CutSuffix(jsonvalue.Get[string](manifest, "kind"), "List")
	if !hasItems || !isList {
		return yield(path, manifest)
	}
	for index, item := range items {
		fields := jsonvalue.Get[jsonvalue.Map](item)
		if fields != nil && itemKind != "" {
			setDefaultType(fields, itemKind, manifest["apiVersion"])
		}
		if !expandList(path.Join("items", index), fields, yield) {
			return false
		}
	}
	return true
}

// setDefaultType sets the kind, and the apiVersion if that is unset too, of an item that has no kind.
func setDefaultType(item jsonvalue.Map, kindName string, apiVersion any) {
	if item["kind"] != nil {
		return
	}
	item["kind"] = kindName
	if item["apiVersion"] == nil {
		item["apiVersion"] = apiVersion
	}
}
