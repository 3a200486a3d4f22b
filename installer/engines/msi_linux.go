package engines

import (
	"context"
	"errors"
)

func unpackMSI(context.Context, string, string) error {
	return errors.New("only Windows can unpack an .msi")
}
