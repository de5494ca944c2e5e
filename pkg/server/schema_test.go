package server

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/apply"
	"kubectl-bridge/pkg/checks"
	"kubectl-bridge/pkg/diagnosis"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/manifest"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/preflight"
	"kubectl-bridge/pkg/preview"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/rollout"
	"kubectl-bridge/pkg/status"
	"kubectl-bridge/pkg/store"
	"kubectl-bridge/pkg/upgrade"
	"kubectl-bridge/schema"
)

// responseTypes maps a schema of fixed.yaml to the type that is encoded for it. Nested types are compared too.
var responseTypes = map[string]reflect.Type{
	"Info":            reflect.TypeFor[model.Info](),
	"Notice":          reflect.TypeFor[model.NoticeJSON](),
	"Plan":            reflect.TypeFor[upgrade.Plan](),
	"RolloutProgress": reflect.TypeFor[rollout.Progress](),
	"RolloutEnd":      reflect.TypeFor[rollout.Outcome](),
	"NamespaceList":   reflect.TypeFor[store.NamespaceList](),
	"Connection":      reflect.TypeFor[preflight.Connection](),
	"Cluster":         reflect.TypeFor[preflight.ClusterReport](),
	"Secret":          reflect.TypeFor[checks.Secret](),
	"Event":           reflect.TypeFor[diagnosis.Event](),
	"WorkloadList":    reflect.TypeFor[diagnosis.Workloads](),
	"Retained":        reflect.TypeFor[diagnosis.RetainedResources](),
	"ChangeList":      reflect.TypeFor[status.Changes](),
	"YAMLAdvice":      reflect.TypeFor[ambiguityJSON](),
	"Result":          reflect.TypeFor[apply.Result](),
	"Preview":         reflect.TypeFor[preview.Preview](),
	"DraftStart": reflect.TypeFor[struct {
		manifest.Draft
		Advice []ambiguityJSON `json:"advice"`
	}](),
}

func loadSchemas(t *testing.T) jsonvalue.Map {
	t.Helper()
	document, err := jsonvalue.Decode(schema.OpenAPI)
	if err != nil {
		t.Fatal(err)
	}
	return jsonvalue.Get[jsonvalue.Map](document, "components", "schemas")
}

// listProperties returns the properties of a schema or, for an array, of its items. It follows $ref and allOf.
func listProperties(schemas jsonvalue.Map, node any) jsonvalue.Map {
	if name, isReference := strings.CutPrefix(jsonvalue.Get[string](node, "$ref"), "#/components/schemas/"); isReference {
		return listProperties(schemas, schemas[name])
	}
	if items := jsonvalue.Get[any](node, "items"); items != nil {
		return listProperties(schemas, items)
	}
	properties := jsonvalue.Map{}
	maps.Copy(properties, jsonvalue.Get[jsonvalue.Map](node, "properties"))
	for _, member := range jsonvalue.Get[[]any](node, "allOf") {
		maps.Copy(properties, listProperties(schemas, member))
	}
	return properties
}

// listJSONFields returns the fields of a struct, or of the struct in a pointer or slice, by their JSON names.
// It returns nil for any other type, and for one that encodes itself.
func listJSONFields(goType reflect.Type) map[string]reflect.Type {
	if reflect.PointerTo(goType).Implements(reflect.TypeFor[json.Marshaler]()) {
		return nil
	}
	if goType.Kind() == reflect.Pointer || goType.Kind() == reflect.Slice {
		return listJSONFields(goType.Elem())
	}
	if goType.Kind() != reflect.Struct {
		return nil
	}
	fields := map[string]reflect.Type{}
	for field := range goType.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous && name == "" {
			maps.Copy(fields, listJSONFields(field.Type))
		} else if field.IsExported() && name != "-" {
			fields[cmp.Or(name, field.Name)] = field.Type
		}
	}
	return fields
}

func compareNames(t *testing.T, path string, actual []string, properties jsonvalue.Map) {
	t.Helper()
	slices.Sort(actual)
	if documented := jsonvalue.ListKeys(properties); !slices.Equal(actual, documented) {
		t.Errorf("%s: the code has %v, and fixed.yaml %v", path, actual, documented)
	}
}

func compareType(t *testing.T, schemas jsonvalue.Map, path string, goType reflect.Type, node any) {
	t.Helper()
	fields := listJSONFields(goType)
	if fields == nil {
		return
	}
	properties := listProperties(schemas, node)
	compareNames(t, path, slices.Collect(maps.Keys(fields)), properties)
	for name, fieldType := range fields {
		compareType(t, schemas, path+"."+name, fieldType, properties[name])
	}
}

func TestResponseTypesMatchTheirSchemas(t *testing.T) {
	schemas := loadSchemas(t)
	for name, goType := range responseTypes {
		compareType(t, schemas, name, goType, schemas[name])
	}
}

func TestCustomEncodingsMatchTheirSchemas(t *testing.T) {
	fieldError := problem.NewBodyError(jsonvalue.Path{"domain"}, "is required")
	check := finding.Finding{
		Object: finding.Object{Kind: kind.Instance}, Path: jsonvalue.Path{"domain"},
		Referent: finding.Referent{Name: "a", Key: "b"}, Command: "c", URL: "d",
	}
	schemas := loadSchemas(t)
	// Each value is a list of one item, in which every optional field is set.
	for name, value := range map[string]any{
		"Check":      checks.Findings{check},
		"FieldError": []problem.FieldError{fieldError},
		"Problem": []*problem.Problem{
			{Type: problem.Timeout, Errors: []problem.FieldError{fieldError}, MayHaveWritten: true, Parts: []int{1}},
		},
	} {
		encoded, err := jsonvalue.Decode(jsonvalue.Encode(value))
		if err != nil {
			t.Fatal(err)
		}
		item := jsonvalue.Get[jsonvalue.Map](jsonvalue.Path{0}.Resolve(encoded))
		compareNames(t, name, jsonvalue.ListKeys(item), listProperties(schemas, schemas[name]))
	}
}

// The error for an unknown field lists all fields that the parser accepts.
func TestRequestParsersMatchTheirSchemas(t *testing.T) {
	body := jsonvalue.Map{"unknown": true}
	_, upgradeErr := api.ParseUpgradeRequest(body)
	_, planErr := api.ParseRolloutPlanRequest(body)
	_, rolloutErr := api.ParseRolloutRequest(body)
	_, namespaceErr := api.ParseNamespaceRequest(body)
	_, draftErr := api.ParseApplyRequest("team", body)
	schemas := loadSchemas(t)
	for name, err := range map[string]error{
		"Upgrade": upgradeErr, "PlanRequest": planErr, "Rollout": rolloutErr, "Namespace": namespaceErr, "Draft": draftErr,
	} {
		var accepted []string
		for _, fieldError := range problem.FromError(err).Errors {
			if _, list, isUnknown := strings.Cut(fieldError.Message, "has only "); isUnknown {
				accepted = strings.Split(list, ", ")
			}
		}
		compareNames(t, name, accepted, listProperties(schemas, schemas[name]))
	}
}
