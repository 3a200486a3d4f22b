package sandbox

import (
	"crypto/rand"
	"fmt"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	userenv       = windows.NewLazySystemDLL("userenv.dll")
	createProfile = userenv.NewProc("CreateAppContainerProfile")
	deleteProfile = userenv.NewProc("DeleteAppContainerProfile")
)

const (
	mayRead   = windows.FILE_GENERIC_READ | windows.FILE_GENERIC_EXECUTE
	mayChange = windows.FILE_WRITE_DATA | windows.FILE_APPEND_DATA | windows.FILE_WRITE_EA | windows.FILE_WRITE_ATTRIBUTES |
		windows.DELETE
)

// container is an AppContainer of one run's own, so a grant that a crash leaves behind is of no use to any later run.
type container struct {
	name     *uint16
	granted  []string
	security struct { // SECURITY_CAPABILITIES
		sid          *windows.SID
		capabilities *windows.SIDAndAttributes
		count, _     uint32
	}
}

func newContainer(job Job) (*container, error) {
	if err := createProfile.Find(); err != nil {
		return nil, err
	}
	c := &container{}
	c.name, _ = windows.UTF16PtrFromString("jarvis." + rand.Text())
	name := uintptr(unsafe.Pointer(c.name))
	result, _, _ := createProfile.Call(name, name, name, 0, 0, uintptr(unsafe.Pointer(&c.security.sid)))
	if result != 0 {
		return nil, fmt.Errorf("CreateAppContainerProfile answered %#x", result)
	}
	if err := c.allow(job); err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

// allow gives the container what the job may have.
func (c *container) allow(job Job) error {
	if job.Network {
		internet, err := windows.CreateWellKnownSid(windows.WinCapabilityInternetClientSid)
		if err != nil {
			return err
		}
		c.security.capabilities = &windows.SIDAndAttributes{Sid: internet, Attributes: windows.SE_GROUP_ENABLED}
		c.security.count = 1
	}
	for _, path := range job.Read {
		_ = c.set(path, windows.GRANT_ACCESS, mayRead) // under Program Files this fails, and every container may read there already
	}
	rules := []struct {
		paths  []string
		mode   windows.ACCESS_MODE
		rights windows.ACCESS_MASK
	}{
		{paths: job.Write, mode: windows.GRANT_ACCESS, rights: mayRead | mayChange},
		{paths: job.Frozen, mode: windows.DENY_ACCESS, rights: mayChange},
		{paths: job.Hidden, mode: windows.DENY_ACCESS, rights: mayRead | mayChange},
	}
	for _, rule := range rules {
		for _, path := range rule.paths {
			if err := c.set(path, rule.mode, rule.rights); err != nil {
				return replies.Say("no_access").Text("path", path).Because(err).Err()
			}
		}
	}
	return nil
}

// set changes the container's entry in the access list of a file, or of a folder and all in it.
func (c *container) set(path string, mode windows.ACCESS_MODE, rights windows.ACCESS_MASK) error {
	security, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return err
	}
	list, _, err := security.DACL()
	if err != nil {
		return err
	}
	entry := windows.EXPLICIT_ACCESS{
		AccessPermissions: rights, AccessMode: mode, Inheritance: windows.SUB_CONTAINERS_AND_OBJECTS_INHERIT,
		Trustee: windows.TRUSTEE{TrusteeForm: windows.TRUSTEE_IS_SID, TrusteeValue: windows.TrusteeValueFromSID(c.security.sid)},
	}
	list, err = windows.ACLFromEntries([]windows.EXPLICIT_ACCESS{entry}, list)
	if err != nil {
		return err
	}
	if !slices.Contains(c.granted, path) {
		c.granted = append(c.granted, path)
	}
	return windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION, nil, nil, list, nil)
}

// close tidies up as far as it can. What stays belongs to a container that no longer exists.
func (c *container) close() {
	for _, path := range c.granted {
		_ = c.set(path, windows.REVOKE_ACCESS, 0)
	}
	_, _, _ = deleteProfile.Call(uintptr(unsafe.Pointer(c.name)))
	_ = windows.FreeSid(c.security.sid)
}
