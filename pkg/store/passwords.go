package store

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
)

const (
	// maxPasswords is the maximum number of passwords recorded for one instance. The oldest are evicted first.
	maxPasswords = 4096
	// maxHistories is the maximum number of instances with a history. One that never had an inline password has none.
	maxHistories = 50_000
)

// passwordHistory records the inline passwords of each instance and its add-ons. The status or an event of
// any of them can quote one, even long after it was removed from the spec.
type passwordHistory struct {
	mu         sync.Mutex
	byInstance *lru.Cache[kind.ObjectKey, *model.PasswordList]
}

func newPasswordHistory() *passwordHistory {
	histories, _ := lru.New[kind.ObjectKey, *model.PasswordList](maxHistories) // It fails only for a size below 1.
	return &passwordHistory{byInstance: histories}
}

func (h *passwordHistory) getPasswords(instance kind.ObjectKey) *model.PasswordList {
	list, _ := h.byInstance.Get(instance)
	return list
}

// recordPasswords adds passwords to the history of instance, and returns that history.
func (h *passwordHistory) recordPasswords(instance kind.ObjectKey, passwords []string) *model.PasswordList {
	h.mu.Lock()
	defer h.mu.Unlock()
	list := h.getPasswords(instance)
	union := list.MergePasswords(passwords)
	hasNewPassword := len(union) > 0 && (list == nil || len(union) > len(*list))
	if hasNewPassword {
		list = new(model.PasswordList(union[max(0, len(union)-maxPasswords):]))
		h.byInstance.Add(instance, list)
	}
	return list
}
