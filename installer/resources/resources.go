// Package resources gives a Windows program its icon, version and manifest. The build compiles jarvis.rc into this folder,
// and the linker takes the result from any package that is imported.
package resources

// Version is Jarvis's.
const Version = "0.1.0"
