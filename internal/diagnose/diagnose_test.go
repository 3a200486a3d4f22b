package diagnose

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"jarvis/installer/models"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/config"
	"jarvis/internal/base/event"
	"jarvis/internal/base/home"
	"jarvis/internal/testbed/fakeear"
)

const ms = time.Millisecond

func TestTheAdviceIsTheLargestModelUnderASecond(t *testing.T) {
	t.Parallel()
	for took, want := range map[time.Duration]string{
		200 * ms:  "is whisper-small",
		600 * ms:  "it is the largest",
		1500 * ms: "is whisper-tiny",
		3000 * ms: "no model stays",
	} {
		synctest.Test(t, func(t *testing.T) {
			measured, _ := timeCommand(t.Context(), fakeear.Recogniser{Takes: took}, nil)
			if got := speechAdvice("whisper-base", measured); !strings.Contains(got, want) {
				t.Errorf("after %v: %s", measured, got)
			}
		})
	}
	broken := errors.New("broken")
	if _, err := timeCommand(t.Context(), fakeear.Recogniser{Err: broken}, nil); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestEachStageEndsAtItsFirstEvent(t *testing.T) {
	t.Parallel()
	released := time.Unix(1000, 0)
	watch := stopwatch{times: Times{}}
	watch.start(released)
	for i, body := range []event.Body{
		event.Transcribing{}, event.Heard{}, event.Thinking{}, event.Executing{}, event.ToolResult{}, event.Response{}, event.Speaking{},
	} {
		watch.note(event.Event{Time: released.Add(time.Duration(i+1) * ms), Body: body})
	}
	want := Times{
		EndOfSpeech: ms, Recognition: ms, Decision: 2 * ms, Action: ms, FirstSound: 2 * ms, ReleaseToAction: 5 * ms, ReleaseToSound: 7 * ms,
	}
	if !maps.Equal(watch.times, want) {
		t.Errorf("got %v", watch.times)
	}
}

func TestTheSummaryHasOnlyTheStagesThatTurnsHad(t *testing.T) {
	t.Parallel()
	turns := []Times{{Action: 7 * ms}}
	for i := range 20 {
		turns = append(turns, Times{Recognition: time.Duration(20-i) * ms})
	}
	want := []Summary{{Stage: Recognition, Turns: 20, Median: 11, P95: 19}, {Stage: Action, Turns: 1, Median: 7, P95: 7}}
	if got := Summarise(turns); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestTheRoomPlaysASoundInRealTime(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var r room
		var loud atomic.Int32
		start, played := time.Now(), r.play(slices.Repeat([]float32{1}, audio.SpeechRate))
		device, _ := r.microphone(func(samples []float32) { loud.Add(int32(audio.Peak(samples)) * int32(len(samples))) })
		<-played
		took := time.Since(start)
		device.Close()
		time.Sleep(time.Second)
		if took != time.Second || loud.Load() != audio.SpeechRate {
			t.Errorf("%d samples in %v", loud.Load(), took)
		}
	})
}

func TestTheDoctorTellsOfMissingModelsAndFetchesNone(t *testing.T) {
	t.Parallel()
	cache, settings := models.Cache{Dir: t.TempDir()}, config.Default()
	settings.Listen.Model = models.LightSpeech
	d := newDoctor(t.Context(), home.Home{}, cache, settings)
	text, err := d.recognition(t.Context())
	if text != "whisper-base will be fetched when it is first needed" || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
	_, err = d.language(t.Context())
	if err == nil || !strings.Contains(err.Error(), "none is installed") {
		t.Errorf("got %v", err)
	}
	if fetched, _ := os.ReadDir(cache.Dir); len(fetched) > 0 {
		t.Errorf("it fetched %v", fetched)
	}

	voice, _ := cache.Find(settings.Speak.HinglishVoice)
	os.MkdirAll(filepath.Dir(cache.Path(voice)), 0o700)
	os.WriteFile(cache.Path(voice), nil, 0o600)
	if text, _ := d.pending(voice.Name); !strings.HasPrefix(text, models.Kokoro+" will be fetched") {
		t.Errorf("of a voice without its shared part: %q", text)
	}
}

func TestTheScratchHomeHasTheToolsAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	users := home.Home{SettingsDir: t.TempDir(), DataDir: t.TempDir()}
	scratch, err := OpenScratch(t.Context(), users, models.Cache{Dir: t.TempDir()}, config.Default())
	if err != nil {
		t.Fatal(err)
	}
	bench := scratch.Bench()
	scratch.Close()
	if len(bench.Tools) == 0 || filepath.Dir(bench.Home) != scratch.Home.DataDir {
		t.Errorf("%d tools work in %s", len(bench.Tools), bench.Home)
	}
	_, gone := os.Stat(scratch.Home.DataDir)
	written, _ := os.ReadDir(users.DataDir)
	if gone == nil || len(written) > 0 {
		t.Errorf("its data stays, or the user's folder holds %v", written)
	}
}
