package app

import (
	"context"
	"fmt"

	"jarvis/act/desktop/native"
)

func needDesktop() error { return nil }

func globalKeysWork() error { return nil }

func accessibility(context.Context) error {
	if err := native.Automation(); err != nil {
		return fmt.Errorf("UI Automation failed (%w), so windows are read by the older MSAA and by OCR", err)
	}
	return nil
}
