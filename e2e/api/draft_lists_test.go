package api_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

var _ = describeOnCurrentCRDs("A list of manifests", Label("F9"), func() {
	const typedList = "{apiVersion: apps.gitlab.com/v2alpha1, kind: GitLabCoreList, " +
		"items: [{metadata: {name: a}, spec: {edition: ce}}]}"

	DescribeTable("is read as a draft", func(text string) {
		Expect(bridge.Post("/api/v1/yaml/draft", NewYAMLBody(text)).ExpectSuccess()).
			To(HaveFields(Object{"name": "a", "parts.gitlab.edition": "ce", "notes": BeEmpty()}))
	},
		Entry("if it is a GitLabCoreList", typedList),
		Entry("if it is nested in a List", "{kind: List, items: ["+typedList+"]}"),
	)

	It("is not read as chart values if its item has no kind", func() {
		Expect(bridge.Post("/api/v1/yaml/draft", NewYAMLBody("{kind: List, items: [{global: {}}]}"))).
			To(SatisfyAll(HaveStatus(422), ContainDetail("expected one of the kinds")))
	})
})
