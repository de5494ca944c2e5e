package faults_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"

	. "kubectl-bridge/e2e/harness"
)

var _ = Describe("A request whose announced body never arrives", Label("L4"), func() {
	// responseTimeout is well below Bridge's 30-second timeout for reading a request body.
	const responseTimeout = 15 * time.Second
	var bridge *Bridge
	BeforeEach(func() { bridge = cluster.StartBridge(cluster.Admin) })

	// getFirstStatus sends only the request headers, keeps the connection open, and returns the first status code.
	getFirstStatus := func(target, headers string) int {
		GinkgoHelper()
		conn := Must(net.Dial("tcp", strings.TrimPrefix(bridge.URL, "http://")))
		DeferCleanup(conn.Close)
		Expect(conn.SetDeadline(time.Now().Add(responseTimeout))).To(Succeed())
		Must(fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: localhost\r\n%s\r\n\r\n", target, headers))
		response := Must(http.ReadResponse(bufio.NewReader(conn), nil))
		return response.StatusCode
	}

	DescribeTable("gets a response, and does not prevent Bridge from stopping", func(target, headers string, status int) {
		Expect(getFirstStatus(target, headers)).To(Equal(status))
		Eventually(bridge.Session.Terminate(), responseTimeout).Should(gexec.Exit(0))
	},
		Entry("if the listener rejects it", "POST /api/v1/namespaces",
			"Origin: http://other.example.test\r\nContent-Length: 10", 403),
		Entry("if its type is unknown", "POST /api/v1/namespaces", "Content-Length: 10", 415),
		Entry("if its path is unknown", "POST /api/v2", "Transfer-Encoding: chunked", 404),
		Entry("if it needs no body", "GET /api/v1/connection", "Content-Length: 10", 200),
		Entry("if Bridge is waiting for it", "POST /api/v1/namespaces",
			"Content-Type: application/json\r\nContent-Length: 10\r\nExpect: 100-continue", 100),
	)
})
