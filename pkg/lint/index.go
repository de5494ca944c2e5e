package lint

import (
	"slices"

	"kubectl-bridge/pkg/kind"
)

// objectIndex finds objects by kind, namespace and name. It prefers an object in the same directory as the referrer,
// because directories often represent clusters or environments. Among equal matches, it returns the first one added.
type objectIndex map[indexKey]*object

// indexKey is a key of an objectIndex. An empty Name matches any name, and an empty directory any directory.
type indexKey struct {
	kind.ObjectKey
	kind      *kind.Kind
	directory string
}

// listIndexKeys returns the keys under which referrer looks up an object, in order of preference.
// A referrer without a namespace can find only objects in its own directory.
func listIndexKeys(k *kind.Kind, name string, referrer *object) []indexKey {
	objectKey := kind.ObjectKey{Namespace: referrer.Namespace, Name: name}
	keys := []indexKey{{ObjectKey: objectKey, kind: k, directory: referrer.getDirectory()}}
	if referrer.Namespace != "" {
		keys = append(keys, indexKey{ObjectKey: objectKey, kind: k})
	}
	return keys
}

func (index objectIndex) addObject(o *object) {
	for _, key := range slices.Concat(listIndexKeys(o.kind, o.Name, o), listIndexKeys(o.kind, "", o)) {
		if index[key] == nil {
			index[key] = o
		}
	}
}

// findObject returns the object of kind k with the given name in the namespace of referrer, or nil.
// An empty name matches any object.
func (index objectIndex) findObject(k *kind.Kind, name string, referrer *object) *object {
	for _, key := range listIndexKeys(k, name, referrer) {
		if match := index[key]; match != nil {
			return match
		}
	}
	return nil
}

// findInstance returns the instance that o references, or nil if o has no such reference or the input lacks it.
func (index objectIndex) findInstance(o *object) *object {
	name := o.getReferencedName(kind.Instance)
	if name == "" {
		return nil
	}
	return index.findObject(kind.Instance, name, o)
}

// findDuplicate returns an object with the kind, namespace, name and directory of o, or nil.
func (index objectIndex) findDuplicate(o *object) *object {
	if o.Name == "" {
		return nil
	}
	return index[indexKey{ObjectKey: o.ObjectKey, kind: o.kind, directory: o.getDirectory()}]
}
