package app

import "context"

func needDesktop() error { return nil }

func globalKeysWork() error { return nil }

func accessibility(context.Context) error { return nil }
