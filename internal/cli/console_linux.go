package cli

func leaveConsole() {}
