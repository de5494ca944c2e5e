package apply

import (
	"maps"
	"reflect"
	"slices"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/model"
)

// patchBuilder builds the JSON patch between two states of an object, with no credential in it.
type patchBuilder struct {
	// before and after are the unmasked states. They are only compared, to find the source of a masked list item.
	before, after jsonvalue.Map
	operations    []any
	// removesValues says that the patch does more than add keys and set scalars.
	removesValues bool
	// needsCredential says that the patch is incomplete, because an operation would have to contain a credential.
	needsCredential bool
}

// buildPatch compares the labels and the spec of two states of an object.
func buildPatch(before, after *model.Object) *patchBuilder {
	buildState := func(labels, spec jsonvalue.Map) jsonvalue.Map {
		metadata := jsonvalue.Map{}
		state := jsonvalue.Map{"metadata": metadata}
		if len(before.GetUnmaskedLabels())+len(labels) > 0 {
			metadata["labels"] = labels
		}
		if before.HasSpec() || len(spec) > 0 {
			state["spec"] = spec
		}
		return state
	}
	b := &patchBuilder{
		before: buildState(before.GetUnmaskedLabels(), before.GetUnmaskedSpec()),
		after:  buildState(after.GetUnmaskedLabels(), after.GetUnmaskedSpec()),
	}
	if len(before.GetUnmaskedLabels()) == 0 && len(after.GetUnmaskedLabels()) > 0 {
		// The patch adds the whole map, and a label that is added meanwhile does not raise the generation.
		b.addOperation("test", jsonvalue.Path{"metadata", "labels"}, jsonvalue.Map{"value": nil})
	}
	b.diffValues(nil, buildState(before.GetLabels(), before.GetSpec()), buildState(after.GetLabels(), after.GetSpec()))
	return b
}

func (b *patchBuilder) addOperation(op string, path jsonvalue.Path, fields jsonvalue.Map) {
	operation := jsonvalue.Map{"op": op, "path": path.FormatPointer()}
	maps.Copy(operation, fields)
	b.needsCredential = b.needsCredential || len(findMasks(operation)) > 0
	b.operations = append(b.operations, operation)
}

// diffValues adds the operations that turn the masked value before into the masked value after.
func (b *patchBuilder) diffValues(path jsonvalue.Path, before, after any) {
	if reflect.DeepEqual(before, after) {
		return
	}
	switch before := before.(type) {
	case jsonvalue.Map:
		if after, isMap := after.(jsonvalue.Map); isMap {
			b.diffMaps(path, before, after)
			return
		}
		b.removesValues = true
	case []any:
		b.removesValues = true
		if after, isList := after.([]any); isList && len(findMasks(after)) > 0 {
			b.replaceMaskedList(path, before, after)
			return
		}
	}
	b.addOperation("add", path, jsonvalue.Map{"value": after})
}

func (b *patchBuilder) diffMaps(path jsonvalue.Path, before, after jsonvalue.Map) {
	for _, key := range jsonvalue.ListKeys(before) {
		if _, isKept := after[key]; !isKept {
			b.removesValues = true
			b.addOperation("remove", path.Join(key), nil)
		}
	}
	for _, key := range jsonvalue.ListKeys(after) {
		if value, existed := before[key]; existed {
			b.diffValues(path.Join(key), value, after[key])
		} else {
			b.addOperation("add", path.Join(key), jsonvalue.Map{"value": after[key]})
		}
	}
}

// replaceMaskedList appends the new items, copies each masked value from the old items, and then removes those.
func (b *patchBuilder) replaceMaskedList(path jsonvalue.Path, before, after []any) {
	sources := findMasks(before)
	for index, item := range after {
		b.addOperation("add", path.Join("-"), jsonvalue.Map{"value": clearMasks(item)})
		for _, masked := range findMasks(item) {
			credentialValue := path.Join(index).Join(masked...).Resolve(b.after)
			source := slices.IndexFunc(sources, func(source jsonvalue.Path) bool {
				return reflect.DeepEqual(path.Join(source...).Resolve(b.before), credentialValue)
			})
			if source < 0 {
				b.needsCredential = true
				return
			}
			target := path.Join(len(before) + index).Join(masked...)
			b.addOperation("copy", target, jsonvalue.Map{"from": path.Join(sources[source]...).FormatPointer()})
		}
	}
	for range before {
		b.addOperation("remove", path.Join(0), nil)
	}
}

// findMasks returns the paths in value of each masked key, and of each string that contains a mask.
func findMasks(value any) []jsonvalue.Path {
	_, paths := credential.OmitMasks(jsonvalue.Map{"": value})
	for index, path := range paths {
		paths[index] = path[1:]
	}
	return paths
}

// clearMasks returns a copy of value with an empty string for each masked value.
func clearMasks(value any) any {
	switch value := value.(type) {
	case jsonvalue.Map:
		cleared := make(jsonvalue.Map, len(value))
		for key, member := range value {
			cleared[key] = clearMasks(member)
		}
		return cleared
	case []any:
		cleared := make([]any, len(value))
		for index, item := range value {
			cleared[index] = clearMasks(item)
		}
		return cleared
	case string:
		if value == credential.MaskText {
			return ""
		}
	}
	return value
}
