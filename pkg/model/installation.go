package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/problem"
)

// Installation is an instance with its add-ons, as one round of reads found them.
// The reads are not a transaction, so another writer may have changed one object between two of them.
// An Installation is immutable.
type Installation struct {
	// ObjectKey is the instance's.
	kind.ObjectKey
	Schemas *catalog.Snapshot

	// objects has the instance, and all add-ons of the namespace.
	objects map[*kind.Kind][]*Object
	// readErrors has an entry for each kind that was read: nil, or why it is forbidden, not served or not found.
	readErrors map[*kind.Kind]error
}

// KindRead is the result of reading one kind of an installation.
type KindRead struct {
	Kind *kind.Kind
	// Objects has the instance, or the add-ons of the namespace.
	Objects []*Object
	// Err says why the kind is forbidden, not served or not found.
	Err error
}

// NewInstallation returns the installation of an instance. A kind without a read counts as not read.
func NewInstallation(namespace, name string, schemas *catalog.Snapshot, reads ...KindRead) *Installation {
	installation := &Installation{
		Namespace: namespace, Name: name, Schemas: schemas,
		objects: map[*kind.Kind][]*Object{}, readErrors: map[*kind.Kind]error{},
	}
	for _, read := range reads {
		installation.objects[read.Kind] = read.Objects
		installation.readErrors[read.Kind] = read.Err
	}
	return installation
}

// WasRead reports whether the kind was requested, whatever the result.
func (i *Installation) WasRead(k *kind.Kind) bool {
	_, wasRead := i.readErrors[k]
	return wasRead
}

// ListInNamespace returns the objects of a kind that were read, including the add-ons of other instances.
func (i *Installation) ListInNamespace(k *kind.Kind) []*Object {
	return slices.Clone(i.objects[k])
}

// GetReadError returns why a kind could not be read, or nil.
func (i *Installation) GetReadError(k *kind.Kind) error {
	return i.readErrors[k]
}

// FindForbiddenError returns the cluster's 403 for the first of the kinds that the user may not read, or nil.
func (i *Installation) FindForbiddenError(kinds ...*kind.Kind) error {
	return i.FindReadError(problem.Forbidden, kinds)
}

// FindReadError returns the first error of problemType that reading one of the kinds gave, or nil.
func (i *Installation) FindReadError(problemType problem.Type, kinds []*kind.Kind) error {
	for _, k := range kinds {
		if problem.HasType(i.readErrors[k], problemType) {
			return i.readErrors[k]
		}
	}
	return nil
}

// ListByKind returns the instance, or its add-ons of a kind in order of preference: first those that are not being
// deleted, then the one that the instance links to, then by age, and then by name.
func (i *Installation) ListByKind(k *kind.Kind) []*Object {
	objects := i.ListInNamespace(k)
	if k == kind.Instance {
		return objects
	}
	objects = slices.DeleteFunc(objects, func(addon *Object) bool { return addon.GetLinkTo(kind.Instance) != i.Name })
	getRank := func(addon *Object) (rank int) {
		if addon.IsDeleting() {
			rank += 2
		}
		if addon.Name != i.GetLinkedName(k) {
			rank++
		}
		return rank
	}
	slices.SortFunc(objects, func(a, b *Object) int {
		return cmp.Or(
			getRank(a)-getRank(b), strings.Compare(a.Info.CreatedAt, b.Info.CreatedAt), strings.Compare(a.Name, b.Name))
	})
	return objects
}

// GetObject returns the object of a kind that the API shows for the instance, or nil.
func (i *Installation) GetObject(k *kind.Kind) *Object {
	if objects := i.ListByKind(k); len(objects) > 0 {
		return objects[0]
	}
	return nil
}

// ListPreferred returns the result of Get for each kind that has an object.
func (i *Installation) ListPreferred() []*Object {
	return slices.DeleteFunc(kind.MapKinds(i.GetObject), func(o *Object) bool { return o == nil })
}

// ListAll returns the instance and all of its add-ons, duplicates included.
func (i *Installation) ListAll() []*Object {
	return slices.Concat(kind.MapKinds(i.ListByKind)...)
}

// BuildRedactor returns a redactor for the passwords of the instance and its add-ons, since a message may quote any.
func (i *Installation) BuildRedactor() credential.Redactor {
	var passwords []string
	for _, object := range i.ListAll() {
		passwords = append(passwords, object.passwords...)
	}
	return credential.NewRedactor(passwords)
}

// NeedsLinkTo reports whether the instance has to link to its add-on of this kind, and its CRD has that link.
func (i *Installation) NeedsLinkTo(k *kind.Kind) bool {
	return k.LinkedFromInstance && i.Schemas.Kinds[kind.Instance].HasLinkTo(k)
}

// GetLinkedName returns the name of the add-on that the instance links to, if any.
func (i *Installation) GetLinkedName(k *kind.Kind) string {
	if instance := i.GetObject(kind.Instance); instance != nil {
		return instance.GetLinkTo(k)
	}
	return ""
}

// GetByName returns the object with this name, whichever instance it belongs to, or nil.
func (i *Installation) GetByName(k *kind.Kind, name string) *Object {
	if index := slices.IndexFunc(i.objects[k], func(o *Object) bool { return o.Name == name }); index >= 0 {
		return i.objects[k][index]
	}
	return nil
}

// WithObject returns a copy in which object is added, or replaces the one of its name.
func (i *Installation) WithObject(object *Object) *Installation {
	copied := i.WithoutObject(object)
	copied.objects[object.Kind] = append(copied.objects[object.Kind], object)
	copied.readErrors = maps.Clone(i.readErrors)
	copied.readErrors[object.Kind] = nil
	return copied
}

// WithoutObject returns a copy that lacks the object of that kind and name.
func (i *Installation) WithoutObject(object *Object) *Installation {
	copied := *i
	copied.objects = maps.Clone(i.objects)
	copied.objects[object.Kind] = slices.DeleteFunc(i.ListInNamespace(object.Kind), func(other *Object) bool {
		return other.Name == object.Name
	})
	return &copied
}

// NewMissingAddonError explains why Get returns no add-on of a kind. A kind that is not served is a 404 here.
func (i *Installation) NewMissingAddonError(k *kind.Kind) error {
	err := i.GetReadError(k)
	if problem.HasType(err, problem.NotServed) {
		return problem.FromError(err).WithStatus(problem.NotFound.Status)
	}
	if err != nil {
		return err
	}
	return problem.New(problem.NotFound, "the instance %q in the namespace %q has no %s", i.Name, i.Namespace, k.Noun)
}
