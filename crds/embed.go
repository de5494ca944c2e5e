// Package crds embeds the CRDs of GitLabCore, Siphon and Orbit, from which Bridge's built-in schemas are generated.
//
// The CRDs are partly inferred and are not the GitLab Operator's own, so they must never be installed in a cluster that
// has the real ones.
package crds

import "embed"

// Files has a directory for each release of the Operator, with each CustomResourceDefinition in PLURAL.yaml.
//
//go:embed */*.yaml
var Files embed.FS
