package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"

	"jarvis/installer/engines"
)

// systemPackage is a Debian or Ubuntu package, with a shell test that passes where it is present on any distribution.
type systemPackage struct{ name, probe string }

func program(name, command string) systemPackage {
	return systemPackage{name: name, probe: "command -v " + command}
}

func file(name, path string) systemPackage { return systemPackage{name: name, probe: "ls " + path} }

var (
	buildPackages = []systemPackage{
		program("gcc", "gcc"), program("g++", "g++"), program("espeak-ng", "espeak-ng"),
		file("libx11-dev", "/usr/include/X11/Xlib.h"), file("libxtst-dev", "/usr/include/X11/extensions/XTest.h"),
		{name: "libpulse0", probe: "/sbin/ldconfig -p | grep libpulse.so"}, program("xdg-utils", "xdg-open"), program("xclip", "xclip"),
		program("tesseract-ocr", "tesseract"), program("bubblewrap", "bwrap"),
		{name: "python3-venv", probe: "python3 -c 'import ensurepip'"},
	}
	deskPackages = []systemPackage{
		program("xvfb", "Xvfb"), program("dbus", "dbus-daemon"), program("openbox", "openbox"),
		program("xfce4-panel", "xfce4-panel"), program("dunst", "dunst"), program("xdotool", "xdotool"),
		program("pulseaudio", "pulseaudio"), program("pulseaudio-utils", "pactl"),
		file("at-spi2-core", "/usr/share/dbus-1/services/org.a11y.Bus.service"),
		file("fonts-dejavu-core", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"),
	}
	testPackages = []systemPackage{
		program("mousepad", "mousepad"), program("thunar", "thunar"), program("xterm", "xterm"), program("iproute2", "ip"),
		program("mpv", "mpv"), file("mpv-mpris", "/etc/mpv/scripts/mpris.so"),
		// Ubuntu has Chromium only as a snap, which cannot run on the headless desktop; its tests skip there.
		{name: "chromium", probe: "command -v chromium || ! grep -x ID=debian /etc/os-release"},
	}
	lintPackages      = []systemPackage{program("gcc-mingw-w64-x86-64-win32", mingw+"gcc"), program("npm", "npm")}
	packagingPackages = []systemPackage{lintPackages[0], program("g++-mingw-w64-x86-64-win32", mingw+"g++"), program("nsis", "makensis")}
	systemPackages    = []systemPackage{file("debootstrap", "/usr/sbin/debootstrap")}
)

// routePackages are what fetching the engines needs. Only the debian route needs any, and only Debian can take it.
func routePackages(choice string) []systemPackage {
	release, _ := os.ReadFile("/etc/os-release")
	if choice == string(engines.Debian) || (choice == "" && strings.Contains(string(release), "\nID=debian\n")) {
		return []systemPackage{{name: "python3-pip", probe: "python3 -m pip --version"}}
	}
	return nil
}

// installMissing names the packages that are missing, then installs them, through sudo unless this is root.
func installMissing(ctx context.Context, needs []systemPackage) error {
	var missing []string
	for _, need := range needs {
		if exec.CommandContext(ctx, "sh", "-c", need.probe).Run() != nil {
			missing = append(missing, need.name)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	list := strings.Join(missing, " ")
	if _, err := exec.LookPath("apt-get"); err != nil {
		return fmt.Errorf("install your distribution's packages for these Debian ones, then run this again: %s", list)
	}
	apt := []string{"env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"}
	if os.Geteuid() != 0 {
		apt = append([]string{"sudo"}, apt...)
		log.Printf("installing system packages with sudo: %s", list)
	} else {
		log.Printf("installing system packages: %s", list)
	}
	run := func(args ...string) error {
		cmd := exec.CommandContext(ctx, apt[0], slices.Concat(apt[1:], args)...)
		cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
		return cmd.Run()
	}
	if err := run("update"); err != nil {
		log.Printf("apt-get update failed (%v); going on with the lists that are here", err)
	}
	if err := run(append([]string{"install", "-y", "--no-install-recommends"}, missing...)...); err != nil {
		return fmt.Errorf("could not install %s: %w", list, err)
	}
	return nil
}
