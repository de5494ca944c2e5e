package model

import (
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// body is the redacted JSON of an object, in pieces that are encoded once and served many times.
type body struct {
	envelope, fields, status []byte
}

func (o *Object) encodeEnvelope(labels, reserved jsonvalue.Map) []byte {
	links := jsonvalue.Map{}
	for _, target := range kind.All {
		if name := jsonvalue.Get[string](reserved, target.Link, "name"); name != "" {
			links[target.Link] = name
		} else if unexpected, ok := reserved[target.Link]; ok {
			links[target.Link] = unexpected
		}
	}
	return jsonvalue.Encode(struct {
		Name          string        `json:"name"`
		Namespace     string        `json:"namespace"`
		UID           string        `json:"uid"`
		Generation    int64         `json:"generation"`
		Labels        jsonvalue.Map `json:"labels"`
		LabelsVersion string        `json:"labelsVersion"`
		Links         jsonvalue.Map `json:",embed"`
	}{o.Name, o.Namespace, o.UID, o.Generation, labels, jsonvalue.ComputeDigest(labels), links})
}

// AppendJSON appends the flat body to buffer.
func (o *Object) AppendJSON(buffer []byte) []byte {
	buffer = append(buffer, o.body.envelope[:len(o.body.envelope)-1]...)
	if members := o.body.fields[1 : len(o.body.fields)-1]; len(members) > 0 {
		buffer = append(append(buffer, ','), members...)
	}
	buffer = append(append(buffer, `,"status":`...), o.body.status...)
	return append(append(append(buffer, `,"info":`...), jsonvalue.Encode(o.Info)...), '}')
}

// MarshalJSON returns the flat body.
func (o *Object) MarshalJSON() ([]byte, error) {
	return o.AppendJSON(nil), nil
}
