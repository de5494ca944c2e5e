package relay_test

import (
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"kubectl-bridge/hack/relay"
)

// echoHandler responds with the request body, and counts the requests.
type echoHandler struct{ requestCount atomic.Int32 }

func (e *echoHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	e.requestCount.Add(1)
	body, _ := io.ReadAll(r.Body)
	_, _ = w.Write(body)
}

func postText(client *http.Client, url, body string) (string, error) {
	response, err := client.Post(url, "text/plain", strings.NewReader(body))
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	return string(text), err
}

func TestRelayDelaysStallsAndRejects(t *testing.T) {
	g := NewWithT(t)
	server := httptest.NewServer(&echoHandler{})
	defer server.Close()
	const roundTrip = 40 * time.Millisecond
	tcpRelay, err := relay.New(server.Listener.Addr().String(), roundTrip)
	g.Expect(err).NotTo(HaveOccurred())
	defer tcpRelay.Close()
	url := "http://" + tcpRelay.GetAddress()

	start := time.Now()
	g.Expect(postText(server.Client(), url, "small")).To(Equal("small"))
	g.Expect(time.Since(start)).To(BeNumerically(">=", roundTrip))
	large := strings.Repeat("0123456789", 1<<20)
	g.Expect(postText(server.Client(), url, large)).To(Equal(large))

	tcpRelay.StallTraffic()
	responses := make(chan string, 1)
	go func() {
		text, _ := postText(server.Client(), url, "held")
		responses <- text
	}()
	g.Consistently(responses, 5*roundTrip).ShouldNot(Receive())
	tcpRelay.ResumeTraffic()
	g.Eventually(responses, "30s").Should(Receive(Equal("held")))

	tcpRelay.RejectConnections()
	g.Expect(postText(server.Client(), url, "lost")).Error().To(HaveOccurred())
	tcpRelay.ResumeTraffic()
	g.Expect(postText(server.Client(), url, "back")).To(Equal("back"))
}

func TestRecordingProxyRecordsRespondsAndAborts(t *testing.T) {
	g := NewWithT(t)
	upstream := &echoHandler{}
	server := httptest.NewTLSServer(upstream)
	defer server.Close()
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	proxy, err := relay.NewRecordingProxy(&rest.Config{Host: server.URL, CAData: ca})
	g.Expect(err).NotTo(HaveOccurred())
	defer proxy.Close()
	client, err := rest.HTTPClientFor(proxy.BuildConfig())
	g.Expect(err).NotTo(HaveOccurred())
	url := proxy.BuildConfig().Host

	forbid := relay.RespondWithStatus(http.StatusForbidden, metav1.StatusReasonForbidden, "access denied")
	proxy.InterceptOnce(relay.MatchPath("/a"), forbid)
	proxy.InterceptOnce(relay.MatchPath("/a"), relay.AbortRequest)
	g.Expect(postText(client, url+"/a", "1")).To(ContainSubstring("access denied"))
	g.Expect(postText(client, url+"/a", "2")).Error().To(HaveOccurred())
	g.Expect(upstream.requestCount.Load()).To(BeZero())

	remove := proxy.AddInterceptor(relay.IsWrite, relay.AbortResponse)
	g.Expect(postText(client, url+"/b", "3")).Error().To(HaveOccurred())
	g.Expect(upstream.requestCount.Load()).To(BeEquivalentTo(1))
	remove()
	g.Expect(postText(client, url+"/b", "4")).To(Equal("4"))

	g.Expect(proxy.ListRequests(relay.MatchPath("/b"))).
		To(HaveExactElements(HaveField("Body", []byte("3")), HaveField("Body", []byte("4"))))
}
