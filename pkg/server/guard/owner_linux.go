package guard

import (
	"encoding/binary"
	"errors"
	"math"
	"net/netip"
	"os"

	"github.com/mdlayher/netlink"
	"golang.org/x/sys/unix"
)

var errNoOwner = errors.New("the connection has no owner")

// The structures of linux/inet_diag.h. Ports and addresses are in network byte order, the rest in native order.
type (
	socketID struct {
		SourcePort, DestinationPort [2]byte
		Source, Destination         [16]byte
		Interface                   uint32
		Cookie                      [2]uint32
	}
	diagRequest struct {
		Family, Protocol, Extensions, _ uint8
		States                          uint32
		ID                              socketID
	}
	diagResponse struct {
		Family, State, Timer, Retransmits uint8
		ID                                socketID
		Expires, ReadQueue, WriteQueue    uint32
		UID, Inode                        uint32
	}
)

func checkOwner(client, server netip.AddrPort) error {
	uid, err := getSocketOwner(client, server)
	switch {
	case err != nil:
		return err
	case uid == os.Geteuid():
		return nil
	case uid == 0:
		return errRootUser
	}
	return errOtherUser
}

// getSocketOwner returns the uid of the TCP socket with the local address from and the remote address to.
// One exact sock_diag query takes a thousandth of the time that reading /proc/net/tcp does.
func getSocketOwner(from, to netip.AddrPort) (uid int, err error) {
	request := diagRequest{Family: unix.AF_INET6, Protocol: unix.IPPROTO_TCP, States: math.MaxUint32}
	if from.Addr().Is4() {
		request.Family = unix.AF_INET
	}
	request.ID.Cookie = [2]uint32{math.MaxUint32, math.MaxUint32} // INET_DIAG_NOCOOKIE
	binary.BigEndian.PutUint16(request.ID.SourcePort[:], from.Port())
	binary.BigEndian.PutUint16(request.ID.DestinationPort[:], to.Port())
	copy(request.ID.Source[:], from.Addr().AsSlice())
	copy(request.ID.Destination[:], to.Addr().AsSlice())

	response, err := querySocketDiag(request)
	if err != nil {
		return 0, err
	}
	// Without an exact match, the kernel may return a listening socket. A closed socket has uid 0 and inode 0.
	source := response.parseEndpoint(response.ID.Source, response.ID.SourcePort)
	destination := response.parseEndpoint(response.ID.Destination, response.ID.DestinationPort)
	if response.Inode == 0 || source != from || destination != to {
		return 0, errNoOwner
	}
	return int(response.UID), nil
}

func querySocketDiag(request diagRequest) (response diagResponse, err error) {
	conn, err := netlink.Dial(unix.NETLINK_SOCK_DIAG, nil)
	if err != nil {
		return response, err
	}
	defer conn.Close()
	data, err := binary.Append(nil, binary.NativeEndian, request)
	if err != nil {
		return response, err
	}
	header := netlink.Header{Type: unix.SOCK_DIAG_BY_FAMILY, Flags: netlink.Request}
	messages, err := conn.Execute(netlink.Message{Header: header, Data: data})
	if err != nil || len(messages) != 1 {
		return response, errors.Join(errNoOwner, err)
	}
	_, err = binary.Decode(messages[0].Data, binary.NativeEndian, &response)
	return response, err
}

// parseEndpoint converts address and port. It unmaps address, since a client may reach 127.0.0.1 from an IPv6 socket.
func (r diagResponse) parseEndpoint(address [16]byte, port [2]byte) netip.AddrPort {
	ip := netip.AddrFrom16(address).Unmap()
	if r.Family == unix.AF_INET {
		ip = netip.AddrFrom4([4]byte(address[:4]))
	}
	return netip.AddrPortFrom(ip, binary.BigEndian.Uint16(port[:]))
}
