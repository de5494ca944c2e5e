package api_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"unicode/utf16"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

func encodeUTF16(text string, order binary.AppendByteOrder) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		encoded = order.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

var _ = describeOnCurrentCRDs("A request's text", Label("Bodies"), func() {
	It("means in YAML what it means to kubectl", func() {
		const chart = `chart:
    values:
      base: &base {replicas: 2, tls: on}
      more: &more {zone: a, replicas: 9}
      merged:
        <<: [*base, *more]
        tls: no
      mode: 0755
      hex: 0x1F
      grouped: 1_000
      float: 1.10
      exponent: 1e3
      date: 2026-01-02
      clock: 12:30
      nothing: ~
      quoted: "yes"
      80: http
      true: key
      folded: >-
        two
        lines
`
		runKubectl(encodeYAML(ns.BuildManifest(Instance, "theirs", nil))+"spec:\n  "+chart, "create", "--validate=false",
			"-f", "-")
		bridge.Post(listPath, NewYAMLBody("name: main\n"+chart)).ExpectSuccess()

		Expect(ns.GetObject(Instance, "main")).To(HaveFields(Object{
			"spec":                     ns.GetObject(Instance, "theirs").GetValue("spec"),
			"spec.chart.values.merged": Object{"replicas": 2, "tls": false, "zone": "a"},
		}))
	})

	DescribeTable("means the same", func(encode func(string) string) {
		for i, raw := range []RawBody{
			NewJSONBody("{\n\"name\": \"main-0\",\n\"chart\": {\"values\": {\"text\": \"Zoë\\n🦊\\n\"}}\n}\n"),
			NewYAMLBody("name: main-1\nchart:\n  values:\n    text: |\n      Zoë\n      🦊\n"),
		} {
			raw.Text = encode(raw.Text)
			bridge.Post(listPath, raw).ExpectSuccess()
			Expect(ns.GetObject(Instance, fmt.Sprint("main-", i))).To(HaveAt("spec.chart.values.text", "Zoë\n🦊\n"))
		}
	},
		Entry("in UTF-8", func(text string) string { return text }),
		Entry("with a byte-order mark", func(text string) string { return "\uFEFF" + text }),
		Entry("with CRLF", func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }),
		Entry("in little-endian UTF-16", func(text string) string { return encodeUTF16(text, binary.LittleEndian) }),
		Entry("in big-endian UTF-16", func(text string) string { return encodeUTF16(text, binary.BigEndian) }),
	)

	DescribeTable("preserves every digit of an integer", func(encode func(any) RawBody) {
		values := Object{"odd": int64(1<<53 + 1), "most": int64(math.MaxInt64), "least": int64(math.MinInt64)}
		bridge.Post(listPath, encode(buildMainBody().With("chart.values", values))).ExpectSuccess()
		Expect(bridge.GetBody(listPath)).To(HaveAt("items.0.chart.values", values))

		Expect(bridge.Put(mainPath, encode(bridge.GetBody(mainPath).With("edition", "ce")))).
			To(HaveAt("chart.values", values))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec.chart.values", values))
		Expect(bridge.Get(mainPath + "/manifest").Text).To(ContainSubstring("9007199254740993"))
	},
		Entry("in JSON", func(value any) RawBody { return NewJSONBody(EncodeJSON(value)) }),
		Entry("in YAML", func(value any) RawBody { return NewYAMLBody(encodeYAML(value)) }),
	)
})

var _ = describeOnCurrentCRDs("The YAML helpers", Label("Bodies"), func() {
	const parse, format = "/api/v1/yaml/parse", "/api/v1/yaml/format"

	It("parse several documents as a save would, and format a value back, without the cluster", func() {
		proxiedBridge, proxy := startIdleBridge()
		documents := []any{Object{"flag": true, "text": "yes", "big": int64(1<<53 + 1), "version": "1.10"}, []any{1}}
		text := "flag: yes\ntext: 'yes'\nbig: 9007199254740993\nversion: '1.10'\n---\n- 1\n"

		for _, client := range []Client{proxiedBridge.WithoutOpenAPIValidation(), bridge.Client} {
			Expect(client.Post(parse, NewYAMLBody(text))).To(HaveAt("documents", documents))
			for _, document := range documents {
				formatted := client.Post(format, document)
				Expect(formatted.Header.Get("Content-Type")).To(HavePrefix("application/yaml"))
				Expect(client.Post(parse, NewYAMLBody(formatted.Text))).To(HaveAt("documents", []any{document}))
			}
		}
		Expect(proxy.ListRequests()).To(BeEmpty())
	})

	It("report the line of a syntax error", func() {
		Expect(bridge.Post(parse, NewYAMLBody("a: 1\n---\nb: 1\nb: 2\n"))).
			To(SatisfyAll(BeProblem(400, "malformed"), ContainDetail("line 4")))
	})
})
