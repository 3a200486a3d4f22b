package supply

import (
	"jarvis/installer/models"
	"jarvis/internal/os/machine"
)

// SuggestedLanguageModel names the default for this machine's memory.
func SuggestedLanguageModel() string {
	if machine.Memory() == 0 {
		return models.LightLanguage
	}
	return models.DefaultLanguage(machine.Memory())
}

// LanguageModel returns the installed model of a name, or with none the best that is there. It is never fetched
// unasked, being gigabytes.
func (s *Supply) LanguageModel(name string) (models.Model, error) {
	if name == "" {
		return s.anyLanguageModel()
	}
	m, err := s.Cache.Find(name)
	switch {
	case err != nil:
		return m, err
	case m.Kind != models.Language:
		return m, replies.Say("wrong_kind").Text("name", m.Name).Text("kind", string(m.Kind)).Err()
	case !s.Cache.Installed(m):
		return m, replies.Say("not_installed").Text("name", m.Name).OrRun("jarvis models get " + m.Name).Err()
	}
	return m, nil
}

func (s *Supply) anyLanguageModel() (models.Model, error) {
	suggested, _ := s.Cache.Find(SuggestedLanguageModel()) // it is in the catalogue
	for _, m := range append([]models.Model{suggested}, s.Cache.List()...) {
		if m.Kind == models.Language && s.Cache.Installed(m) {
			return m, nil
		}
	}
	none := replies.Say("none_get_either").Text("suggested", suggested.Name).OrRun("jarvis models use " + suggested.Name)
	if s.Cache.Refusal(suggested) != "" {
		none = replies.Say("none_get_light").OrRun("jarvis models use " + models.LightLanguage)
	}
	return models.Model{}, none.Text("light", models.LightLanguage).Err()
}

// Language gives the file of LanguageModel, and that of the projector that would let it see, if there is one.
func (s *Supply) Language(name string) (model, projector string, err error) {
	m, err := s.LanguageModel(name)
	return s.Cache.Path(m), s.Cache.Projector(m), err
}

// IsSmall reports whether the catalogue knows the named model, or with no name the one in use, to need the small profile.
func (s *Supply) IsSmall(name string) bool {
	m, err := s.LanguageModel(name)
	return err == nil && m.Small
}
