package harness

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// Event is a server-sent event. A comment has the name ":".
type Event struct {
	Name string
	Data Object
	Time time.Time
}

// Stream is an open event stream, which is read in the background.
type Stream struct {
	// Ended is closed when the stream ends.
	Ended <-chan struct{}
	// Close closes the connection.
	Close func()

	client    Client
	mu        sync.Mutex
	events    []Event
	nextIndex map[string]int // by kind, the index of the next event that WaitForEvent examines
}

// OpenWatch opens /api/v1/watch, for these namespaces if any are given.
func (c Client) OpenWatch(namespaces ...string) *Stream {
	GinkgoHelper()
	path := "/api/v1/watch"
	if len(namespaces) > 0 {
		path += "?namespace=" + strings.Join(namespaces, "&namespace=")
	}
	return c.OpenStream(http.MethodGet, path, nil)
}

// OpenStream sends a request whose response must be an event stream.
func (c Client) OpenStream(method, path string, body any) *Stream {
	GinkgoHelper()
	ctx, cancel := context.WithCancel(context.Background())
	DeferCleanup(cancel)
	response := Must(c.http.Do(c.BuildRequest(ctx, method, path, body))) //nolint:bodyclose // readEvents closes it.
	Expect(newResponseWithoutBody(response)).To(HaveStatus(http.StatusOK))

	ended := make(chan struct{})
	stream := &Stream{Ended: ended, Close: cancel, client: c, nextIndex: map[string]int{}}
	go func() {
		defer close(ended)
		defer GinkgoRecover()
		stream.readEvents(response.Body)
	}()
	c.assertConformance(response.Request, newResponseWithoutBody(response))
	return stream
}

func (s *Stream) readEvents(body io.ReadCloser) {
	defer func() { _ = body.Close() }()
	var event Event
	for lines := bufio.NewReader(body); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return
		}
		field, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ":")
		switch {
		case field == "event":
			event.Name = strings.TrimSpace(value)
		case field == "data":
			Expect(kjson.Unmarshal([]byte(value), &event.Data)).To(Succeed())
		case line[0] == ':':
			s.appendEvent(Event{Name: ":"})
		case line == "\n" && event.Name != "":
			s.appendEvent(event)
			event = Event{}
		}
	}
}

func (s *Stream) appendEvent(event Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	event.Time = time.Now()
	s.events = append(s.events, event)
}

// GetEvents returns the events received so far.
func (s *Stream) GetEvents() []Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.events)
}

// WaitForEvent waits for the next event of kind with that name, and skips the kind's other events. It validates the
// event's items against the OpenAPI document.
func (s *Stream) WaitForEvent(kind Kind, name string) Event {
	GinkgoHelper()
	var found Event
	Eventually(func() bool {
		for events := s.GetEvents(); s.nextIndex[kind.Name] < len(events); {
			found = events[s.nextIndex[kind.Name]]
			s.nextIndex[kind.Name]++
			if found.Name == name && found.Data["kind"] == kind.Name {
				return true
			}
		}
		return false
	}, 2*DefaultTimeout).Should(BeTrue(), func() string {
		return "no " + name + " of " + kind.Name + " in " + truncateText(EncodeJSON(s.GetEvents()))
	})

	items := found.Data.GetList("items")
	if item := found.Data.GetObject("item"); item != nil {
		items = append(items, item)
	}
	if s.client.validationLevel == validateAll {
		for _, item := range items {
			Expect(s.client.ValidateAgainstSchema(kind.Schema, item)).To(Succeed())
		}
	}
	return found
}
