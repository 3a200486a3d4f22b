package engines

func (Engines) loadRuntime() error { return nil }

func (Engines) addRuntime() error { return nil }
