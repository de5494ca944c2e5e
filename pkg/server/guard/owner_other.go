//go:build !linux && !darwin && !windows

package guard

import (
	"errors"
	"net/netip"
)

func checkOwner(_, _ netip.AddrPort) error {
	return errors.ErrUnsupported
}
