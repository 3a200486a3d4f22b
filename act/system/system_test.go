package system

import (
	"context"
	"encoding/json"
	"errors"
	"runtime"
	"strings"
	"testing"

	"jarvis/internal/base/store"
	"jarvis/internal/os/mixer"
	"jarvis/internal/testbed/fakedesk"
)

func speakerAt(now *mixer.Loudness) speaker {
	return speaker{
		get: func(context.Context) (mixer.Loudness, error) { return *now, nil },
		set: func(_ context.Context, l mixer.Loudness) error {
			*now = l
			return nil
		},
	}
}

func TestEachChangeOfVolumeIsSaidAndCanBeUndone(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		start := mixer.Loudness{Percent: 120}
		now := start
		turn := fakedesk.NewTurn(t, speakerAt(&now).tool())
		turn.Does("volume", `{"action":"up"}`, "The volume is 120%.") // which is no change to undo
		changes := []struct {
			params string
			want   mixer.Loudness
		}{
			{params: `{"action":"set","level":40}`, want: mixer.Loudness{Percent: 40}},
			{params: `{"action":"mute"}`, want: mixer.Loudness{Percent: 40, Muted: true}},
			{params: `{"action":"down","level":45}`, want: mixer.Loudness{Muted: true}},
			{params: `{"action":"up"}`, want: mixer.Loudness{Percent: 10}},
			{params: `{"action":"up","level":95}`, want: mixer.Loudness{Percent: 100}},
		}
		for _, c := range changes {
			turn.Does("volume", c.params, loudness(c.want).String())
			fakedesk.Equal(t, now, c.want)
		}
		for range changes {
			undone := turn.Does("undo", "", "Undid the change of volume.")
			fakedesk.Equal(t, fakedesk.Hinglish(undone.Reply), "Wapas le liya: awaaz ka badlaav.")
		}
		fakedesk.Equal(t, now, start)
		turn.Fails("undo", "", "nothing to undo")
	})
}

func TestAskingForTheVolumeOnlyReads(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		tool := speakerAt(&mixer.Loudness{Percent: 25, Muted: true}).tool()
		turn := fakedesk.NewTurn(t, tool)
		got := turn.Does("volume", `{"action":"get"}`, "The sound is muted; the volume is 25%.")
		fakedesk.Equal(t, fakedesk.Hinglish(got.Reply), "Awaaz band hai; volume 25% hai.")
		fakedesk.Equal(t, tool.Reads(json.RawMessage(`{"action":"get"}`)), true)
		fakedesk.Equal(t, tool.Reads(json.RawMessage(`{"action":"unmute"}`)), false)
		turn.Fails("volume", `{"action":"set"}`, "needs a level")
	})
}

func TestAChangeOfVolumeThatFailsLeavesNothingToUndo(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		s := speakerAt(&mixer.Loudness{})
		s.set = func(context.Context, mixer.Loudness) error { return errors.New("it was unplugged") }
		turn := fakedesk.NewTurn(t, s.tool())
		turn.Fails("volume", `{"action":"up"}`, "speaker", "it was unplugged")
		turn.Fails("undo", "", "nothing to undo")
	})
}

func TestTheJournalOfAnEarlierReleaseIsUndone(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		var now mixer.Loudness
		var held clipping
		turn := fakedesk.NewTurn(t, speakerAt(&now).tool(), holding(&held).setTool())
		for _, change := range []store.Change{
			{Kind: "volume", Summary: "the change of volume", Details: json.RawMessage(`{"percent":35,"muted":true}`)},
			{Kind: "clipboard", Summary: "the change to the clipboard", Details: json.RawMessage(`"text"`), Content: []byte("old")},
		} {
			turn.Gate.Journal.AddChange(t.Context(), change)
			turn.Does("undo", "", change.Summary)
		}
		fakedesk.Equal(t, now, mixer.Loudness{Percent: 35, Muted: true})
		fakedesk.Equal(t, string(held.data), "old")
	})
}

func holding(held *clipping) pasteboard {
	return pasteboard{
		read: func(context.Context) (clipping, error) { return *held, nil },
		write: func(_ context.Context, c clipping) error {
			*held = c
			return nil
		},
	}
}

func clipboardTurn(t *testing.T, held *clipping) *fakedesk.Turn {
	return fakedesk.NewTurn(t, holding(held).getTool(), holding(held).setTool())
}

func TestCopiedTextIsReadBackAndUndoBringsThePictureBack(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		held := clipping{kind: "image/png", data: []byte("pixels")}
		turn := clipboardTurn(t, &held)
		fakedesk.Equal(t, turn.Fails("get_clipboard", "", "holds image/png, not text").Outside, true)

		turn.Does("set_clipboard", `{"text":"copied 🎉\n"}`, "Copied.")
		read := turn.Does("read_clipboard", "")
		fakedesk.Equal(t, read.Text, "copied 🎉\n")
		fakedesk.Equal(t, read.Outside, true)

		holding(&held).keep(t.Context(), turn.Gate.Journal, "not typed")
		turn.Does("get_clipboard", "", "not typed")
		turn.Does("undo", "", "Undid the change to the clipboard.")
		turn.Does("undo", "")
		fakedesk.Equal(t, held.kind+" "+string(held.data), "image/png pixels")
	})
}

func TestAPasswordOnTheClipboardIsNeitherReadNorKept(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		turn := clipboardTurn(t, &clipping{concealed: true})
		turn.IsDenied("get_clipboard", "", "holds a password")
		turn.Does("set_clipboard", `{"text":"hello"}`)
		turn.Does("undo", "")
		empty := turn.Does("get_clipboard", "")
		fakedesk.Equal(t, empty.Text, "")
		fakedesk.Equal(t, fakedesk.Hinglish(empty.Reply), "Clipboard khaali hai.")
	})
}

func TestTheModelReadsTheClipboardInPagesAndCopiesNoPassword(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		turn := clipboardTurn(t, &clipping{kind: plainText, data: []byte(strings.Repeat("x", 2000) + "the end")})
		turn.Caller.Model = true
		fakedesk.Equal(t, turn.Does("get_clipboard", "").More, true)
		fakedesk.Equal(t, turn.Does("get_clipboard", `{"page":2}`).Text, "the end")
		turn.IsDenied("set_clipboard", `{"text":"my password is hunter2"}`, "looks like a password")

		turn.Caller.Tainted = true
		turn.IsDenied("set_clipboard", `{"text":"hello"}`, "Copy this to the clipboard?")
		fakedesk.Equal(t, turn.Questions[0].Detail, "hello")
	})
}

func TestASumIsSaidShorterThanTheModelGetsIt(t *testing.T) {
	fakedesk.Run(t, func(t *testing.T) {
		turn := fakedesk.NewTurn(t, Calculate())
		third := turn.Does("calculate", `{"expression":"1/3"}`, "0.333333333333333")
		fakedesk.Equal(t, third.Say, "That's 0.3333333.")
		fakedesk.Equal(t, fakedesk.Hinglish(third.Reply), "Jawab hai 0.3333333.")
		fakedesk.Equal(t, fakedesk.Hinglish(turn.Fails("calculate", `{"expression":"1/0"}`).Reply), "Zero se divide nahi kar sakte.")
	})
}

func TestTheMachineDescribesItself(t *testing.T) {
	t.Parallel()
	fakedesk.NewTurn(t, Info()).Does("get_system_info", "", "("+runtime.GOOS+")", "% busy", "GB of memory is in use.")
}
