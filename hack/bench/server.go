package main

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"syscall"
	"time"
)

// connectionCount is the number of clients in the rows with concurrent requests.
const connectionCount = 32

var loopbackAddressPattern = regexp.MustCompile(`127\.0\.0\.1:\d+`)

// server is a running Bridge or kubectl proxy.
type server struct {
	url             string
	startupDuration time.Duration
	command         *exec.Cmd
	client          *http.Client
}

// launchServer starts command and returns once it has printed its address.
func launchServer(command *exec.Cmd) *server {
	command.Stderr = os.Stderr
	output := must(command.StdoutPipe())
	start := time.Now()
	failOnError(command.Start())
	line, _ := bufio.NewReader(output).ReadString('\n')
	s := &server{
		url: "http://" + loopbackAddressPattern.FindString(line), startupDuration: time.Since(start), command: command,
		// The transport requests and decompresses gzip.
		client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: connectionCount}, Timeout: 5 * time.Minute},
	}
	if !loopbackAddressPattern.MatchString(line) {
		s.stopProcess()
		failOnError(fmt.Errorf("%s printed no address: %q", command, line))
	}
	return s
}

func (s *server) stopProcess() {
	s.client.CloseIdleConnections()
	// The process has no state to save, and may have exited already.
	_ = s.command.Process.Signal(syscall.SIGKILL)
	_ = s.command.Wait()
}

func (s *server) readResidentMemory() int { return s.readMemoryField("VmRSS") }

func (s *server) readPeakMemory() int { return s.readMemoryField("VmHWM") }

func (s *server) readMemoryField(field string) int {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.command.Process.Pid))
	assertTrue(err == nil, "memory can be measured only on Linux; select other rows with -rows: %w", err)
	kibibytes := regexp.MustCompile(field + `:\s+(\d+) kB`).FindSubmatch(status)[1]
	return must(strconv.Atoi(string(kibibytes))) << 10
}
