// Command bench compares Bridge with kubectl and other tools on a real control plane, and prints Markdown tables. It
// validates every response and fails on an incorrect one. A missed target is reported, but is not an error.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// settings are the command's flags.
type settings struct {
	binary string
	rows   *regexp.Regexp
	quick  bool
	seed   uint64
}

// scaleCount returns fullCount, a number of rounds or objects, or a tenth of it (at least 3) in quick mode.
func (s settings) scaleCount(fullCount int) int {
	if s.quick {
		return max(fullCount/10, 3)
	}
	return fullCount
}

func main() {
	options := settings{rows: regexp.MustCompile("")}
	flag.StringVar(&options.binary, "binary", "bin/kubectl-bridge", "path of the Bridge binary to measure")
	flag.BoolVar(&options.quick, "quick", false, "run a tenth of the rounds, and skip the largest inputs")
	flag.Uint64Var(&options.seed, "seed", 1, "seed of the generated values")
	wide := flag.Bool("wide", false, "measure scaling and rejected requests instead of the comparison")
	setRows := func(pattern string) (err error) {
		options.rows, err = regexp.Compile("(?i)" + pattern)
		return err
	}
	flag.Func("rows", "run only the rows whose name matches this case-insensitive `pattern`", setRows)
	flag.Parse()

	log.SetLogger(logr.Discard()) // Without a logger, envtest prints a stack trace after 30 seconds.
	err := catchFailure(func() {
		fmt.Printf("Medians on %s/%s with %d cores, built with %s.\n",
			runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
		if !*wide {
			runComparisons(options)
			return
		}
		err := errors.Join(
			measureScaling(options, fleetSeries),
			measureScaling(options, crashingPodSeries),
			measureScaling(options, unrelatedPodSeries),
			measureScaling(options, instanceSeries),
			measureScaling(options, namespaceSeries),
			measureScaling(options, bodySizeSeries),
		)
		measureRejections(options)
		failOnError(err)
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}
