#!/bin/sh
# Runs inside the GNOME system. The session bus is at the address that the environment already has.
set -e
exec >"$XDG_RUNTIME_DIR/gnome.log" 2>&1
export DBUS_SYSTEM_BUS_ADDRESS="unix:path=$XDG_RUNTIME_DIR/system-bus" PATH=/usr/bin:/usr/sbin
dbus-daemon --session --nofork --address="$DBUS_SYSTEM_BUS_ADDRESS" &
dbus-daemon --session --nofork --address="$DBUS_SESSION_BUS_ADDRESS" &
until gdbus call --session -d org.freedesktop.DBus -o / -m org.freedesktop.DBus.Peer.Ping; do sleep 0.1; done
gsettings set org.gnome.desktop.interface toolkit-accessibility true
gsettings set org.gnome.desktop.interface enable-animations false
gsettings set org.gnome.desktop.session idle-delay 0
gsettings set org.gnome.shell welcome-dialog-last-shown-version '"999"'
python3 -m dbusmock --system -t logind &
gdbus wait --system org.freedesktop.login1
pipewire &
until [ -S "$XDG_RUNTIME_DIR/pipewire-0" ]; do sleep 0.1; done
wireplumber &
gnome-shell --wayland --headless --virtual-monitor 1280x800 &
gdbus wait --session org.gnome.Shell.Screenshot
/usr/libexec/gsd-media-keys &
wait
