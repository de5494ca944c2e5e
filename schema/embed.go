// Package schema embeds the files that `make schema` generates from crds/.
package schema

import _ "embed"

// OpenAPI is the OpenAPI document for the built-in CRDs.
//
//go:embed openapi.json
var OpenAPI []byte

// Definitions contains the structural schema of each kind in crds/middle, in the format of crd.DecodeSet.
//
//go:embed definitions.json
var Definitions []byte

// EarlierDefinitions is Definitions for crds/earlier.
//
//go:embed definitions-earlier.json
var EarlierDefinitions []byte

// LatestDefinitions is Definitions for crds/latest.
//
//go:embed definitions-latest.json
var LatestDefinitions []byte
