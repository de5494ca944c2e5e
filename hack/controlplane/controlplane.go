// Package controlplane runs a real etcd and kube-apiserver, with RBAC, for the tests, the demo and the benchmark. Both
// listen on loopback only, and the user's kubeconfig is neither read nor written.
package controlplane

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// waitTimeout is the timeout of every wait. It is long enough for a CI machine under heavy load.
const waitTimeout = 2 * time.Minute

// Options configures a control plane. The zero value starts a cluster without CRDs.
type Options struct {
	// CRDDirectory contains the CRD files to install.
	CRDDirectory string
	// Flags are additional API server flags, keyed by name without leading dashes.
	Flags map[string]string
	// Log receives the output of etcd and the API server.
	Log io.Writer
}

// Plane is a running control plane.
type Plane struct {
	// Admin has all permissions. Client and Dynamic authenticate as Admin, without rate limiting.
	Admin   *User
	Client  kubernetes.Interface
	Dynamic dynamic.Interface
	// Kubectl is the path of a kubectl binary with the same version as the API server.
	Kubectl string

	env       *envtest.Environment
	processes *processManager
}

// Start returns once the API server is ready and serves the CRDs. Call Stop when done.
func Start(options Options) (*Plane, error) {
	// Without a logger, controller-runtime prints a stack trace after 30 seconds.
	log.SetLogger(logr.Discard())
	binariesDirectory, err := EnsureBinaries()
	if err != nil {
		return nil, err
	}
	processes, err := newProcessManager(binariesDirectory)
	if err != nil {
		return nil, err
	}
	plane := &Plane{
		Kubectl:   filepath.Join(binariesDirectory, "kubectl"),
		env:       buildEnvironment(processes, options),
		processes: processes,
	}
	if err := plane.startAndConnect(options); err != nil {
		return nil, errors.Join(fmt.Errorf("starting the control plane: %w", err), plane.Stop())
	}
	return plane, nil
}

func buildEnvironment(processes *processManager, options Options) *envtest.Environment {
	server := &envtest.APIServer{
		Path: processes.getLauncherPath(apiServer),
		// An explicit directory preserves the certificates across a restart.
		CertDir: processes.dir,
		Out:     options.Log,
		Err:     options.Log,
	}
	flags := server.Configure().
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none").
		Set("shutdown-watch-termination-grace-period", "1s")
	for name, value := range options.Flags {
		flags.Set(name, value)
	}
	etcdServer := &envtest.Etcd{
		Path:    processes.getLauncherPath(etcd),
		DataDir: filepath.Join(processes.dir, "data"),
		Out:     options.Log,
		Err:     options.Log,
	}
	return &envtest.Environment{
		ControlPlane: envtest.ControlPlane{APIServer: server, Etcd: etcdServer},
		// If this is nil, USE_EXISTING_CLUSTER could point envtest at the user's own cluster.
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: waitTimeout,
		ControlPlaneStopTimeout:  waitTimeout,
	}
}

func (p *Plane) startAndConnect(options Options) error {
	config, err := p.env.Start()
	if err != nil {
		return err
	}
	p.Admin = p.newUser("admin", config)
	p.Admin.Config.WarningHandler = rest.NoWarnings{}
	if p.Client, err = kubernetes.NewForConfig(p.Admin.Config); err != nil {
		return err
	}
	if p.Dynamic, err = dynamic.NewForConfig(p.Admin.Config); err != nil {
		return err
	}
	if options.CRDDirectory == "" {
		return nil
	}
	return p.InstallCRDs(options.CRDDirectory)
}

// GetAddress returns the host:port address of the API server, which is stable across restarts.
func (p *Plane) GetAddress() string {
	return p.env.ControlPlane.APIServer.HostPort()
}

// GetTempDir returns a directory for temporary files such as kubeconfigs. Stop deletes it.
func (p *Plane) GetTempDir() string {
	return p.processes.dir
}

// Stop kills etcd and the API server, and deletes their data.
func (p *Plane) Stop() error {
	// The data is deleted, so a graceful shutdown is unnecessary.
	return errors.Join(p.processes.killProcess(apiServer), p.processes.killProcess(etcd), p.processes.cleanUpProcesses())
}

// KillAPIServer sends SIGKILL to the API server to simulate a crash. etcd retains the data.
func (p *Plane) KillAPIServer() error {
	return p.processes.killProcess(apiServer)
}

// StopAPIServer shuts the API server down gracefully. etcd retains the data.
func (p *Plane) StopAPIServer() error {
	return errors.Join(p.env.ControlPlane.APIServer.Stop(), os.Remove(p.processes.getPIDFilePath(apiServer)))
}

// StartAPIServer restarts a killed or stopped API server with the same port and certificates, and returns once it is
// healthy.
func (p *Plane) StartAPIServer() error {
	return p.env.ControlPlane.APIServer.Start()
}
