package chart

import (
	"fmt"
	"slices"

	"kubectl-bridge/pkg/jsonvalue"
)

// PinnedImage is a chart value that selects an image tag, so that an upgrade of the chart does not change the image.
type PinnedImage struct {
	// Path is the value's path in the spec.
	Path jsonvalue.Path
	// Images names the affected images, such as "the Workhorse image".
	Images string
}

// imagePin is a chart value that pins images unless the component, a path in the chart values, is disabled.
type imagePin struct{ component, value, images string }

// imagePins has all pins other than gitlab.SUBCHART.image.tag, which each subchart reads.
var imagePins = []imagePin{
	{"global", "gitlabVersion", "the webservice, Workhorse, Sidekiq, Toolbox, migrations and helper images"},
	{"global", "gitlabBase.image.tag", "the gitlab-base helper image"},
	{"global", "certificates.image.tag", "the certificates helper image"},
	{"global", "kubectl.image.tag", "the kubectl helper image"},
	{"global", "image.tag", "the mailroom image"},
	{"gitlab.webservice", "workhorse.tag", "the Workhorse image"},
	{"registry", "image.tag", "the registry image"},
	{"openbao", "image.tag", "the OpenBao image"},
}

// FindPinnedImages returns the pinned images in chart.values of an instance's spec. It does not read chart.valuesFrom.
func FindPinnedImages(spec jsonvalue.Map) (pinned []PinnedImage) {
	values := jsonvalue.Get[jsonvalue.Map](ValuesPath.Resolve(spec))
	addIfSet := func(component, value jsonvalue.Path, images string) {
		tag := value.Resolve(component.Resolve(values))
		if tag != nil && tag != "" && !isComponentDisabled(spec, component) {
			pinned = append(pinned, PinnedImage{slices.Concat(ValuesPath, component, value), images})
		}
	}
	for _, pin := range imagePins {
		addIfSet(ParsePath(pin.component), ParsePath(pin.value), pin.images)
	}
	for _, subchart := range jsonvalue.ListKeys(jsonvalue.Get[jsonvalue.Map](values, "gitlab")) {
		images := fmt.Sprintf("the %.63s image", subchart)
		addIfSet(jsonvalue.Path{"gitlab", subchart}, jsonvalue.Path{"image", "tag"}, images)
	}
	return pinned
}

// isComponentDisabled reports whether the spec explicitly disables component, a path in the chart values.
func isComponentDisabled(spec jsonvalue.Map, component jsonvalue.Path) bool {
	if enabled, isSet := ValuesPath.Join(component...).Join("enabled").Resolve(spec).(bool); isSet {
		return !enabled
	}
	return isDisabledByToggle(spec, component.String())
}

// isDisabledByToggle reports whether one of the componentToggles of component is false in spec.
func isDisabledByToggle(spec jsonvalue.Map, component string) bool {
	return slices.ContainsFunc(componentToggles[component], func(dottedPath string) bool {
		return ParsePath(dottedPath).Resolve(spec) == false
	})
}

// DescribePin names the value and its effect, as a sentence without a full stop.
func (p PinnedImage) DescribePin() string {
	return fmt.Sprintf("The chart value %.200s pins %s, which an upgrade does not change",
		p.Path[len(ValuesPath):], p.Images)
}
