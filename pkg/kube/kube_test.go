package kube_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/kube/kubetest"
	"kubectl-bridge/pkg/problem"
)

const password = "Tr0ub4dor"

var instance = kube.Ref{Resource: kind.Instance.GetResource(), Namespace: "team", Name: "main"}

func TestFailedWriteIsSentOnceAndRedacted(t *testing.T) {
	const denial = `admission webhook "a" denied the request: ` + password
	for _, testCase := range []struct {
		code           int32
		message        string
		details        metav1.StatusDetails
		expectedType   problem.Type
		expectedStatus int
	}{
		{code: 400, message: denial, expectedType: problem.Denied, expectedStatus: 422},
		{code: 403, message: denial, expectedType: problem.Denied, expectedStatus: 403},
		{code: 403, message: "forbidden", expectedType: problem.Forbidden, expectedStatus: 403},
		{code: 404, details: metav1.StatusDetails{Name: "main"}, expectedType: problem.NotFound, expectedStatus: 404},
		{
			code: 404, details: metav1.StatusDetails{Name: "team", Kind: "namespaces"},
			expectedType: problem.NamespaceNotFound, expectedStatus: 404,
		},
		{code: 404, expectedType: problem.NotServed, expectedStatus: 501},
		{
			code: 422, details: metav1.StatusDetails{Causes: []metav1.StatusCause{{Message: password}}},
			expectedType: problem.Invalid, expectedStatus: 422,
		},
		{
			code: 422, message: password + `: strict decoding error: unknown field "spec.a"`,
			expectedType: problem.Invalid, expectedStatus: 422,
		},
		{code: 429, expectedType: problem.Throttled, expectedStatus: 429},
		{code: 500, message: "etcdserver: request is too large", expectedType: problem.TooLarge, expectedStatus: 413},
		{code: 500, message: password, expectedType: problem.ClusterError, expectedStatus: 502},
	} {
		var requests atomic.Int32
		client := kubetest.NewClient(t, func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			w.Header().Set("Retry-After", "1")
			w.Header().Set("Warning", `299 - "weak: `+password+`"`)
			w.WriteHeader(int(testCase.code))
			_ = json.NewEncoder(w).Encode(metav1.Status{
				Kind: "Status", APIVersion: "v1",
				Status: metav1.StatusFailure, Code: testCase.code, Message: testCase.message, Details: &testCase.details,
			})
		})
		redactor := credential.NewRedactor([]string{password})
		result, err := client.SendWrite(t.Context(), instance, kube.NewJSONPatch(), redactor, false)
		actual := problem.FromError(err)
		if actual.Type != testCase.expectedType || actual.Status != testCase.expectedStatus {
			t.Errorf("%+v: problem is %s with status %d", testCase, actual.Type.Name, actual.Status)
		}
		if requests.Load() != 1 {
			t.Errorf("%+v: request count is %d, expected 1", testCase, requests.Load())
		}
		errorText := err.Error()
		if rejection, ok := errors.AsType[*kube.RejectedError](err); ok {
			errorText += fmt.Sprint(rejection.Causes)
		}
		if strings.Contains(errorText, password) {
			t.Errorf("%+v: error %q contains the password", testCase, errorText)
		}
		if !slices.Equal(result.Warnings, []string{"weak: " + credential.MaskText}) {
			t.Errorf("%+v: warnings are %q, expected one with the password masked", testCase, result.Warnings)
		}
	}
}

func TestMayHaveWrittenIsSetWithoutResponseUnlessDryRun(t *testing.T) {
	client := kubetest.NewClient(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	for _, dryRun := range []bool{false, true} {
		_, err := client.SendWrite(t.Context(), instance, kube.NewDelete(""), credential.Redactor{}, dryRun)
		actual := problem.FromError(err)
		if actual.Type != problem.Unreachable || actual.MayHaveWritten == dryRun {
			t.Errorf("dryRun=%t: problem is %+v, expected Unreachable with MayHaveWritten=!dryRun", dryRun, actual)
		}
	}
}

func TestListMetadataFollowsPages(t *testing.T) {
	client := kubetest.NewClient(t, func(w http.ResponseWriter, r *http.Request) {
		name, next := "first", "more"
		if r.URL.Query().Get("continue") == next {
			name, next = "second", ""
		}
		fmt.Fprintf(w, `{"kind":"PartialObjectMetadataList","apiVersion":"meta.k8s.io/v1",
			"metadata":{"resourceVersion":"7","continue":%q},"items":[{"metadata":{"name":%q}}]}`, next, name)
	})
	items, version, err := client.ListMetadata(t.Context(), instance, "")
	if err != nil || version != "7" || !slices.Equal(items, []kube.Metadata{{Name: "first"}, {Name: "second"}}) {
		t.Errorf("items are %v with version %q and error %v, expected both pages and version 7", items, version, err)
	}
}

func TestWatchReportsChangesUntilItsVersionExpires(t *testing.T) {
	client := kubetest.NewClient(t, func(w http.ResponseWriter, _ *http.Request) {
		for _, event := range []string{"MODIFIED", "BOOKMARK", "DELETED"} {
			fmt.Fprintf(w, `{"type":%q,"object":{"apiVersion":"apps.gitlab.com/v2alpha1","kind":"GitLabCore"}}`, event)
		}
		fmt.Fprint(w, `{"type":"ERROR","object":{"apiVersion":"v1","kind":"Status","status":"Failure","code":410}}`)
	})
	var deletions []bool
	err := client.WatchObjects(t.Context(), instance, metav1.ListOptions{ResourceVersion: "1"},
		func(_ jsonvalue.Map, deleted bool) { deletions = append(deletions, deleted) })
	if !errors.Is(err, kube.ErrExpired) || !slices.Equal(deletions, []bool{false, true}) {
		t.Errorf("isDeleted values are %v and the error is %v, expected [false true] and ErrExpired", deletions, err)
	}
}

// BenchmarkList reads 1,000 instances with 3 kB of values each.
// The streaming decoder of Client.List is justified only while it is 1.5 times as fast as the dynamic client.
func BenchmarkList(b *testing.B) {
	values, managed := jsonvalue.Map{}, jsonvalue.Map{}
	for index := range 100 {
		key := fmt.Sprint("setting", index)
		values[key] = jsonvalue.Map{"size": key}
		managed["f:"+key] = jsonvalue.Map{".": jsonvalue.Map{}, "f:size": jsonvalue.Map{}}
	}
	metadata := jsonvalue.Map{"name": "main", "managedFields": []any{jsonvalue.Map{"fieldsV1": managed}}}
	item := kind.Instance.BuildManifest(metadata, values)
	list := jsonvalue.Encode(jsonvalue.Map{
		"kind": "GitLabCoreList", "apiVersion": item["apiVersion"], "items": slices.Repeat([]any{item}, 1000),
	})
	client := kubetest.NewClient(b, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(list) })

	b.Run("streaming", func(b *testing.B) {
		for b.Loop() {
			if _, err := client.ListObjects(b.Context(), instance, metav1.ListOptions{}, func(jsonvalue.Map) {}); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("dynamic", func(b *testing.B) {
		resource := dynamic.NewForConfigOrDie(&rest.Config{Host: client.Target.Server, QPS: -1}).Resource(instance.Resource)
		for b.Loop() {
			if _, err := resource.List(b.Context(), metav1.ListOptions{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
