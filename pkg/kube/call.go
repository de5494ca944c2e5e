package kube

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"regexp"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

// pluginFailurePattern matches the part of an exec plugin's error that is safe to report.
// The rest may quote the plugin's output, which can contain credentials.
var pluginFailurePattern = regexp.MustCompile(`executable \S+ (?:not found|failed with exit code \d+)`)

// apiCall is one request to the API server.
type apiCall struct {
	Ref
	// isWrite is false for a read and for a dry run.
	isWrite bool
	// timeout, if not zero, overrides Client.timeout.
	timeout time.Duration
	// redactor is applied to every message and warning in the response, so none leaves this package unredacted.
	redactor credential.Redactor

	// bindConnection sets the remaining fields.
	recorder   recordingTransport
	config     *rest.Config
	httpClient *http.Client
	restClient rest.Interface
}

// bindConnection creates the call's clients, which send through c.recorder to conn.
func (c *apiCall) bindConnection(conn *connection) (err error) {
	c.recorder.next = conn.transport
	if conn.config.ExecProvider != nil {
		c.recorder.next = cancelableTransport{conn.transport}
	}
	c.config = conn.config
	c.httpClient = &http.Client{Transport: &c.recorder}
	c.restClient, err = rest.UnversionedRESTClientForConfigAndClient(c.config, c.httpClient)
	return err
}

func (c *apiCall) getDynamicResource() dynamic.ResourceInterface {
	return dynamic.New(c.restClient).Resource(c.Resource).Namespace(c.Namespace)
}

// executeCall runs send with the call's timeout, and converts a failure to a problem.
// Every request to the API server goes through it.
func (c *Client) executeCall(ctx context.Context, call *apiCall, send func(context.Context) error) (err error) {
	defer func() { c.login.recordResult(err) }()
	callCtx := ctx
	call.timeout = cmp.Or(call.timeout, c.timeout)
	if call.timeout > 0 {
		var cancel context.CancelFunc
		callCtx, cancel = context.WithTimeout(ctx, call.timeout)
		defer cancel()
	}
	conn := c.getConnection()
	if err := call.bindConnection(conn); err != nil {
		return err
	}

	err = call.retryThrottled(callCtx, send)
	if err == nil {
		return nil
	}
	if statusErr, ok := errors.AsType[*apierrors.StatusError](err); ok {
		return c.convertStatusError(call, statusErr)
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	if call.recorder.err != nil {
		err = call.recorder.err // client-go received only errNoResponse.
	}
	if errors.Is(err, parallel.ErrPanic) {
		return err
	}
	timedOut := callCtx.Err() != nil || errors.Is(err, context.DeadlineExceeded)
	if timedOut {
		utilnet.CloseIdleConnectionsFor(conn.transport) // Otherwise the next request reuses the stalled connection.
	}
	return c.buildTransportProblem(call, err, timedOut)
}

// buildTransportProblem returns the problem for a call that failed with err and received no response.
func (c *Client) buildTransportProblem(call *apiCall, err error, timedOut bool) *problem.Problem {
	lastStage := call.recorder.stage.Load()
	plugin := call.config.ExecProvider
	server := c.Target.Server
	mayBeRunningPlugin := plugin != nil && (lastStage == stageAuthenticating || lastStage == stageReceiving)
	if timedOut && mayBeRunningPlugin {
		return problem.New(problem.LoginPending, "the login plugin %q for %s has not finished. "+
			"Look at the terminal in which Bridge runs: the plugin may be prompting for input.", plugin.Command, server)
	}

	var result *problem.Problem
	switch {
	case timedOut:
		result = c.newTimeoutProblem(call.timeout)
	case lastStage == stageAuthenticating:
		result = problem.New(problem.Unauthorized, "cannot log in to %s: %s. "+
			"Look at the terminal in which Bridge runs, log in as you do for kubectl, and try again.",
			server, describeLoginFailure(plugin, err))
	default:
		result = problem.New(problem.Unreachable, "cannot reach %s: %s. Check the network or VPN.",
			server, call.redactor.RedactText(err.Error()))
	}
	result.MayHaveWritten = call.isWrite && lastStage >= stageSent
	return result
}

func (c *Client) newTimeoutProblem(timeout time.Duration) *problem.Problem {
	return problem.New(problem.Timeout, "%s did not respond within %s. Check the network or VPN.",
		c.Target.Server, timeout)
}

// describeLoginFailure returns the cause of err without the plugin's output. plugin is nil if there is no exec plugin.
func describeLoginFailure(plugin *clientcmdapi.ExecConfig, err error) string {
	cause := "its credentials could not be loaded"
	if plugin != nil {
		cause = "the login plugin " + plugin.Command + " failed"
	}
	if detail := pluginFailurePattern.FindString(err.Error()); detail != "" {
		cause += " (" + detail + ")"
	}
	return cause
}
