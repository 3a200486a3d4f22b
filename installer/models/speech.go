package models

import "strings"

// parakeetMemory is the least memory of a machine on which Parakeet is fetched or offered unasked.
const parakeetMemory = 3.5e9

// Machine is what the choice of a speech model depends on.
type Machine struct {
	Memory      uint64 // in bytes
	HasParakeet bool   // its engines have libparakeet
}

// SpeechModel names the model that serves when the settings name wanted, and says whether Parakeet is to be offered in its
// place. Parakeet is fetched unasked only where there is no recogniser yet, and only as the ready-made file.
func (c Cache) SpeechModel(wanted string, machine Machine) (serving string, offer bool) {
	if !strings.EqualFold(wanted, Parakeet) {
		return wanted, false
	}
	parakeet, _ := c.Find(Parakeet) // both are in the catalogue
	light, _ := c.Find(LightSpeech)
	switch {
	case !machine.HasParakeet:
		return LightSpeech, false
	case c.Installed(parakeet):
		return Parakeet, false
	case machine.Memory < parakeetMemory:
		return LightSpeech, false
	case c.Installed(light) || c.Refusal(parakeet) != "":
		return LightSpeech, true
	}
	return Parakeet, false
}
