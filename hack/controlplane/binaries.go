package controlplane

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var binariesScript = filepath.Join("hack", "binaries.sh")

// FindRepositoryRoot returns the root directory of the repository that contains the working directory.
func FindRepositoryRoot() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, binariesScript)); err == nil {
			return dir, nil
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", errors.New("the working directory is not inside the Bridge repository")
		}
		dir = parent
	}
}

// EnsureBinaries returns the directory that contains etcd, kube-apiserver and kubectl, and installs them on first use.
func EnsureBinaries() (string, error) {
	root, err := FindRepositoryRoot()
	if err != nil {
		return "", err
	}
	script := exec.Command(filepath.Join(root, binariesScript))
	script.Stderr = os.Stderr
	directory, err := script.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", binariesScript, err)
	}
	return strings.TrimSpace(string(directory)), nil
}
