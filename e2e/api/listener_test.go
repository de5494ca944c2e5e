package api_test

import (
	"net"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

func getPort(b *Bridge) string {
	return Must(url.Parse(b.URL)).Port()
}

var _ = describeOnCurrentCRDs("The listener", Label("L1"), func() {
	It("binds one loopback address, not all addresses", func() {
		Expect(bridge.URL).To(HavePrefix("http://127.0.0.1:"))
		if runtime.GOOS != "linux" {
			Skip("only Linux has the second loopback address that this spec requires")
		}
		// This would fail if Bridge held the port on every address.
		Expect(Must(net.Listen("tcp", "127.0.0.2:"+getPort(bridge))).Close()).To(Succeed())
	})

	It("accepts a loopback name as its address", func() {
		Expect(cluster.StartBridge(cluster.Admin, "--address", "localhost").Get(listPath)).To(HaveStatus(200))
	})

	DescribeTable("rejects any other, and reports what to use instead", func(address string) {
		session := RunProcess(
			NewServeCommand(WriteKubeconfig(cluster.CreateUser().BuildKubeconfig("")), "--address", address),
		)
		Expect(session).To(gexec.Exit(1))
		Expect(string(session.Err.Contents())).To(ContainSubstring("ssh -L"))
		Expect(session.Out.Contents()).To(BeEmpty())
	}, EntryDescription("%q"), Entry(nil, "0.0.0.0"), Entry(nil, "::"), Entry(nil, ""), Entry(nil, "192.0.2.1"))
})

var _ = describeOnCurrentCRDs("A request", Label("L2"), func() {
	var guarded *Bridge
	var proxy *relay.RecordingProxy
	// withHeaders returns a client with headers, given as name and value pairs, in which PORT is Bridge's port.
	withHeaders := func(headers ...string) Client {
		client := guarded.Client
		for pair := range slices.Chunk(headers, 2) {
			client = client.WithHeader(pair[0], strings.ReplaceAll(pair[1], "PORT", getPort(guarded)))
		}
		return client
	}

	BeforeEach(func() {
		createMain()
		guarded, proxy = startIdleBridge("--accept-hosts", "bridge.example.test")
		guarded.GetBody(mainPath)
	})

	It("for a foreign host is rejected, on every path, before anything reaches the cluster", func() {
		proxy.ClearRequests()
		for _, host := range []string{
			"evil.example.test:PORT", "localhost.example.test", "127.0.0.1.example.test:PORT", "x.bridge.example.test",
			"bridgeXexample.test", "192.0.2.1:PORT", "0.0.0.0:PORT"} {
			Expect(withHeaders("Host", host).Get(mainPath)).To(BeProblem(403, "foreign-request"), host)
			for _, path := range []string{"/", "/docs", "/openapi.json"} {
				Expect(withHeaders("Host", host).Get(path)).To(HaveStatus(403), host)
			}
		}
		Expect(proxy.ListRequests()).To(BeEmpty())
	})

	It("from another origin is rejected, for every method, before anything reaches the cluster", func() {
		proxy.ClearRequests()
		for _, headers := range [][]string{
			{"Sec-Fetch-Site", "cross-site"},
			{"Sec-Fetch-Site", "same-site"},
			{"Sec-Fetch-Site", "cross-site", "Origin", "http://127.0.0.1:PORT"},
			{"Sec-Fetch-Site", "same-origin", "Origin", "http://evil.example.test"},
			{"Origin", "null"},
			{"Origin", "http://127.0.0.1"},
			{"Origin", "http://127.0.0.1:PORT0"},
			{"Origin", "http://localhost:PORT"},
			{"Origin", "http://evil.example.test", "Referer", "http://127.0.0.1:PORT/"},
			{"Referer", "http://127.0.0.1:1/"},
			{"Referer", "http://127.0.0.1:PORT@evil.example.test/"},
		} {
			foreign := withHeaders(headers...)
			Expect([]*Response{
				foreign.Get(mainPath), foreign.Get("/api/v1/watch"), foreign.Post(listPath, Object{"name": "new"}),
				foreign.Put(mainPath, Object{"generation": 1}), foreign.Delete(mainPath),
				foreign.WithHeader("Access-Control-Request-Method", "PUT").SendRequest(http.MethodOptions, mainPath, nil),
			}).To(HaveEach(BeProblem(403, "foreign-request")), "%v", headers)
		}
		Expect(proxy.ListRequests()).To(BeEmpty())
	})

	It("from this origin, or from no browser, passes", func() {
		for _, headers := range [][]string{
			{},
			{"Sec-Fetch-Site", "none"},
			{"Sec-Fetch-Site", "same-origin", "Origin", "http://127.0.0.1:PORT"},
			{"Referer", "http://127.0.0.1:PORT/some/page?a=b"},
			{"Origin", "http://127.0.0.1:PORT", "Referer", "http://elsewhere.example.test/"},
			{"Host", "localhost:PORT", "Origin", "http://localhost:PORT"},
			{"Host", "localhost:9999", "Origin", "http://localhost:9999"}, // through ssh -L
			{"Host", "[::1]:PORT"},
			{"Host", "bridge.example.test:PORT", "Origin", "http://bridge.example.test:PORT"},
		} {
			Expect(withHeaders(headers...).Get(mainPath)).To(HaveStatus(200), "%v", headers)
		}
		Expect(bridge.WithHeader("Host", "bridge.example.test").Get(mainPath)).To(BeProblem(403, "foreign-request"))
	})

	It("through a forwarder that rewrites Host passes only if --accept-hosts names the forwarder", func() {
		Expect(withHeaders("Sec-Fetch-Site", "same-origin", "Origin", "https://bridge.example.test").Get(mainPath)).
			To(HaveStatus(200))
		Expect(withHeaders("Referer", "http://bridge.example.test:8000/new").Get(mainPath)).To(HaveStatus(200))
		Expect([]*Response{
			withHeaders("Sec-Fetch-Site", "same-origin", "Origin", "https://other.example.test").Get(mainPath),
			withHeaders("Sec-Fetch-Site", "cross-site", "Origin", "https://bridge.example.test").Get(mainPath),
			withHeaders("Host", "bridge.example.test:8000", "Origin", "http://bridge.example.test:3000").Get(mainPath),
		}).To(HaveEach(SatisfyAll(BeProblem(403, "foreign-request"), ContainDetail("--accept-hosts"))))
	})

	It("for a page may be cross-site, and the page has a strict Content-Security-Policy", func() {
		for _, path := range []string{"/", "/docs", "/some/route"} {
			page := withHeaders("Sec-Fetch-Site", "cross-site", "Referer", "http://wiki.example.test/").Get(path)
			Expect(page).To(HaveStatus(200))
			Expect(page.Header.Get("Content-Security-Policy")).To(SatisfyAll(
				ContainSubstring("default-src 'none'"), ContainSubstring("script-src 'self';"),
				ContainSubstring("frame-ancestors 'none'"),
				Not(MatchRegexp(`unsafe-|\*|https?:`))))
		}
	})
})
