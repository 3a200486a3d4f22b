package tray

// button is a choice on a notice.
type button struct {
	title string
	press func()
}

// standing is a notice that stays for as long as its cause does.
type standing struct {
	cause  string
	remove func()
}

// keep shows the notice for a cause, in place of that for another. An empty cause has none.
func (s *standing) keep(cause, title, text string, buttons ...button) {
	if cause == s.cause {
		return
	}
	if s.remove != nil {
		s.remove()
	}
	if *s = (standing{cause: cause}); cause != "" {
		s.remove = post(title, text, buttons)
	}
}
