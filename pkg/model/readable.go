package model

import (
	"fmt"

	"kubectl-bridge/pkg/kind"
)

// CheckReadable returns the instance's read error if the instance is forbidden or no object was found.
// It returns nil if the instance was deleted and its add-ons remain (G6).
func (in *Installation) CheckReadable() error {
	if in.FindForbiddenError(kind.Instance) != nil || len(in.ListPreferred()) == 0 {
		return in.GetReadError(kind.Instance)
	}
	return nil
}

// DescribeForbiddenAddons returns one message for each kind of add-on that the user may not list.
func (in *Installation) DescribeForbiddenAddons() []string {
	var messages []string
	for _, addonKind := range kind.Addons {
		if in.FindForbiddenError(addonKind) != nil {
			messages = append(messages, fmt.Sprintf("The instance's %s, if it has one, is omitted: you may not list %s.",
				addonKind.Name, addonKind.Plural))
		}
	}
	return messages
}
