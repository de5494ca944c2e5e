// Command webcluster runs a real control plane with the fake Operator for the browser tests.
//
// It prints one line of JSON with the administrator's credentials and two addresses of the API server: "server"
// (direct) and "distant" (with added latency). It then reads one command per line from standard input until EOF,
// and responds to each with "ok" or a quoted error:
//
//	kill       kill the API server to simulate a crash
//	start      restart the API server
//	crds DIR   apply the CRDs in the directory DIR
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"time"

	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/fakeoperator"
	"kubectl-bridge/hack/relay"
)

func main() {
	crdDirectory := flag.String("crds", "crds/middle", "the directory of the CRDs to install")
	interval := flag.Duration("pause", 250*time.Millisecond, "the interval between the fake Operator's passes")
	namespace := flag.String("namespace", "", "the only namespace that the fake Operator reconciles")
	roundTrip := flag.Duration("round-trip", 40*time.Millisecond, "the round-trip time of the high-latency relay")
	flag.Parse()

	options := fakeoperator.Options{Interval: *interval, Namespace: *namespace}
	if err := runCluster(*crdDirectory, *roundTrip, options); err != nil {
		fmt.Fprintln(os.Stderr, "webcluster:", err)
		os.Exit(1)
	}
}

func runCluster(crdDirectory string, roundTrip time.Duration, options fakeoperator.Options) (err error) {
	plane, err := controlplane.Start(controlplane.Options{CRDDirectory: crdDirectory})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, plane.Stop()) }()

	admin := plane.Admin.Config
	operator, err := fakeoperator.New(admin, options)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go operator.RunLoop(ctx)

	highLatencyRelay, err := relay.New(plane.GetAddress(), roundTrip)
	if err != nil {
		return err
	}
	defer highLatencyRelay.Close()

	connectionInfo := map[string]string{
		"server":  "https://" + plane.GetAddress(),
		"distant": "https://" + highLatencyRelay.GetAddress(),
		"dir":     plane.GetTempDir(),
		"ca":      string(admin.CAData),
		"cert":    string(admin.CertData),
		"key":     string(admin.KeyData),
	}
	if err := json.NewEncoder(os.Stdout).Encode(connectionInfo); err != nil {
		return err
	}

	commands := bufio.NewScanner(os.Stdin)
	for commands.Scan() {
		if err := executeCommand(plane, commands.Text()); err != nil {
			fmt.Printf("%q\n", err.Error())
		} else {
			fmt.Println("ok")
		}
	}
	return commands.Err()
}

func executeCommand(plane *controlplane.Plane, command string) error {
	verb, argument, _ := strings.Cut(command, " ")
	switch verb {
	case "kill":
		return plane.KillAPIServer()
	case "start":
		return plane.StartAPIServer()
	case "crds":
		return plane.InstallCRDs(argument)
	default:
		return fmt.Errorf("unknown command %q, expected kill, start or crds", verb)
	}
}
