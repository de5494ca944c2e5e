package agreement_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"

	. "kubectl-bridge/e2e/harness"
)

// valueSlot is a value in a spec, with its setter and its schema, which is nil if the CRD declares none.
type valueSlot struct {
	value  any
	schema node
	set    func(any)
}

// listSlots returns the slots of value and of all its descendants, in a deterministic order.
func listSlots(value any, schema node, set func(any)) []valueSlot {
	found := []valueSlot{{value, schema, set}}
	switch value := value.(type) {
	case node:
		for _, key := range getSortedKeys(value) {
			memberSchema := getChild(schema, "properties", key)
			if memberSchema == nil {
				memberSchema = getChild(schema, "additionalProperties")
			}
			found = append(found, listSlots(value[key], memberSchema, func(changed any) { value[key] = changed })...)
		}
	case []any:
		for index, item := range value {
			found = append(found, listSlots(item, getChild(schema, "items"), func(changed any) { value[index] = changed })...)
		}
	}
	return found
}

// mutateSpec applies mutationCount random mutations to spec. The result may still be valid.
func mutateSpec(randomSource RandomSource, spec, schema node, mutationCount int) {
	for range mutationCount {
		slot := PickRandom(randomSource, listSlots(spec, schema, nil)...)
		object, isObject := slot.value.(node)
		list, isList := slot.value.([]any)
		switch {
		case isObject && (slot.set == nil || !randomSource.RollOneIn(4)):
			mutateObject(randomSource, object, slot.schema)
		case isList && len(list) > 0 && !randomSource.RollOneIn(4):
			slot.set(mutateList(randomSource, list, slot.schema))
		case randomSource.RollOneIn(4):
			slot.set(generateValue(randomSource, slot.schema))
		default:
			slot.set(PickRandom(randomSource, append(getBoundaryValues(slot.schema), generateAnyValue(randomSource),
				generateAnyValue(randomSource), generateAnyValue(randomSource))...))
		}
	}
}

func mutateObject(randomSource RandomSource, object, schema node) {
	declared := getSortedKeys(getChild(schema, "properties"))
	switch {
	case len(object) > 0 && randomSource.RollOneIn(2):
		delete(object, PickRandom(randomSource, getSortedKeys(object)...))
	case len(declared) > 0 && !randomSource.RollOneIn(3):
		name := PickRandom(randomSource, declared...)
		object[name] = generateValue(randomSource, getChild(schema, "properties", name))
	default:
		object[PickRandom(randomSource, append([]string{"Host", "prot"}, mapKeys...)...)] = generateAnyValue(randomSource)
	}
}

func mutateList(randomSource RandomSource, list []any, schema node) []any {
	switch randomSource.IntN(4) {
	case 0:
		return list[1:]
	case 1:
		return append(list, runtime.DeepCopyJSONValue(PickRandom(randomSource, list...)))
	case 2:
		return slices.Insert(list, 0, generateValue(randomSource, getChild(schema, "items")))
	default:
		slices.Reverse(list)
		return list
	}
}

// getBoundaryValues returns the values at, just below and just above each limit of schema.
func getBoundaryValues(schema node) []any {
	var values []any
	for _, offset := range []int64{-1, 0, 1} {
		for _, keyword := range []string{"minimum", "maximum"} {
			if limit, ok := schema[keyword].(int64); ok {
				values = append(values, limit+offset)
			}
		}
		for _, keyword := range []string{"minLength", "maxLength"} {
			if limit, ok := schema[keyword].(int64); ok && limit+offset >= 0 {
				values = append(values, strings.Repeat("a", int(limit+offset)), strings.Repeat("é", int(limit+offset)))
			}
		}
	}
	if schema["type"] == "integer" {
		values = append(values, int64(math.MaxInt32), int64(math.MaxInt32+1), json.Number("4.0"), json.Number("2e3"), 1e19)
	}
	return values
}

// hasInt32Overflow reports whether a field of the format int32 holds a larger integer. API servers differ
// on whether that is an error, so Bridge leaves such a spec to the cluster.
func hasInt32Overflow(spec, schema node) bool {
	return slices.ContainsFunc(listSlots(spec, schema, nil), func(slot valueSlot) bool {
		integer, _ := slot.value.(int64)
		return slot.schema["format"] == "int32" && integer > math.MaxInt32
	})
}

// regenerateEmbeddedResources replaces each embedded resource with a valid one. A stored invalid one prevents the
// API server from reading any object of the kind.
func regenerateEmbeddedResources(randomSource RandomSource, spec, schema node) {
	for _, slot := range listSlots(spec, schema, nil) {
		if slot.schema["x-kubernetes-embedded-resource"] == true {
			slot.set(generateValue(randomSource, slot.schema))
		}
	}
}

// fixSecretNames replaces invalid Secret names in value with valid ones, because only Bridge rejects them (C4).
func fixSecretNames(value any, field string) {
	switch value := value.(type) {
	case node:
		for key, member := range value {
			isSecretRef := value["kind"] == "Secret" || strings.HasSuffix(strings.ToLower(field), "secretref")
			isSecretName := key == "secret" || key == "secretName" ||
				(key == "name" && isSecretRef)
			name, _ := member.(string)
			isInvalidName := name != "" && len(validation.IsDNS1123Subdomain(name)) > 0
			if isSecretName && isInvalidName {
				value[key] = strings.Repeat("a", utf8.RuneCountInString(name))
			}
			switch member.(type) {
			case int64, float64:
				if isSecretName {
					value[key] = int64(7) // The type stays wrong, but unlike -1 its digits are a valid name.
				}
			}
			fixSecretNames(member, key)
		}
	case []any:
		for _, item := range value {
			fixSecretNames(item, field)
		}
	}
}
