package controlplane

import (
	"context"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// ContextName is the name of the context, the cluster and the user in every generated kubeconfig.
const ContextName = "bridge-local"

// User is an identity with its client configuration. A new user has no permissions.
type User struct {
	// Name is the username that the API server authenticates.
	Name   string
	Config *rest.Config
}

func (p *Plane) newUser(name string, config *rest.Config) *User {
	config = rest.CopyConfig(config)
	config.Host = "https://" + p.GetAddress()
	config.QPS = -1
	return &User{Name: name, Config: config}
}

// CreateCertificateUser creates a user that authenticates with a client certificate.
func (p *Plane) CreateCertificateUser(name string, groups ...string) (*User, error) {
	user, err := p.env.AddUser(envtest.User{Name: name, Groups: groups}, nil)
	if err != nil {
		return nil, err
	}
	return p.newUser(name, user.Config()), nil
}

// CreateTokenUser creates the ServiceAccount default/<name> and returns a user that authenticates with its token. Each
// call with the same name issues a new token.
func (p *Plane) CreateTokenUser(name string) (*User, error) {
	ctx := context.Background()
	accounts := p.Client.CoreV1().ServiceAccounts(metav1.NamespaceDefault)
	account := &corev1.ServiceAccount{Name: name}
	_, err := accounts.Create(ctx, account, metav1.CreateOptions{})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		return nil, err
	}
	token, err := accounts.CreateToken(ctx, name, &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	if err != nil {
		return nil, err
	}
	return p.Admin.WithToken("system:serviceaccount:default:"+name, token.Status.Token), nil
}

// WithToken returns a user with the same server address as u, and token as its only credential.
func (u *User) WithToken(name, token string) *User {
	config := rest.AnonymousClientConfig(u.Config)
	config.BearerToken = token
	return &User{Name: name, Config: config}
}

// WithAddress returns a copy of u that connects to addr, the loopback host:port address of a TCP relay.
func (u *User) WithAddress(addr string) *User {
	config := rest.CopyConfig(u.Config)
	config.Host = "https://" + addr
	return &User{Name: u.Name, Config: config}
}

// BuildKubeconfig returns the kubeconfig of u, so that the caller can modify it before writing it. namespace is the
// default namespace, and may be empty.
func (u *User) BuildKubeconfig(namespace string) *clientcmdapi.Config {
	config := clientcmdapi.NewConfig()
	config.Clusters[ContextName] = &clientcmdapi.Cluster{Server: u.Config.Host, CertificateAuthorityData: u.Config.CAData}
	config.AuthInfos[ContextName] = &clientcmdapi.AuthInfo{
		ClientCertificateData: u.Config.CertData,
		ClientKeyData:         u.Config.KeyData,
		Token:                 u.Config.BearerToken,
	}
	config.Contexts[ContextName] = &clientcmdapi.Context{Cluster: ContextName, AuthInfo: ContextName, Namespace: namespace}
	config.CurrentContext = ContextName
	return config
}

// WriteKubeconfig writes the kubeconfig of u to path.
func (u *User) WriteKubeconfig(path, namespace string) error {
	return clientcmd.WriteToFile(*u.BuildKubeconfig(namespace), path)
}
