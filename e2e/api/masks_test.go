package api_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

var _ = describeOnBothReleases("The mask in a request", Label("C3"), func() {
	buildVariable := func(name, value string) Object { return Object{"name": name, "value": value} }
	getStoredValues := func() Object { return ns.GetObject(Instance, "main").GetObject("spec.chart.values") }
	saveValues := func(values Object) *Response {
		return bridge.Put(mainPath, bridge.GetBody(mainPath).With("chart.values", values))
	}

	BeforeEach(func() {
		ns.CreateObject(Instance, "main", Object{}.With("chart.values", Object{
			"password": password, "host": "db",
			"env": []Object{
				buildVariable("A_TOKEN", "first-"+password), buildVariable("TZ", "UTC"),
				buildVariable("B_TOKEN", "second-"+password),
			},
		}))
	})

	It("preserves the stored value, even in a Bridge that has not read it", func() {
		before := getStoredValues()
		Expect(cluster.StartBridge(cluster.Admin).Put(mainPath, bridge.GetBody(mainPath))).To(HaveAt("generation", 1))
		Expect(getStoredValues()).To(Equal(before))
	})

	It("preserves the currently stored value, not a cached one", func() {
		read := bridge.GetBody(mainPath)
		ns.SetField(Instance, "main", "spec.chart.values.password", "rotated")

		bridge.Put(mainPath, withSpecEdit(read).With("generation", 2)).ExpectSuccess()
		Expect(getStoredValues()).To(HaveAt("password", "rotated"))
	})

	It("can be omitted, or replaced by a reference", func() {
		reference := Object{"password": Object{"secret": "db", "key": "password"}}
		Expect(saveValues(reference).ExpectSuccess()).To(HaveNotices())
		Expect(getStoredValues()).To(Equal(Object{}.With("password", reference["password"])))
	})

	It("is rejected if no value is stored behind it", func() {
		Expect(saveValues(Object{"token": Mask})).To(BeInvalidAt("body.chart.values.token"))
		Expect(saveValues(Object{"moved": Object{"password": Mask}})).To(BeInvalidAt("body.chart.values.moved.password"))
		Expect(bridge.Post(listPath, Object{"name": "new"}.With("chart.values.password", Mask))).
			To(BeInvalidAt("body.chart.values.password"))
		Expect(bridge.Put(siphonPath, crdRelease.BuildSiphon().With("chart.values.password", Mask))).
			To(BeInvalidAt("body.chart.values.password"))
	})

	It("follows its item through a list that is reordered, lengthened or shortened", func() {
		saveValues(Object{"env": []Object{
			buildVariable("NEW", "x"), buildVariable("B_TOKEN", Mask), buildVariable("A_TOKEN", Mask),
		}}).ExpectSuccess()
		Expect(getStoredValues()).
			To(HaveAt("env", []Object{buildVariable("NEW", "x"), buildVariable("B_TOKEN", "second-"+password),
				buildVariable("A_TOKEN", "first-"+password)}))

		saveValues(Object{"env": []Object{buildVariable("A_TOKEN", Mask)}}).ExpectSuccess()
		Expect(getStoredValues()).To(HaveAt("env", []Object{buildVariable("A_TOKEN", "first-"+password)}))
	})

	It("follows an edited item by its name, or as the only item", func() {
		buildServer := func(name string, port int, password string) Object {
			return Object{"name": name, "port": port, "password": password}
		}
		ns.SetField(Instance, "main", "spec.chart.values.servers",
			[]Object{buildServer("a", 1, "a-"+password), buildServer("b", 2, "b-"+password)})
		saveValues(Object{"servers": []Object{buildServer("b", 1, Mask), buildServer("a", 3, Mask)}}).ExpectSuccess()
		Expect(getStoredValues()).
			To(HaveAt("servers", []Object{buildServer("b", 1, "b-"+password), buildServer("a", 3, "a-"+password)}))

		ns.SetField(Instance, "main", "spec.chart.values.servers", []Object{{"port": 1, "password": password}})
		saveValues(Object{"servers": []Object{{"port": 2, "password": Mask}}}).ExpectSuccess()
		Expect(getStoredValues()).To(HaveAt("servers", []Object{{"port": 2, "password": password}}))
	})

	It("is not matched by its position alone", func() {
		Expect(saveValues(Object{"env": []Object{
			buildVariable("C_TOKEN", Mask), buildVariable("TZ", "UTC"), buildVariable("B_TOKEN", Mask),
		}})).
			To(BeInvalidAt("body.chart.values.env[0].value"))
	})

	It("preserves indistinguishable list items, and is rejected if one of them is removed", func() {
		args := []string{"glpat-1" + password, "glpat-2" + password}
		ns.SetField(Instance, "main", "spec.chart.values.args", args)
		saveValues(Object{"args": []string{Mask, Mask}}).ExpectSuccess()
		Expect(getStoredValues()).To(HaveAt("args", args))

		Expect(saveValues(Object{"args": []string{Mask}})).To(BeInvalidAt("body.chart.values.args[0]"))
	})
})
