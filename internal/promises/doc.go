// Package promises tests that this Jarvis keeps what each release offered: its exported Go names; its tools, commands,
// settings, routes and events; and the home folders that it wrote. docs/building.md says how to add a release.
package promises
