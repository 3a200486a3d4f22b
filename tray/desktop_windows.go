package tray

// NeedDesktop never fails, since Windows always has one.
func NeedDesktop() error { return nil }
