package store

import (
	"context"

	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
)

// GetReadableInstallation reads an instance and all its add-ons, and fails if Installation.CheckReadable does.
func (s *Store) GetReadableInstallation(ctx context.Context, namespace, name string) (*model.Installation, error) {
	installation, err := s.GetInstallation(ctx, namespace, name, kind.All...)
	if err != nil {
		return nil, err
	}
	if err := installation.CheckReadable(); err != nil {
		return nil, err
	}
	return installation, nil
}
