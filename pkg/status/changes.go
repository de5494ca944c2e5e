package status

import (
	"context"
	"slices"
	"strings"
	"time"

	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/sanitize"
	"kubectl-bridge/pkg/store"
)

// maxChangeCount limits Changes.Items, since any user who may write an object can add field managers.
const maxChangeCount = 50

const changesNote = "The time is that of the tool's last change to any of its fields, and removed fields are not " +
	"recorded. Only the cluster's audit log identifies the user."

// Changes lists which field manager last changed which fields of an instance and its add-ons, newest first.
type Changes struct {
	Items []FieldChange `json:"items"`
	Note  string        `json:"note"`
}

// FieldChange has the fields of one object that one field manager owns.
type FieldChange struct {
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	Manager string `json:"manager"`
	// Time is the manager's last change to any of the fields.
	Time              time.Time `json:"time,omitzero"`
	Fields            []string  `json:"fields"`
	OmittedFieldCount int       `json:"more,omitzero"`
}

// ListChanges derives the changes from metadata.managedFields. It returns field paths, and no values (R10).
func (r *Reporter) ListChanges(ctx context.Context, namespace, name string) (*Changes, error) {
	installation, managedFields, err := r.readInstallation(ctx, namespace, name)
	if err != nil {
		return nil, err
	}
	return buildChanges(installation, managedFields), nil
}

func buildChanges(installation *model.Installation, managedFields store.ManagedFields) *Changes {
	sanitizer := sanitize.New(installation.BuildRedactor())
	var items []FieldChange
	for _, object := range installation.ListAll() {
		for _, item := range managedFields[object.ObjectRef] {
			entry := sanitizer.DecodeManagedFields(item)
			if len(entry.Fields) == 0 {
				continue
			}
			items = append(items, FieldChange{
				Kind:              object.Kind.Name,
				Name:              object.Name,
				Manager:           entry.Manager,
				Time:              entry.Time,
				Fields:            entry.Fields,
				OmittedFieldCount: entry.OmittedFieldCount,
			})
		}
	}
	slices.SortStableFunc(items, func(a, b FieldChange) int { return b.Time.Compare(a.Time) })
	notes := append([]string{changesNote}, installation.DescribeForbiddenAddons()...)
	if len(items) > maxChangeCount {
		items = items[:maxChangeCount]
		notes = append(notes, "Older changes are omitted.")
	}
	return &Changes{Items: items, Note: strings.Join(notes, " ")}
}
