package persona

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnEditedFileIsKeptAndAFaultyOneIsNamed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	os.Mkdir(filepath.Join(dir, "personas"), 0o700)
	os.WriteFile(filepath.Join(dir, "personas", "jarvis.txt"), []byte("\ufeffLanguage : Hinglish\r\n\r\nYou are {name},\r\na pirate."), 0o600)
	if err := Install(dir); err != nil {
		t.Fatal(err)
	}
	for mode, temperature := range map[string]float64{"casual": 0.6, "creative": 0.85, "companion": 0.7} {
		c, err := Load(dir, "jarvis", mode, "Friday")
		if err != nil || c.Temperature != temperature || c.Instruction != "You are Friday, a pirate." || !c.Hinglish {
			t.Errorf("%s: %+v, %v", mode, c, err)
		}
	}
	os.WriteFile(filepath.Join(dir, "modes", "casual.txt"), []byte("temperature: 0,6\nbe brief"), 0o600)
	for persona, want := range map[string]string{"sathi": "casual.txt line 1", "nobody": "no file", "../modes/creative": "no file"} {
		if _, err := Load(dir, persona, "casual", ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", persona, err)
		}
	}
}

func TestTheSentencesOfTheFirstReleaseAreStillTranslated(t *testing.T) {
	t.Parallel()
	for english, want := range map[string]string{
		"It's 3:05 PM.":               "Abhi 3:05 PM hai.",
		"It's Friday, March 6, 2026.": "Aaj Friday, March 6, 2026 hai.",
		"It's in the trash.":          "Trash mein daal diya.",
		"Tea timer set for 2 hours and 5 minutes. Something else.": "Tea ke liye 2 ghante aur 5 minute ka timer laga diya. Something else.",
	} {
		if got := (Character{Hinglish: true}).Phrase(english); got != want {
			t.Errorf("%q became %q", english, got)
		}
	}
}

func TestAPersonaThatIsNotUTF8IsRefused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	Install(dir)
	os.WriteFile(filepath.Join(dir, "personas", "chef.txt"), []byte("You are a chef.\nYou run a caf\xe9."), 0o600)
	if err := Check(dir, "chef"); err == nil || !strings.Contains(err.Error(), "chef.txt line 2: this is not UTF-8") {
		t.Errorf("got %v", err)
	}
}
