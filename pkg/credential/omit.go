package credential

import "kubectl-bridge/pkg/jsonvalue"

// OmitMasks returns a copy of masked without its masked keys and values, and their paths.
func OmitMasks(masked jsonvalue.Map) (jsonvalue.Map, []jsonvalue.Path) {
	var omittedPaths []jsonvalue.Path
	var omitMasks func(path jsonvalue.Path, value any) any
	// filterValue returns false for a masked key or value, and records its path.
	filterValue := func(path jsonvalue.Path, value any) bool {
		if containsMask(path[len(path)-1]) || HasMask(jsonvalue.Get[string](value)) {
			omittedPaths = append(omittedPaths, path)
			return false
		}
		return true
	}
	omitMasks = func(path jsonvalue.Path, value any) any {
		switch value := value.(type) {
		case jsonvalue.Map:
			filtered := jsonvalue.Map{}
			for _, key := range jsonvalue.ListKeys(value) {
				memberPath := path.Join(key)
				if filterValue(memberPath, value[key]) {
					filtered[key] = omitMasks(memberPath, value[key])
				}
			}
			return filtered
		case []any:
			filtered := []any{}
			for index, item := range value {
				itemPath := path.Join(index)
				if filterValue(itemPath, item) {
					filtered = append(filtered, omitMasks(itemPath, item))
				}
			}
			return filtered
		}
		return value
	}
	return jsonvalue.Get[jsonvalue.Map](omitMasks(nil, masked)), omittedPaths
}
