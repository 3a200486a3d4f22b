package app

import (
	"fmt"
	"os"

	"jarvis/installer/models"
	"jarvis/internal/base/event"
)

const offeredParakeet = "offered-parakeet"

// offerParakeet tells of it once, where whisper serves in its place.
func (r *resident) offerParakeet() {
	s := r.settings()
	if _, offer := EnglishSpeechModel(r.engines.cache, s.Listen); !offer || s.Assistant.Hinglish() || !r.home.Reach(offeredParakeet) {
		return
	}
	m, _ := r.engines.cache.Find(models.Parakeet) // it is in the catalogue
	notice := event.Notice{
		Title: fmt.Sprintf("%s can hear you better", s.Assistant.Name), Offer: m.Name,
		Text: fmt.Sprintf("Parakeet mishears far less than the present speech model, and is a download of %s. "+
			"Choose it under Speech model in the menu, or run `jarvis models get %s`.", amount(r.engines.cache.DownloadSize(m)), m.Name),
	}
	fmt.Fprintln(os.Stderr, notice.Text)
	r.bus.Publish(0, notice)
}

func amount(bytes int64) string {
	if bytes >= 1e9 {
		return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
	}
	return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
}
