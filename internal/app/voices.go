package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"jarvis/brain/llm"
	"jarvis/brain/persona"
	"jarvis/installer/models"
	"jarvis/internal/base/audio"
	"jarvis/internal/base/config"
	"jarvis/internal/os/sound"
	"jarvis/speak"
	"jarvis/speak/hindi"
	"jarvis/speak/kokoro"
	"jarvis/speak/piper"
	"jarvis/speak/server"
	"jarvis/speak/system"
)

// SystemVoice names the operating system's own voice in the settings.
const SystemVoice = "system"

const hinglishVoiceKey = "speak.hinglish_voice"

// voiceRest is how long a voice that has failed is passed over, so that each sentence does not wait for it again.
const voiceRest = time.Minute

// localVoice is a voice that runs in this process.
type localVoice interface {
	Synthesise(ctx context.Context, sentence string, speed float32) (audio.Clip, error)
	Language() string
	Close()
}

type voices struct {
	chosen, spare lazy[localVoice]

	mu       sync.Mutex
	failures map[string]voiceFailure
	kept     map[reply]audio.Clip
}

type voiceFailure struct {
	err error
	at  time.Time
}

func (v *voices) try(ctx context.Context, name string, say func() (audio.Clip, error)) (audio.Clip, error) {
	v.mu.Lock()
	last := v.failures[name]
	v.mu.Unlock()
	if last.err != nil && time.Since(last.at) < voiceRest {
		return audio.Clip{}, last.err
	}
	clip, err := say()
	if err != nil && ctx.Err() == nil {
		v.mu.Lock()
		defer v.mu.Unlock()
		if v.failures == nil {
			v.failures = map[string]voiceFailure{}
		}
		v.failures[name] = voiceFailure{err, time.Now()}
	}
	return clip, err
}

// character is the persona in its mode, speaking the user's language.
func (e *Engines) character() (persona.Character, error) {
	s := e.settings().Assistant
	c, err := persona.Load(e.home.SettingsDir, s.Persona, s.Mode, s.Name)
	if s.Hinglish() {
		c = c.InHinglish()
	}
	return c, err
}

func (e *Engines) voiceSetting() string {
	if character, _ := e.character(); character.Hinglish { // a broken persona is reported by the turn
		return hinglishVoiceKey
	}
	return "speak.voice"
}

// VoiceName is the local voice that the settings choose.
func (e *Engines) VoiceName() string {
	if e.voiceSetting() == hinglishVoiceKey {
		return e.settings().Speak.HinglishVoice
	}
	return e.settings().Speak.Voice
}

// Short replies come again and again, so some are kept as sound.
const keptReplies, keptLength = 32, 32

type reply struct {
	settings        config.Speak
	voice, sentence string
}

// Synthesise is a speak.Voice.
func (e *Engines) Synthesise(ctx context.Context, sentence string) (audio.Clip, error) {
	v, key := &e.voices, reply{e.settings().Speak, e.VoiceName(), sentence}
	v.mu.Lock()
	clip, kept := v.kept[key]
	v.mu.Unlock()
	if kept {
		return clip, nil
	}
	clip, standIn, err := e.synthesise(ctx, key)
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.kept) >= keptReplies || v.kept == nil {
		v.kept = map[reply]audio.Clip{}
	}
	if err == nil && len(sentence) <= keptLength && !standIn {
		v.kept[key] = clip
	}
	return clip, err
}

// synthesise takes the first that works of the server, the chosen voice, the usual one and the system's.
func (e *Engines) synthesise(ctx context.Context, r reply) (clip audio.Clip, standIn bool, err error) {
	s, chosen, sentence, usual := r.settings, r.voice, r.sentence, config.Default().Speak.Voice
	speed := float32(s.Speed)
	var fault error
	for _, name := range slices.Compact([]string{s.URL, chosen, usual, SystemVoice}) {
		if name == "" || (name != chosen && name == usual && !e.installed(usual)) {
			continue
		}
		clip, err := e.voices.try(ctx, name, func() (audio.Clip, error) {
			switch name {
			case s.URL:
				return speakOnServer(ctx, s, sentence)
			case SystemVoice:
				return system.Synthesise(ctx, sentence, speed)
			case chosen:
				return e.speakLocally(ctx, &e.voices.chosen, name, sentence, speed)
			}
			return e.speakLocally(ctx, &e.voices.spare, name, sentence, speed)
		})
		if ctx.Err() != nil {
			return clip, false, ctx.Err()
		} else if err == nil {
			e.VoiceTrouble(fault)
			return clip, fault != nil, nil
		}
		fault = cmp.Or(fault, fmt.Errorf("the voice %s cannot be used: %w", name, err))
	}
	return audio.Clip{}, false, fault
}

func speakOnServer(ctx context.Context, s config.Speak, sentence string) (audio.Clip, error) {
	key := os.Getenv("JARVIS_SPEECH_KEY")
	if key != "" && !llm.MayGetKey(s.URL) {
		return audio.Clip{}, errors.New("its key would leave this machine without HTTPS")
	}
	return server.Voice{URL: s.URL, Model: s.ServerModel, Name: s.ServerVoice, Key: key}.Synthesise(ctx, sentence, float32(s.Speed))
}

func (e *Engines) speakLocally(ctx context.Context, slot *lazy[localVoice], name, sentence string, speed float32) (clip audio.Clip, err error) {
	err = slot.use(ctx, name, func() (localVoice, error) { return e.loadVoice(name) }, func(voice localVoice) error {
		if voice.Language() == "hi" {
			sentence = hindi.Devanagari(sentence, e.Words(ctx, 30000))
		}
		clip, err = voice.Synthesise(ctx, sentence, speed)
		return err
	})
	return clip, err
}

func (e *Engines) loadVoice(name string) (localVoice, error) {
	native, path, err := e.need(name, models.Voice)
	if err != nil {
		return nil, err
	}
	if m, _ := e.cache.Find(name); m.Needs != models.Kokoro {
		return piper.Load(piper.Spec{Library: native.ONNX, Espeak: native.EspeakCommand(), Model: path, Threads: threads(0, 4)})
	}
	_, model, err := e.need(models.Kokoro, models.Engine)
	if err != nil {
		return nil, err
	}
	return kokoro.Load(kokoro.Spec{Library: native.ONNX, Espeak: native.EspeakCommand(), Model: model, Voice: path, Threads: threads(0, 8)})
}

// Speaker returns a speaker on the device of the settings.
func (e *Engines) Speaker() *speak.Speaker {
	speaker := speak.New(e.Synthesise, func(fill func([]float32)) (speak.Device, error) {
		if e.playback != nil {
			return e.playback(fill)
		}
		return sound.Playback(e.settings().Speak.Device, speak.OutputRate, fill)
	})
	speaker.Volume = func() float32 { return float32(e.settings().Speak.Volume) / 100 }
	speaker.LeadIn = func() time.Duration { return milliseconds(e.settings().Speak.LeadInMS) }
	return speaker
}
