package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// The codes of notices.
const (
	MaskedValues = "hidden-values"
	Duplicate    = "duplicate"
	Disconnected = "disconnected"
	BrokenLink   = "broken-link"
)

// Notices are the findings that are served with an object. The Path of a BrokenLink is the link's field.
type Notices []finding.Finding

// NoticeJSON is the documented form of a notice.
type NoticeJSON struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// MarshalJSON encodes each notice as a NoticeJSON.
func (n Notices) MarshalJSON() ([]byte, error) {
	if len(n) == 0 {
		return []byte("[]"), nil
	}
	encoded := make([]NoticeJSON, len(n))
	for index, notice := range n {
		encoded[index] = NoticeJSON{Code: notice.Code, Message: notice.Message}
	}
	return jsonvalue.Encode(encoded), nil
}

func newNotice(object *Object, code string) finding.Finding {
	return finding.Finding{Code: code, Object: finding.Object{Kind: object.Kind, ObjectKey: object.ObjectKey}}
}

func buildMaskedValuesNotice(object *Object, matches []credential.Match) finding.Finding {
	const maxListedPaths = 5
	var paths []string
	for _, match := range matches[:min(len(matches), maxListedPaths)] {
		paths = append(paths, match.Path.String())
	}
	if unlistedCount := len(matches) - maxListedPaths; unlistedCount > 0 {
		paths = append(paths, fmt.Sprintf("and %d more", unlistedCount))
	}
	return newNotice(object, MaskedValues).WithResult(finding.Warning,
		"Credentials are stored inline, and masked here: %s. A save keeps them. It is safer to move them to Secrets.",
		strings.Join(paths, ", "))
}

// ListNotices returns the duplicates and the broken or missing links of an object, among the kinds that were readable.
func (i *Installation) ListNotices(object *Object) (notices []finding.Finding) {
	noun := object.Kind.Noun
	duplicates := slices.DeleteFunc(i.ListByKind(object.Kind), func(other *Object) bool {
		return other.Name == object.Name
	})
	if len(duplicates) > 0 {
		notices = append(notices, newNotice(object, Duplicate).WithResult(finding.Warning,
			"The instance has more than one %s. Bridge shows %q, and ignores %s. "+
				"Delete those that you do not need with kubectl.", noun, object.Name, FormatQuotedNames(duplicates)))
	}
	notices = append(notices, i.findBrokenLinks(object)...)
	needsLink := i.NeedsLinkTo(object.Kind) && i.GetObject(kind.Instance) != nil && !object.IsDeleting()
	if needsLink && i.GetLinkedName(object.Kind) != object.Name {
		notices = append(notices, newNotice(object, Disconnected).WithResult(finding.Warning,
			"The instance is not connected to this %s, so GitLab does not use it. Save the %[1]s to connect it.", noun))
	}
	return notices
}

func (i *Installation) findBrokenLinks(object *Object) (notices []finding.Finding) {
	for _, targetKind := range kind.All {
		name := object.GetLinkTo(targetKind)
		if name == "" || !i.WasRead(targetKind) || i.FindForbiddenError(targetKind) != nil {
			continue
		}
		notice := newNotice(object, BrokenLink)
		notice.Path = jsonvalue.Path{targetKind.Link}
		target := i.GetByName(targetKind, name)
		if target == nil {
			notices = append(notices, notice.WithResult(finding.Missing,
				"This %s refers to the %s %q, which does not exist.", object.Kind.Noun, targetKind.Noun, name))
		} else if target.IsDeleting() && !object.IsDeleting() {
			notices = append(notices, notice.WithResult(finding.Missing,
				"This %s refers to %s, which is being deleted.", object.Kind.Noun, target))
		}
	}
	return notices
}

// WithNotices returns a copy of object whose Info also has the result of ListNotices.
func (i *Installation) WithNotices(object *Object) *Object {
	copied := *object
	copied.Info.Notices = slices.Concat(object.Info.Notices, i.ListNotices(object))
	return &copied
}

// FormatQuotedNames returns the names of objects, quoted and separated by commas.
func FormatQuotedNames(objects []*Object) string {
	names := make([]string, len(objects))
	for index, object := range objects {
		names[index] = strconv.Quote(object.Name)
	}
	return strings.Join(names, ", ")
}
