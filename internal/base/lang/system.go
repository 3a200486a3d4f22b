package lang

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/url"
	"strings"
)

// plainly words the part of an error that is the network's or the file system's, and keeps what has been put before it.
func plainly(err error) Phrase {
	plain, part := systemPart(err)
	if plain == nil {
		return Text(err.Error())
	}
	before, after, _ := strings.Cut(err.Error(), part.Error())
	return Join("", Text(before), plain, Text(after))
}

func systemPart(err error) (plain Phrase, part error) {
	if request, is := errors.AsType[*url.Error](err); is {
		host := request.URL // of which the rest may be a secret
		if address, bad := url.Parse(request.URL); bad == nil && address.Host != "" {
			host = address.Host
		}
		return unreached(host, request.Err), request
	}
	if file, is := errors.AsType[*fs.PathError](err); is {
		switch {
		case errors.Is(file, fs.ErrNotExist):
			return replies.Say("system.no_file").Text("path", file.Path), file
		case errors.Is(file, fs.ErrPermission):
			return replies.Say("system.forbidden").Text("path", file.Path), file
		}
		return Text(file.Path + ": " + file.Err.Error()), file
	}
	if operation, is := errors.AsType[*net.OpError](err); is && operation.Addr != nil && operation.Op != "listen" {
		return unreached(operation.Addr.String(), operation), operation
	}
	return nil, nil
}

func unreached(host string, cause error) Phrase {
	_, isUnknown := errors.AsType[*net.DNSError](cause)
	_, isUntrusted := errors.AsType[*tls.CertificateVerificationError](cause)
	operation, isNetwork := errors.AsType[*net.OpError](cause)
	_, isOurs := errors.AsType[*fault](cause)
	switch {
	case isOurs:
		return nil
	case isUnknown:
		return replies.Say("system.no_host").Text("host", host)
	case isUntrusted:
		return replies.Say("system.untrusted").Text("host", host)
	case errors.Is(cause, context.DeadlineExceeded), isNetwork && operation.Timeout():
		return replies.Say("system.slow").Text("host", host)
	case isNetwork && operation.Op == "dial":
		return replies.Say("system.no_answer").Text("host", host)
	case isNetwork, errors.Is(cause, io.EOF), errors.Is(cause, io.ErrUnexpectedEOF):
		return replies.Say("system.cut_off").Text("host", host)
	}
	return Text(host + ": " + cause.Error())
}
