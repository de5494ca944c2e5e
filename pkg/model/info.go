package model

import (
	"maps"
	"time"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/gitlab/condition"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// verbatimStatusFields are the status fields that clients compare, so they are served exactly as written.
var verbatimStatusFields = []string{"upgradeVersions", "status", "lastTransitionTime"}

// Info is what Bridge derives from an object's metadata, spec and status.
type Info struct {
	CreatedAt     string        `json:"createdAt,omitempty"`
	DeletingSince string        `json:"deletingSince,omitempty"`
	Reconciled    string        `json:"reconciled"`
	Health        health.Result `json:"health"`
	// Only an instance has a version, a URL and an edition.
	Version *version.Info `json:"version,omitempty"`
	URL     string        `json:"url,omitempty"`
	Edition string        `json:"edition,omitempty"`
	// Only an add-on has annotations, so that a client can restore it after a deletion.
	Annotations jsonvalue.Map `json:"annotations,omitempty"`

	ManagedBy     string  `json:"managedBy,omitempty"`
	ManagedEffect string  `json:"managedAdvice,omitempty"`
	Notices       Notices `json:"notices"`
}

// setStatus redacts status, and derives Info from that and from maskedSpec, so that neither contains a credential.
func (o *Object) setStatus(maskedSpec jsonvalue.Map, status any) {
	status = health.OmitOutdatedMessages(addStatusDefaults(o.Kind, status), o.Generation)
	status = credential.NewRedactor(o.passwords).RedactStatus(status, verbatimStatusFields...)
	o.body.status = jsonvalue.Encode(status)
	o.Info.Reconciled = condition.GetReconcileState(status, o.Generation)
	if o.Kind == kind.Instance {
		o.Info.Version = version.ParseInfo(maskedSpec, status, o.Generation)
		o.Info.URL = chart.BuildURL(maskedSpec)
		o.Info.Edition = chart.GetEdition(maskedSpec)
	} else {
		o.Info.Annotations = o.getRestorableAnnotations()
	}
	o.Info.Health = health.Subject{
		Kind:          o.Kind,
		Generation:    o.Generation,
		CreatedAt:     o.Info.CreatedAt,
		DeletingSince: o.Info.DeletingSince,
		Status:        status,
		Version:       o.Info.Version,
	}.EvaluateHealth(time.Now())
	o.MayQuoteAddons = o.Kind == kind.Instance && health.MayQuoteAddons(status, o.Info.Health.State)
}

// addStatusDefaults returns a copy of status that is an object, with upgradeVersions for an instance.
// A status of any other type is returned unchanged.
func addStatusDefaults(objectKind *kind.Kind, status any) any {
	fields, isObject := status.(jsonvalue.Map)
	if !isObject && status != nil {
		return status
	}
	defaulted := jsonvalue.Map{}
	maps.Copy(defaulted, fields)
	if objectKind == kind.Instance && defaulted["upgradeVersions"] == nil {
		defaulted["upgradeVersions"] = []any{}
	}
	return defaulted
}

func (o *Object) decodeStatus() any {
	status, _ := jsonvalue.Decode(o.body.status) // setStatus encoded it.
	return status
}

// NewEventFilter returns a function that replaces the redacted message of one of the object's events, if that is a
// failure of an earlier spec.
func (o *Object) NewEventFilter() func(reason, message string) string {
	status := o.decodeStatus()
	return func(reason, message string) string {
		if health.IsOutdatedEvent(reason, message, status, o.Generation) {
			return health.OutdatedMessage
		}
		return message
	}
}

// RefreshInfo returns the object with its current health and redaction.
// Since it was read, time may have changed its health,
// and history may have gained a password, from its instance or another add-on, that its status quotes.
func (o *Object) RefreshInfo(history *PasswordList) *Object {
	validUntil := o.Info.Health.ValidUntil
	if history == o.history && (validUntil.IsZero() || time.Now().Before(validUntil)) {
		return o
	}
	updated := *o
	updated.history = history
	updated.passwords = history.MergePasswords(o.passwords)
	updated.setStatus(o.GetSpec(), o.decodeStatus())
	return &updated
}

// WithStatusMessage returns a copy in which message replaces the message of each condition.
func (o *Object) WithStatusMessage(message string) *Object {
	updated := *o
	updated.setStatus(o.GetSpec(), health.ReplaceAllMessages(o.decodeStatus(), message))
	return &updated
}
