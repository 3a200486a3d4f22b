package sandbox

import (
	"crypto/rand"
	"errors"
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
		_ = c.grant(grant{path: path, access: reading}) // under Program Files this fails, and every container may read there already
	}
	for _, folder := range job.Write {
		grants, err := job.grantsIn(folder)
		for i := 0; err == nil && i < len(grants); i++ {
			err = c.grant(grants[i])
		}
		if err != nil {
			return replies.Say("no_access").Text("path", folder).Because(err).Err()
		}
	}
	return nil
}

func (c *container) grant(g grant) error {
	c.granted = append(c.granted, g.path)
	switch g.access {
	case reading:
		return c.set(g.path, windows.GRANT_ACCESS, mayRead)
	case writing:
		return c.set(g.path, windows.GRANT_ACCESS, mayRead|mayChange)
	}
	return c.allowAdding(g.path)
}

// withEntry gives a place's security, and its access list with the container's entry changed.
func (c *container) withEntry(
	path string, mode windows.ACCESS_MODE, rights windows.ACCESS_MASK,
) (*windows.SECURITY_DESCRIPTOR, *windows.ACL, error) {
	security, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	if err != nil {
		return nil, nil, err
	}
	list, _, err := security.DACL()
	if err != nil {
		return nil, nil, err
	}
	entry := windows.EXPLICIT_ACCESS{
		AccessPermissions: rights, AccessMode: mode, Inheritance: windows.SUB_CONTAINERS_AND_OBJECTS_INHERIT,
		Trustee: windows.TRUSTEE{TrusteeForm: windows.TRUSTEE_IS_SID, TrusteeValue: windows.TrusteeValueFromSID(c.security.sid)},
	}
	list, err = windows.ACLFromEntries([]windows.EXPLICIT_ACCESS{entry}, list)
	return security, list, err
}

// set changes the container's entry in the access list of a file, or of a folder and all in it.
func (c *container) set(path string, mode windows.ACCESS_MODE, rights windows.ACCESS_MASK) error {
	_, list, err := c.withEntry(path, mode, rights)
	if err != nil {
		return err
	}
	return windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION, nil, nil, list, nil)
}

// allowAdding writes the entry through a handle, by the one call that does not hand it down to what the folder holds
// already. Whatever is made there afterwards inherits it.
func (c *container) allowAdding(folder string) error {
	old, list, err := c.withEntry(folder, windows.GRANT_ACCESS, mayRead|mayChange)
	if err != nil {
		return err
	}
	security, err := windows.NewSecurityDescriptor()
	if err != nil {
		return err
	}
	const kept = windows.SE_DACL_PROTECTED | windows.SE_DACL_AUTO_INHERITED
	control, _, err := old.Control()
	err = errors.Join(err, security.SetDACL(list, true, false),
		security.SetControl(kept|windows.SE_DACL_AUTO_INHERIT_REQ, control&kept|windows.SE_DACL_AUTO_INHERIT_REQ))
	name, bad := windows.UTF16PtrFromString(folder)
	if err := errors.Join(err, bad); err != nil {
		return err
	}
	const shared = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.READ_CONTROL|windows.WRITE_DAC, shared, nil, windows.OPEN_EXISTING,
		windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err != nil {
		return err
	}
	return errors.Join(windows.SetKernelObjectSecurity(handle, windows.DACL_SECURITY_INFORMATION, security), windows.CloseHandle(handle))
}

// close tidies up as far as it can, each folder before what it holds. What stays belongs to a container that no longer exists.
func (c *container) close() {
	for _, path := range slices.Backward(c.granted) {
		_ = c.set(path, windows.REVOKE_ACCESS, 0)
	}
	_, _, _ = deleteProfile.Call(uintptr(unsafe.Pointer(c.name)))
	_ = windows.FreeSid(c.security.sid)
}
