package harness

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/metadata"

	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/relay"
)

// Cluster is a control plane whose methods fail the spec instead of returning errors.
type Cluster struct {
	*controlplane.Plane
	metadata metadata.Interface
}

// StartCluster starts a control plane with the CRDs in crdDirectory, or without CRDs if that is "".
func StartCluster(crdDirectory string) *Cluster {
	GinkgoHelper()
	plane := Must(controlplane.Start(controlplane.Options{CRDDirectory: crdDirectory}))
	DeferCleanup(plane.Stop)
	return &Cluster{Plane: plane, metadata: Must(metadata.NewForConfig(plane.Admin.Config))}
}

// StartBridge starts `serve` with the credentials of user.
func (c *Cluster) StartBridge(user *controlplane.User, flags ...string) *Bridge {
	GinkgoHelper()
	bridge := LaunchBridge(NewServeCommand(WriteKubeconfig(user.BuildKubeconfig("")), flags...))
	bridge.Client = bridge.WithSnapshotCheck(c)
	return bridge
}

// StartBridgeWithProxy starts `serve` as user, connected to the cluster through a recording proxy.
func (c *Cluster) StartBridgeWithProxy(user *controlplane.User, flags ...string) (*Bridge, *relay.RecordingProxy) {
	GinkgoHelper()
	proxy := Must(relay.NewRecordingProxy(user.Config))
	DeferCleanup(proxy.Close)
	return c.StartBridge(&controlplane.User{Name: user.Name, Config: proxy.BuildConfig()}, flags...), proxy
}

// StartBridgeWithRelay starts `serve` as user, connected through a TCP relay that adds the latency roundTrip.
func (c *Cluster) StartBridgeWithRelay(user *controlplane.User, roundTrip time.Duration, flags ...string) (*Bridge,
	*relay.Relay) {
	GinkgoHelper()
	link := Must(relay.New(c.GetAddress(), roundTrip))
	DeferCleanup(link.Close)
	return c.StartBridge(user.WithAddress(link.GetAddress()), flags...), link
}

// CreateUser creates a user in groups, with a client certificate and no permissions.
func (c *Cluster) CreateUser(groups ...string) *controlplane.User {
	GinkgoHelper()
	return Must(c.CreateCertificateUser("user-"+rand.String(6), groups...))
}

// GrantPermissions grants rules to user in namespace, or cluster-wide if namespace is "". revoke removes the grant.
func (c *Cluster) GrantPermissions(user *controlplane.User, namespace string,
	rules ...rbacv1.PolicyRule) (revoke func()) {
	GinkgoHelper()
	revokeGrant := Must(c.Plane.GrantPermissions(user, namespace, rules...))
	return func() { Expect(revokeGrant()).To(Succeed()) }
}

// BuildRule returns an RBAC rule for verbs on the kind. The default is every verb that Bridge uses.
func (k Kind) BuildRule(verbs ...string) rbacv1.PolicyRule {
	if len(verbs) == 0 {
		verbs = []string{"get", "list", "watch", "create", "patch", "delete"}
	}
	return controlplane.NewRule(Group, []string{k.Plural}, verbs...)
}

// BuildCoreRule returns an RBAC rule for verbs on a resource of the core group, such as secrets.
func BuildCoreRule(resource string, verbs ...string) rbacv1.PolicyRule {
	return controlplane.NewRule("", []string{resource}, verbs...)
}

// TakeSnapshot returns the resourceVersion of every object that Bridge can write, keyed by resource/namespace/name.
func (c *Cluster) TakeSnapshot() map[string]string {
	GinkgoHelper()
	resources := []schema.GroupVersionResource{corev1.SchemeGroupVersion.WithResource("namespaces")}
	for _, kind := range Kinds {
		resources = append(resources, kind.GetResource())
	}
	lists := RunConcurrently(len(resources), func(i int) []metav1.PartialObjectMetadata {
		return c.listMetadata(resources[i], "")
	})
	versions := map[string]string{}
	for i, list := range lists {
		for _, item := range list {
			versions[resources[i].Resource+"/"+item.Namespace+"/"+item.Name] = item.ResourceVersion
		}
	}
	return versions
}

// listMetadata lists the objects of resource in namespace. It returns nil if resource is not served.
func (c *Cluster) listMetadata(resource schema.GroupVersionResource, namespace string) []metav1.PartialObjectMetadata {
	list, err := c.metadata.Resource(resource).Namespace(namespace).List(context.Background(), metav1.ListOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	return Must(list, err).Items
}
