package apply

import (
	"slices"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
)

// findRemovedCredentials returns a JSON pointer into the stored body for each masked value that the part removes.
func (p *Part) findRemovedCredentials() []string {
	var paths []jsonvalue.Path
	change := p.change
	switch {
	case p.deleted != nil:
		_, omitted := credential.OmitMasks(p.deleted.BuildManifest())
		for _, path := range omitted {
			paths = append(paths, path[1:]) // A body has no spec or metadata.
		}
	// An invalid change may hold an inline credential, and comparing it would confirm a guess of the stored one.
	case change != nil && change.Stored != nil && change.Err == nil:
		paths = diffCredentials(change.Stored.GetUnmaskedSpec(), change.Spec, credential.Mask)
		if change.Labels != nil {
			for _, path := range diffCredentials(change.Stored.GetUnmaskedLabels(), change.Labels, credential.MaskLabels) {
				paths = append(paths, jsonvalue.Path{"labels"}.Join(path...))
			}
		}
	}
	pointers := make([]string, len(paths))
	for index, path := range paths {
		pointers[index] = path.FormatPointer()
	}
	return pointers
}

// diffCredentials returns the masked paths of the credentials that before has and after lacks.
func diffCredentials(before, after jsonvalue.Map, mask credential.MaskFunc) (removed []jsonvalue.Path) {
	remaining := map[string]int{}
	_, matches := mask(after)
	for _, match := range matches {
		remaining[identifyCredential(match, after)]++
	}
	_, matches = mask(before)
	for _, match := range matches {
		identity := identifyCredential(match, before)
		if remaining[identity]--; remaining[identity] < 0 {
			removed = append(removed, match.Path)
		}
	}
	return removed
}

// identifyCredential returns a key that stays the same when list items move or masked keys are renumbered.
func identifyCredential(match credential.Match, root jsonvalue.Map) string {
	keys := slices.DeleteFunc(slices.Clone(match.Path), func(step any) bool {
		key, isKey := step.(string)
		return !isKey || credential.HasMask(key)
	})
	value := match.Path.Resolve(root)
	if value == nil { // The path has a masked key.
		value = match.Secrets
	}
	return string(jsonvalue.Encode([]any{keys.FormatPointer(), value}))
}
