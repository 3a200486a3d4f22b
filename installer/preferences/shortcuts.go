package preferences

// Shortcuts are how a desktop that lets no program grab keys passes them on.
type Shortcuts struct {
	InGnome bool // it can run `jarvis talk` at a key
}
