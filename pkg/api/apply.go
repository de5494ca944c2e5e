package api

import (
	"slices"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
)

// ApplyRequest is a draft of an instance and its add-ons. An add-on that is in neither map stays as it is stored.
type ApplyRequest struct {
	Instance *ObjectRequest
	Saves    map[*kind.Kind]*ObjectRequest
	Deletes  map[*kind.Kind]DeleteRequest
}

// DeleteRequest asks to delete an add-on.
type DeleteRequest struct {
	// UID, if set, selects the add-on, so that no other is deleted.
	UID          string
	Precondition DeletePrecondition
}

// DeletePrecondition is the state in which the caller read an add-on to delete. A zero field is not checked.
type DeletePrecondition struct {
	Generation    int64
	LabelsVersion string
}

// RestoredMetadata is the metadata of a deleted add-on that a draft creates again.
type RestoredMetadata struct {
	Name        string
	Annotations jsonvalue.Map
}

// ParseApplyRequest parses a draft for a namespace. It fails only for an error at the top level.
// The errors of each part are in its Err, so that a preview can still validate the others.
func ParseApplyRequest(namespace string, body any) (*ApplyRequest, error) {
	reader := newFieldReader(body)
	if _, isObject := reader.fields[kind.Instance.Slug].(jsonvalue.Map); !isObject {
		reader.addError("is required, and must be the body of an instance", kind.Instance.Slug)
	}
	uids := readUIDs(reader)
	preconditions := readByAddon(reader, "preconditions", readDeletePrecondition)
	restored := readByAddon(reader, "restore", readRestoredMetadata)

	instanceRef := model.NewObjectRef(kind.Instance, namespace, "")
	request := &ApplyRequest{
		Instance: ParseObjectRequest(instanceRef, reader.fields[kind.Instance.Slug]),
		Saves:    map[*kind.Kind]*ObjectRequest{},
		Deletes:  map[*kind.Kind]DeleteRequest{},
	}
	for _, addonKind := range kind.Addons {
		addonBody, isPresent := reader.fields[addonKind.Slug]
		if addonBody != nil {
			save := ParseObjectRequest(model.NewObjectRef(addonKind, namespace, request.Instance.Name), addonBody)
			save.Restored = restored[addonKind]
			request.Saves[addonKind] = save
		} else if isPresent {
			request.Deletes[addonKind] = DeleteRequest{
				UID:          jsonvalue.Get[string](uids, addonKind.Slug),
				Precondition: preconditions[addonKind],
			}
		}
	}

	// An option that does not apply to its part is rejected, because the caller would rely on it.
	for addonKind := range preconditions {
		if _, isDeleted := request.Deletes[addonKind]; !isDeleted {
			reader.addError("applies only to an add-on that the draft deletes", "preconditions", addonKind.Slug)
		}
	}
	for addonKind := range restored {
		if save := request.Saves[addonKind]; save == nil || save.Generation != 0 {
			reader.addError("applies only to an add-on that the draft creates", "restore", addonKind.Slug)
		}
	}
	slugs := kind.MapKinds(func(k *kind.Kind) string { return k.Slug })
	reader.rejectUnknownFields(append(slugs, "uids", "preconditions", "restore")...)
	return request, reader.buildError()
}

// ListChangedAddons returns the kinds of add-ons that the request saves or deletes.
func (r *ApplyRequest) ListChangedAddons() []*kind.Kind {
	return slices.DeleteFunc(slices.Clone(kind.Addons), func(addonKind *kind.Kind) bool {
		_, isDeleted := r.Deletes[addonKind]
		return !isDeleted && r.Saves[addonKind] == nil
	})
}

func findAddonKind(slug string) *kind.Kind {
	for _, addonKind := range kind.Addons {
		if addonKind.Slug == slug {
			return addonKind
		}
	}
	return nil
}

func readUIDs(reader fieldReader) jsonvalue.Map {
	uids := reader.readMap("uids")
	for slug, uid := range uids {
		if jsonvalue.Get[string](uid) == "" || findAddonKind(slug) == nil {
			reader.addError("must be the uid of an add-on to delete", "uids", slug)
		}
	}
	return uids
}

// readByAddon reads the field key, which maps the slug of an add-on to an object that readValue parses.
func readByAddon[T any](reader fieldReader, key string, readValue func(fieldReader) T) map[*kind.Kind]T {
	values := map[*kind.Kind]T{}
	for slug, value := range reader.readMap(key) {
		addonKind := findAddonKind(slug)
		if _, isObject := value.(jsonvalue.Map); !isObject || addonKind == nil {
			reader.addError("must be an object under the key of an add-on", key, slug)
			continue
		}
		values[addonKind] = readValue(reader.newChild(value, key, slug))
	}
	return values
}

func readDeletePrecondition(reader fieldReader) DeletePrecondition {
	reader.rejectUnknownFields("generation", "labelsVersion")
	return DeletePrecondition{Generation: readGeneration(reader), LabelsVersion: reader.readString("labelsVersion")}
}

func readRestoredMetadata(reader fieldReader) RestoredMetadata {
	restored := RestoredMetadata{Name: readName(reader, ""), Annotations: reader.readMap("annotations")}
	for key, value := range restored.Annotations {
		stringValue, isString := value.(string)
		if !isString {
			reader.addError(mustBeQuotedString, "annotations", key)
		} else if len(apivalidation.ValidateAnnotations(map[string]string{key: stringValue}, nil)) > 0 {
			reader.addError("is not a valid annotation: check the syntax of the key and the size", "annotations", key)
		}
	}
	_, violations := credential.Unmask(restored.Annotations, nil, credential.Mask)
	for _, violation := range violations {
		reader.addError(violation.Message, jsonvalue.Path{"annotations"}.Join(violation.Path...)...)
	}
	reader.rejectUnknownFields("name", "annotations")
	return restored
}
