package config

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"jarvis/internal/base/tomlfault"
)

// problem is what is wrong with the value of one setting. It is zero when nothing is.
type problem struct{ key, message string }

func (c Config) problems() []problem {
	var servers []problem
	for _, name := range slices.Sorted(maps.Keys(c.MCP)) {
		s := c.MCP[name]
		hasOne := (s.URL == "") != (len(s.Command) == 0)
		servers = append(servers, failing("mcp."+name+".command", tomlfault.CheckCommand(s.Command)))
		servers = append(servers, address("mcp."+name+".url", s.URL), unless(hasOne, "mcp."+name, "needs either a command or a url"))
	}
	for _, feed := range c.News.Feeds {
		servers = append(servers, address("news.feeds", feed))
	}
	return slices.DeleteFunc(append(servers, []problem{
		path("files.folders", c.Files.Folders...),
		path("code.python", c.Code.Python),
		path("model.gpu_server", c.Model.GPUServer),
		path("model.local", c.Model.Local),
		path("listen.model", c.Listen.Model),
		path("listen.hinglish_model", c.Listen.HinglishModel),
		path("speak.voice", c.Speak.Voice),
		path("speak.hinglish_voice", c.Speak.HinglishVoice),
		filled("assistant.persona", c.Assistant.Persona),
		oneOf("assistant.mode", c.Assistant.Mode, "casual", "creative", "companion"),
		oneOf("model.preset", c.Model.Preset, "", "ollama", "lmstudio", "gemini"),
		within("model.max_steps", c.Model.MaxSteps, 1, 100),
		within("model.unload_after_seconds", c.Model.UnloadAfterSeconds, 0, 1<<20),
		within("history.keep_days", c.History.KeepDays, 0, 36500),
		filled("assistant.name", c.Assistant.Name),
		filled("listen.model", c.Listen.Model),
		within("listen.pause_ms", c.Listen.PauseMS, 200, 5000),
		within("listen.max_seconds", c.Listen.MaxSeconds, 2, 120),
		within("listen.close_mic_after_seconds", c.Listen.CloseMicAfterSeconds, 0, 86400),
		within("listen.threads", c.Listen.Threads, 0, 256),
		oneOf("assistant.language", c.Assistant.Language, Languages()...),
		unless(len(c.Assistant.Name) <= 100, "assistant.name", "must be no longer than 100 characters"),
		filled("listen.hinglish_model", c.Listen.HinglishModel),
		within("listen.follow_up_seconds", c.Listen.FollowUpSeconds, 0, 30),
		filled("speak.voice", c.Speak.Voice),
		filled("speak.hinglish_voice", c.Speak.HinglishVoice),
		within("speak.speed", c.Speak.Speed, 0.5, 2),
		within("speak.volume", c.Speak.Volume, 0, 100),
		within("speak.lead_in_ms", c.Speak.LeadInMS, 0, 2000),
		address("speak.url", c.Speak.URL),
		within("model.context", cmp.Or(c.Model.Context, 8192), 2048, 1<<20),
		within("model.threads", c.Model.Threads, 0, 256),
		within("model.batch", c.Model.Batch, 32, 8192),
		address("model.url", c.Model.URL),
		oneOf("model.protocol", c.Model.Protocol, "auto", "json", "native"),
		oneOf("model.profile", c.Model.Profile, "auto", "small", "capable"),
		within("page.port", c.Page.Port, 0, 65535),
		within("safety.max_typed", c.Safety.MaxTyped, 0, 20000),
		within("safety.max_written_kb", c.Safety.MaxWrittenKB, 0, 1024),
		within("code.timeout_seconds", c.Code.TimeoutSeconds, 1, 3600),
		within("code.memory_mb", c.Code.MemoryMB, 64, 1<<20),
		address("web.search_url", c.Web.SearchURL),
		address("web.weather_url", c.Web.WeatherURL),
		address("web.rates_url", c.Web.RatesURL),
		filled("notes.folder", c.Notes.Folder),
		path("notes.folder", c.Notes.Folder),
		path("calendar.sources", c.Calendar.Sources...),
		within("calendar.notice_minutes", c.Calendar.NoticeMinutes, 0, 1440),
		filled("music.folder", c.Music.Folder),
		path("music.folder", c.Music.Folder),
		address("music.search_url", strings.ReplaceAll(c.Music.SearchURL, "%s", "s")),
		path("mail.contacts", c.Mail.Contacts),
	}...), func(p problem) bool { return p == problem{} })
}

func unless(ok bool, key, message string) problem {
	if ok {
		return problem{}
	}
	return problem{key: key, message: message}
}

func failing(key string, err error) problem {
	if err == nil {
		return problem{}
	}
	return problem{key: key, message: err.Error()}
}

func path(key string, values ...string) problem {
	for _, value := range values {
		if err := tomlfault.CheckPath(value); err != nil {
			return failing(key, err)
		}
	}
	return problem{}
}

func filled(key, value string) problem {
	return unless(strings.TrimSpace(value) != "", key, "must not be empty")
}

func within[N int | float64](key string, value, low, high N) problem {
	return unless(low <= value && value <= high, key, fmt.Sprintf("is %v, but must be from %v to %v", value, low, high))
}

func oneOf(key, value string, choices ...string) problem {
	return unless(slices.Contains(choices, value), key, fmt.Sprintf("is %q, but must be one of %q", value, choices))
}

func address(key, value string) problem {
	u, err := url.Parse(value)
	ok := value == "" || (err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && u.User == nil)
	return unless(ok, key, "must be an address that starts with http:// or https://, with no password in it")
}
