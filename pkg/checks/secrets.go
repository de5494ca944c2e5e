package checks

import (
	"context"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/problem"
)

// SecretName is an item of the list of Secrets.
type SecretName struct {
	Name string `json:"name"`
}

// Secret has the name and the keys of a Secret, and never its values (F6).
type Secret struct {
	Name string   `json:"name"`
	Keys []string `json:"keys"`
}

// ListSecrets returns the names of the Secrets in namespace, without fetching their values.
func (c *Checker) ListSecrets(ctx context.Context, namespace string) ([]SecretName, error) {
	names, err := c.reader.ListNames(ctx, kube.Ref{Resource: kube.Secrets, Namespace: namespace}, "")
	if err != nil {
		return nil, err
	}
	secrets := make([]SecretName, len(names))
	for index, name := range names {
		secrets[index].Name = name
	}
	return secrets, nil
}

// GetSecret returns the keys of one Secret.
func (c *Checker) GetSecret(ctx context.Context, namespace, name string) (*Secret, error) {
	object, err := c.reader.GetObject(ctx, kube.Ref{Resource: kube.Secrets, Namespace: namespace, Name: name})
	if problem.HasType(err, problem.NotFound) {
		return nil, problem.New(problem.NotFound, "there is no Secret %q in the namespace %q", name, namespace)
	}
	if err != nil {
		return nil, err
	}
	return &Secret{Name: name, Keys: jsonvalue.ListKeys(object.GetDataKeys())}, nil
}
