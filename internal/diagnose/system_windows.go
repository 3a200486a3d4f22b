package diagnose

import "golang.org/x/sys/windows"

func isWine() bool {
	return windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil
}

func desktopName() string {
	if isWine() {
		return "under Wine"
	}
	return "its own desktop"
}
