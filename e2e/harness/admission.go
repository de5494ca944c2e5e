package harness

import (
	"context"
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/utils/ptr"
)

// Admission is the response of an admission webhook. The zero value allows the request.
type Admission struct {
	// Code, is the HTTP status with which the request is denied, with Message. 0 allows the request.
	Code     int32
	Message  string
	Warnings []string
}

// RegisterWebhook registers a validating webhook for every create, update and delete of kind in the namespace.
// decide receives the new object, or the old one for a delete. After dismiss is called or the spec ends, every
// request is allowed.
func (n *Namespace) RegisterWebhook(kind Kind, decide func(object Object) Admission) (dismiss func()) {
	GinkgoHelper()
	var probed, dismissed atomic.Bool
	server := httptest.NewTLSServer(newReviewHandler(func(resource string, object Object) Admission {
		if resource == "configmaps" {
			probed.Store(true)
			return Admission{}
		}
		if dismissed.Load() {
			return Admission{}
		}
		return decide(object)
	}))
	DeferCleanup(server.Close)

	ctx := context.Background()
	hooks := n.cluster.Client.AdmissionregistrationV1().ValidatingWebhookConfigurations()
	created := Must(hooks.Create(ctx, n.buildWebhookConfiguration(kind, server), metav1.CreateOptions{}))
	DeferCleanup(func() error { return hooks.Delete(ctx, created.Name, metav1.DeleteOptions{}) })

	// The webhook also matches ConfigMaps, so that a dry run of one detects when the webhook is active.
	probe := &corev1.ConfigMap{Name: "probe"}
	Eventually(func() bool {
		Must(n.cluster.Client.CoreV1().ConfigMaps(n.Name).
			Create(ctx, probe, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}}))
		return probed.Load()
	}).Should(BeTrue())

	dismiss = func() { dismissed.Store(true) }
	DeferCleanup(dismiss)
	return dismiss
}

func (n *Namespace) buildWebhookConfiguration(kind Kind,
	server *httptest.Server) *registrationv1.ValidatingWebhookConfiguration {
	return &registrationv1.ValidatingWebhookConfiguration{
		Name: "test-" + rand.String(6),
		Webhooks: []registrationv1.ValidatingWebhook{{
			Name: "webhook.example.com",
			ClientConfig: registrationv1.WebhookClientConfig{
				URL:      &server.URL,
				CABundle: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
			},
			Rules: []registrationv1.RuleWithOperations{{
				Operations: []registrationv1.OperationType{registrationv1.OperationAll},
				APIGroups:  []string{"*"}, APIVersions: []string{"*"}, Resources: []string{kind.Plural, "configmaps"},
			}},
			NamespaceSelector:       &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: n.Name}},
			AdmissionReviewVersions: []string{"v1"},
			SideEffects:             ptr.To(registrationv1.SideEffectClassNone),
			// The API server may still call the webhook briefly after the spec has ended.
			FailurePolicy: ptr.To(registrationv1.Ignore),
		}},
	}
}

func newReviewHandler(decide func(resource string, object Object) Admission) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		defer GinkgoRecover()
		var review admissionv1.AdmissionReview
		Expect(json.NewDecoder(r.Body).Decode(&review)).To(Succeed())
		object := review.Request.Object
		if review.Request.Operation == admissionv1.Delete {
			object = review.Request.OldObject
		}
		admission := decide(review.Request.Resource.Resource, toObject(object))
		review.Response = &admissionv1.AdmissionResponse{
			UID: review.Request.UID, Allowed: admission.Code == 0, Warnings: admission.Warnings,
			Result: &metav1.Status{Code: admission.Code, Message: admission.Message},
		}
		Expect(json.NewEncoder(w).Encode(review)).To(Succeed())
	}
}
