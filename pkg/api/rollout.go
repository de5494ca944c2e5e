package api

import (
	"slices"
	"strings"
	"time"

	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// The upgrade targets that are not a version.
const (
	// TargetPatch is the highest available version of the minor release that an instance runs.
	TargetPatch = "patch"
	// TargetLatest is the highest available version.
	TargetLatest = "latest"
)

// TargetRule is the message for a value that ParseTarget rejects.
const TargetRule = "must be patch, latest, or a version with three parts, such as 1.2.3"

// DefaultRolloutTimeout limits the upgrade of one instance. It allows for the background migrations of a large GitLab.
const DefaultRolloutTimeout = 2 * time.Hour

// Larger values of timeoutSeconds and batch are reduced to these limits, so that their conversion cannot overflow.
const (
	maxRolloutTimeout = 30 * 24 * time.Hour
	maxBatchSize      = 1 << 20
)

// RolloutAction is what a rollout does with an instance.
type RolloutAction string

// The actions.
const (
	ActionUpgrade RolloutAction = "upgrade"
	// ActionFollow waits for an upgrade that is already in progress.
	ActionFollow RolloutAction = "follow"
	// ActionDone is for an instance that needs no upgrade to reach the target.
	ActionDone RolloutAction = "done"
	ActionSkip RolloutAction = "skip"
	// ActionBlocked is for an instance whose upgrade has failed, or that is unhealthy after an upgrade.
	// A rollout that has such an item starts no upgrade.
	ActionBlocked RolloutAction = "blocked"
)

var rolloutActions = []RolloutAction{ActionUpgrade, ActionFollow, ActionDone, ActionSkip, ActionBlocked}

// RolloutItem is the plan for one instance. A client receives it in a plan, and sends it back to start a rollout.
type RolloutItem struct {
	kind.ObjectKey
	UID string `json:"uid"`
	// Digest is the version digest of the instance at the time of the plan.
	Digest string        `json:"digest"`
	From   string        `json:"from"`
	To     string        `json:"to,omitempty"`
	Action RolloutAction `json:"action"`
	Reason string        `json:"reason,omitempty"`
	// NeedsPin is true if the upgrade replaces a channel, a ConfigMap, a chart version or the Operator's default.
	NeedsPin bool          `json:"needsPin,omitzero"`
	Backup   *BackupStatus `json:"backup,omitempty"`
	// MissesTarget is true if an upgrade in progress ends below the requested version, or an image is pinned.
	MissesTarget bool `json:"fallsShort,omitzero"`
}

// BackupStatus is the status of an instance's backup CronJob. It does not cover backups made in any other way.
type BackupStatus struct {
	LastSuccess time.Time `json:"lastSuccess,omitzero"`
	Summary     string    `json:"summary"`
	// IsUnknown is true if the CronJobs could not be listed. The instance may then have no backup CronJob.
	IsUnknown   bool `json:"unknown,omitzero"`
	IsSuspended bool `json:"suspended,omitzero"`
}

// RolloutPlanRequest asks what a rollout would do with each instance.
type RolloutPlanRequest struct {
	Instances []kind.ObjectKey
	// To is a version, TargetPatch or TargetLatest.
	To string
	// VersionOverrides replaces To for individual instances.
	VersionOverrides map[kind.ObjectKey]string
	// Pin allows the upgrades that have RolloutItem.NeedsPin.
	Pin bool
}

// RolloutRequest asks to execute the items of a plan.
type RolloutRequest struct {
	Items []RolloutItem
	// BatchSize is the maximum number of concurrent upgrades. The next batch starts when all of them have ended.
	BatchSize int
	// Pin allows the upgrades that have RolloutItem.NeedsPin.
	Pin bool
	// AllowSkipped lets the rollout succeed although some items have ActionSkip.
	AllowSkipped bool
	// Timeout limits each upgrade, and an outage while no upgrade is in progress. Zero means no limit.
	Timeout time.Duration
}

// ParseTarget removes surrounding spaces and a leading "v", and reports whether the result satisfies TargetRule.
func ParseTarget(text string) (target string, isValid bool) {
	target = strings.TrimPrefix(strings.TrimSpace(text), "v")
	return target, target == TargetPatch || target == TargetLatest || version.IsValid(target)
}

// ParseRolloutPlanRequest parses the body of a request for a plan.
func ParseRolloutPlanRequest(body any) (RolloutPlanRequest, error) {
	reader := newFieldReader(body)
	reader.rejectUnknownFields("instances", "to", "pin")
	target, isValid := ParseTarget(jsonvalue.Get[string](body, "to"))
	if !isValid {
		reader.addError(TargetRule, "to")
	}
	request := RolloutPlanRequest{
		To:               target,
		VersionOverrides: map[kind.ObjectKey]string{},
		Pin:              reader.readBool("pin"),
	}
	for _, instance := range reader.readObjectList("instances", "namespace", "name", "to") {
		key := instance.readObjectKey()
		request.Instances = append(request.Instances, key)
		if instance.fields["to"] == nil {
			continue
		}
		override, _ := ParseTarget(jsonvalue.Get[string](instance.fields, "to"))
		previous := request.VersionOverrides[key]
		if !version.IsValid(override) {
			instance.addError("must be a version with three parts, such as 1.2.3", "to")
		} else if previous != "" && previous != override {
			instance.addError("differs from the version in an earlier item for the same instance", "to")
		}
		request.VersionOverrides[key] = override
	}
	return request, reader.buildError()
}

// ParseRolloutRequest parses the body of a rollout.
func ParseRolloutRequest(body any) (RolloutRequest, error) {
	reader := newFieldReader(body)
	reader.rejectUnknownFields("items", "batch", "pin", "allowSkipped", "timeoutSeconds")
	timeoutSeconds := reader.readPositiveInteger("timeoutSeconds",
		int64(DefaultRolloutTimeout.Seconds()), int64(maxRolloutTimeout.Seconds()))
	request := RolloutRequest{
		BatchSize:    int(reader.readPositiveInteger("batch", 1, maxBatchSize)),
		Pin:          reader.readBool("pin"),
		AllowSkipped: reader.readBool("allowSkipped"),
		Timeout:      time.Duration(timeoutSeconds) * time.Second,
	}
	itemReaders := reader.readObjectList("items",
		"namespace", "name", "uid", "digest", "from", "to", "action", "reason", "needsPin", "backup", "fallsShort")
	seenKeys := map[kind.ObjectKey]bool{}
	for _, itemReader := range itemReaders {
		item := itemReader.readRolloutItem()
		if seenKeys[item.ObjectKey] {
			itemReader.addError("duplicates the name of an earlier item in the same namespace", "name")
		}
		seenKeys[item.ObjectKey] = true
		request.Items = append(request.Items, item)
	}
	return request, reader.buildError()
}

// readRolloutItem reads only the fields that restrict the write, and the reason for a skip.
func (r fieldReader) readRolloutItem() RolloutItem {
	item := RolloutItem{
		ObjectKey: r.readObjectKey(),
		UID:       r.readString("uid"),
		Digest:    r.readString("digest"),
		To:        r.readString("to"),
		Action:    RolloutAction(jsonvalue.Get[string](r.fields, "action")),
		Reason:    r.readString("reason"),
	}
	if !slices.Contains(rolloutActions, item.Action) {
		r.addError("must be one of upgrade, follow, done, skip, blocked", "action")
	}
	if item.Action != ActionUpgrade {
		return item
	}
	const message = "must be the value that the plan returned"
	if item.UID == "" {
		r.addError(message, "uid")
	}
	if item.Digest == "" {
		r.addError(message, "digest")
	}
	if !version.IsValid(item.To) {
		r.addError(message, "to")
	}
	return item
}

// readPositiveInteger returns the field at key, reduced to maxValue, or defaultValue if the field is absent.
func (r fieldReader) readPositiveInteger(key string, defaultValue, maxValue int64) int64 {
	if r.fields[key] == nil {
		return defaultValue
	}
	value := jsonvalue.Get[int64](r.fields, key)
	if value < 1 {
		r.addError("must be an integer, and at least 1", key)
	}
	return min(value, maxValue)
}

// readObjectList returns a reader for each item of the non-empty list at key. An item may have only knownFields.
func (r fieldReader) readObjectList(key string, knownFields ...string) (readers []fieldReader) {
	for index, item := range jsonvalue.Get[[]any](r.fields, key) {
		itemReader := r.newChild(item, key, index)
		itemReader.rejectUnknownFields(knownFields...)
		readers = append(readers, itemReader)
	}
	if len(readers) == 0 {
		r.addError("must be a list of at least one item", key)
	}
	return readers
}

func (r fieldReader) readObjectKey() kind.ObjectKey {
	key := kind.ObjectKey{
		Namespace: jsonvalue.Get[string](r.fields, "namespace"),
		Name:      jsonvalue.Get[string](r.fields, "name"),
	}
	if !IsValidNamespace(key.Namespace) {
		r.addError(NamespaceRule, "namespace")
	}
	if !IsValidName(key.Name) {
		r.addError(NameRule, "name")
	}
	return key
}
