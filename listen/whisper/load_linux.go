package whisper

// loadLibraries has nothing to do: the program is linked with the path of its engines.
func loadLibraries(string) error { return nil }
