package app

import (
	"context"
	"errors"
	"fmt"

	"jarvis/act/desktop/native"
	"jarvis/internal/base/config"
)

var openDesktop = native.Open

func needDesktop() error { return nil }

func lacks(string) error { return nil }

func grabsKeys() bool { return true }

func gnomeShortcut() (offered, on bool) { return false, false }

func setGnomeShortcut(config.Keys, bool) error { return errors.ErrUnsupported }

func desktopKeys(config.Keys) (bool, error) { return false, errors.ErrUnsupported }

func (*resident) watchDesktopKeys(context.Context, config.Keys, func(talk, dictate string)) error {
	return errors.ErrUnsupported
}

func accessibility(context.Context) error {
	if err := native.Automation(); err != nil {
		return fmt.Errorf("UI Automation failed (%w), so windows are read by the older MSAA and by OCR", err)
	}
	return nil
}
