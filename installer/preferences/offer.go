package preferences

import (
	"fmt"
	"os"

	"jarvis/installer/models"
	"jarvis/internal/base/event"
	"jarvis/internal/base/lang"
)

const offeredParakeet = "offered-parakeet"

// OfferParakeet tells of it once, where whisper serves in its place.
func (p *Panel) OfferParakeet() {
	s := p.Settings()
	_, onOffer := p.Supply.Serving(s.Listen.Model)
	if !onOffer || s.Assistant.Speaks() != lang.English || !p.Home.Reach(offeredParakeet) {
		return
	}
	m, _ := p.Supply.Cache.Find(models.Parakeet) // it is in the catalogue
	text := fmt.Sprintf("Parakeet mishears far less than the present speech model, and is a download of %s. "+
		"Choose it under Speech model in the menu, or in Settings.", p.downloadSize(m))
	fmt.Fprintf(os.Stderr, "%s\nIn a terminal: jarvis models get %s\n", text, m.Name)
	p.Bus.Publish(0, event.Notice{Title: s.Assistant.Name + " can hear you better", Text: text, Offer: m.Name})
}

func (p *Panel) downloadSize(m models.Model) string { return inUnits(p.Supply.Cache.DownloadSize(m)) }

func inUnits(bytes int64) string {
	if bytes >= 1e9 {
		return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
	}
	return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
}
