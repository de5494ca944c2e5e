package lint

import (
	"math"
	"slices"
	"sync"

	"kubectl-bridge/pkg/advice"
	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/problem"
)

// distance counts the mismatches between an installation and a release. Distances are compared lexicographically.
type distance [4]int

// The indexes of a distance. Errors in values are not counted: a release that lacks a field reports one error for it,
// and so would be selected over the intended release whenever the field's value has two errors.
const (
	unknownFieldCount = iota
	misspelledFieldCount
	// incompleteAddonCount distinguishes releases that require different fields of an add-on.
	incompleteAddonCount
	// wrongNumberingCount distinguishes releases in which the same field takes a chart version or a GitLab version.
	wrongNumberingCount
)

func (d *distance) isLessThan(other distance) bool {
	return slices.Compare(d[:], other[:]) < 0
}

// releaseSelector selects the Operator release to validate an installation with. It is safe for concurrent use.
type releaseSelector struct {
	releases []catalog.Release
	// numberingCache maps a numberingCacheKey to the result of hasWrongNumbering. Most instances share a few versions.
	numberingCache sync.Map
}

type numberingCacheKey struct {
	schema      *crd.Schema
	versionJSON string
}

// selectRelease returns the first release with the lowest distance to members. Loading schemas is slow, so it stops at
// an exact match, and calls GetSchema only for a release that its field names do not already exclude.
func (s *releaseSelector) selectRelease(members []*object) catalog.Release {
	closestRelease := s.releases[0]
	if len(s.releases) == 1 {
		return closestRelease
	}
	minDistance := distance{math.MaxInt}
	for _, release := range s.releases {
		var releaseDistance distance
		for _, o := range members {
			specSchema := jsonvalue.Get[jsonvalue.Map](release.GetRawSchema(o.kind), "properties", "spec")
			releaseDistance.countUndeclaredFields(o.spec, specSchema)
		}
		if !releaseDistance.isLessThan(minDistance) {
			continue
		}
		for _, o := range members {
			schema := release.GetSchema(o.kind)
			if o.kind == kind.Instance && s.hasWrongNumbering(o, schema) {
				releaseDistance[wrongNumberingCount]++
			}
			if o.kind != kind.Instance && isIncompleteAddon(o, schema) {
				releaseDistance[incompleteAddonCount]++
			}
		}
		if releaseDistance == (distance{}) {
			return release
		}
		if releaseDistance.isLessThan(minDistance) {
			closestRelease = release
			minDistance = releaseDistance
		}
	}
	return closestRelease
}

// countUndeclaredFields counts the keys in value that schema does not declare. It descends into a misspelled key as if
// it were spelled correctly. Lists are not compared, since their items are the same in all releases that have them.
func (d *distance) countUndeclaredFields(value, schema jsonvalue.Map) {
	properties := jsonvalue.Get[jsonvalue.Map](schema, "properties")
	if properties == nil {
		return // The value is free-form, or not a map.
	}
	for key, member := range value {
		declaredKey := key
		if properties[key] == nil {
			names := jsonvalue.ListKeys(properties)
			index := slices.IndexFunc(names, func(name string) bool { return isSimilarName(key, name) })
			if index < 0 {
				d[unknownFieldCount]++
				continue
			}
			declaredKey = names[index]
			d[misspelledFieldCount]++
		}
		d.countUndeclaredFields(jsonvalue.Get[jsonvalue.Map](member), jsonvalue.Get[jsonvalue.Map](properties, declaredKey))
	}
}

// isIncompleteAddon reports whether o lacks a top-level field or a field of spec.version that schema requires.
func isIncompleteAddon(o *object, schema *crd.Schema) bool {
	for _, key := range jsonvalue.Get[[]any](schema.GetRawSchema(), "properties", "spec", "required") {
		if o.spec[jsonvalue.Get[string](key)] == nil {
			return true
		}
	}
	version, hasVersion := o.spec["version"].(jsonvalue.Map)
	if !hasVersion {
		return false
	}
	// Evaluating CEL rules is slow, so it is done only if spec.version has no key other than type.
	for key := range version {
		if key != "type" {
			return false
		}
	}
	ruleErrors := schema.ValidateRules(o.Name, jsonvalue.Map{"version": version}, nil)
	return slices.ContainsFunc(ruleErrors, func(ruleError problem.FieldError) bool {
		return ruleError.Path.HasPrefix(jsonvalue.Path{"version"})
	})
}

// hasWrongNumbering reports whether the instance's version gets the warning "numbering" with schema. The running
// version takes precedence, so that a wrong spec.version in a manifest read from a cluster still gets that warning.
func (s *releaseSelector) hasWrongNumbering(o *object, schema *crd.Schema) bool {
	version := o.spec["version"]
	if o.runningVersion.Running != "" {
		version = jsonvalue.Map{"version": o.runningVersion.Running}
	}
	key := numberingCacheKey{schema: schema, versionJSON: string(jsonvalue.Encode(version))}
	if cached, isCached := s.numberingCache.Load(key); isCached {
		return cached == true
	}
	warnings := advice.EvaluateRules(advice.Installation{
		Schema: schema,
		Specs:  map[*kind.Kind]jsonvalue.Map{kind.Instance: {"version": version}},
	})
	isWrong := slices.ContainsFunc(warnings, func(warning finding.Finding) bool { return warning.Code == "numbering" })
	s.numberingCache.Store(key, isWrong)
	return isWrong
}
