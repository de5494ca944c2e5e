package api

import (
	"strings"

	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/jsonvalue"
)

// UpgradeRequest asks for an instance to move to a version.
type UpgradeRequest struct {
	Version string
	// Pin agrees to replace a channel, a ConfigMap, a chart version or the Operator's default.
	Pin bool
	// UID and Digest, if set, are those of the instance and of its info.version as the caller saw them.
	UID, Digest string
}

// ParseUpgradeRequest parses the body of a single upgrade. It accepts a version with a leading "v".
func ParseUpgradeRequest(body any) (UpgradeRequest, error) {
	reader := newFieldReader(body)
	request := UpgradeRequest{
		Version: strings.TrimPrefix(strings.TrimSpace(jsonvalue.Get[string](body, "version")), "v"),
		Pin:     reader.readBool("pin"),
		UID:     reader.readString("uid"),
		Digest:  reader.readString("digest"),
	}
	if !version.IsValid(request.Version) {
		reader.addError("must be a version with three parts, such as 1.2.3", "version")
	}
	reader.rejectUnknownFields("version", "pin", "uid", "digest")
	return request, reader.buildError()
}
