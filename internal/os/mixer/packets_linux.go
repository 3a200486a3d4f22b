package mixer

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

const (
	headerSize    = 20 // of which the first four bytes are the length of the rest
	largestPacket = 16 << 20
	longestText   = 1000
)

var errMalformed = errors.New("the sound server's answer is malformed")

// packets stands between the server and the library's reader, which runs in a goroutine that nobody can recover. That reader
// loops without end on a list that breaks off, and panics on a text of 1024 bytes, such as a player's title that is a long
// address. So it is given only whole packets, with their texts cut short.
type packets struct {
	io.ReadWriter
	ready []byte
}

func (p *packets) Read(into []byte) (int, error) {
	if len(p.ready) == 0 {
		packet, err := readPacket(p.ReadWriter)
		if err != nil {
			return 0, err
		}
		p.ready = packet
	}
	n := copy(into, p.ready)
	p.ready = p.ready[n:]
	return n, nil
}

func readPacket(from io.Reader) ([]byte, error) {
	header := make([]byte, headerSize)
	if _, err := io.ReadFull(from, header); err != nil {
		return nil, err
	}
	length := binary.BigEndian.Uint32(header)
	if length > largestPacket {
		return nil, errMalformed
	}
	values := make([]byte, length)
	if _, err := io.ReadFull(from, values); err != nil {
		return nil, err
	}
	values, err := withShortTexts(values)
	if err != nil {
		return nil, err
	}
	binary.BigEndian.PutUint32(header, uint32(len(values)))
	return slices.Concat(header, values), nil
}

func withShortTexts(values []byte) (short []byte, err error) {
	for len(values) > 0 {
		size := valueSize(values[0], values[1:])
		if size < 0 || size >= len(values) {
			return nil, errMalformed
		}
		value := values[:1+size]
		values = values[1+size:]
		if value[0] == 't' && size > longestText {
			value = append(value[:longestText], 0)
		}
		short = append(short, value...)
	}
	return short, nil
}

// fixedSizes are the bytes that follow each tag of the protocol. The members of a list or a format have tags of their own.
var fixedSizes = map[byte]int{
	'N': 0, '0': 0, '1': 0, 'P': 0, 'f': 0, 'B': 1, 'L': 4, 'V': 4, 'a': 6, 'R': 8, 'r': 8, 'T': 8, 'U': 8,
}

// valueSize is how many of the bytes after a tag belong to it, or -1 if that cannot be told.
func valueSize(tag byte, rest []byte) int {
	if size, fixed := fixedSizes[tag]; fixed {
		return size
	}
	switch {
	case tag == 't' && slices.Contains(rest, 0): // a text
		return bytes.IndexByte(rest, 0) + 1
	case tag == 'm' && len(rest) >= 1: // a channel map
		return 1 + int(rest[0])
	case tag == 'v' && len(rest) >= 1: // the channels' volumes
		return 1 + 4*int(rest[0])
	case tag == 'x' && len(rest) >= 4: // any bytes
		return 4 + int(binary.BigEndian.Uint32(rest))
	}
	return -1
}
