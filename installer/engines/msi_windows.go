package engines

import (
	"context"
	"fmt"
	"os/exec"
	"syscall"
)

// unpackMSI makes an administrative install, which only unpacks and needs no administrator.
func unpackMSI(ctx context.Context, archive, dir string) error {
	cmd := exec.CommandContext(ctx, "msiexec")
	// msiexec wants the quotes around a property's value, where Go would put them around the whole argument.
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: fmt.Sprintf(`msiexec /a "%s" /qn TARGETDIR="%s"`, archive, dir)}
	return cmd.Run()
}
