package app

func needDesktop() error { return nil }

func globalKeysWork() error { return nil }
