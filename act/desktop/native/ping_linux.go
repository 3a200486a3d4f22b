package native

import (
	"context"
	"time"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgbutil/xevent"
	"github.com/jezek/xgbutil/xprop"

	"jarvis/act"
	"jarvis/internal/os/x11"
)

// awaitProgram gives the focused program the time to read the keys that it has been sent.
func (d *xDesktop) awaitProgram(ctx context.Context) {
	if !d.ping(ctx) {
		_ = act.Sleep(ctx, 150*time.Millisecond)
	}
}

// ping reports whether the focused program has answered a _NET_WM_PING, and so has read all that was sent before it.
func (d *xDesktop) ping(ctx context.Context) bool {
	id := xproto.Window(d.FocusedID())
	if !d.speaks(id, "_NET_WM_PING") {
		return false
	}
	x, err := x11.Open() // a connection of its own, since the answer comes among all the events of the root window
	if err != nil {
		return false
	}
	defer x.Close()
	protocols, _ := xprop.Atm(x.XUtil, "WM_PROTOCOLS")
	ping, _ := xprop.Atm(x.XUtil, "_NET_WM_PING")
	stamp := int(time.Now().UnixMilli() & 0x7fffffff)
	message, err := xevent.NewClientMessage(32, id, protocols, int(ping), stamp, int(id))
	if err != nil {
		return false
	}
	xproto.ChangeWindowAttributes(x.Conn(), x.RootWin(), xproto.CwEventMask, []uint32{xproto.EventMaskSubstructureNotify})
	xproto.SendEvent(x.Conn(), false, id, 0, string(message.Bytes()))
	for deadline := time.Now().Add(5 * time.Second); time.Now().Before(deadline); {
		e, failure := x.Conn().PollForEvent()
		answer, ok := e.(xproto.ClientMessageEvent)
		if ok && answer.Type == protocols && answer.Data.Data32[1] == uint32(stamp) {
			return true
		}
		if failure != nil || (e == nil && act.Sleep(ctx, time.Millisecond) != nil) {
			break
		}
	}
	return false
}
