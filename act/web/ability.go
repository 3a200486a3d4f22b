package web

import (
	"embed"

	"jarvis/act"
	"jarvis/internal/ability"
	"jarvis/internal/base/config"
	"jarvis/internal/base/lang"
)

//go:embed *.toml
var texts embed.FS

var replies = lang.NewBook(texts)

func init() {
	fillers := map[string]ability.Filler{"weather.get": fillWeather}
	ability.Register(ability.Ability{Name: "web", Rank: 50, Texts: texts, Tools: tools, Fillers: fillers})
}

func tools(kit *ability.Kit) []act.Tool {
	web := &Web{Settings: func() config.Web { return kit.Settings().Web }, Open: kit.Open}
	web.KeepPlace = func(place string) error {
		if err := config.Set(kit.Home.Settings(), "web.place", place); err != nil || kit.Reload == nil {
			return err
		}
		return kit.Reload()
	}
	return web.Tools()
}
