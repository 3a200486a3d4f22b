#!/bin/sh
# Runs inside the Plasma system. The session bus is at the address that the environment already has.
set -e
exec >"$XDG_RUNTIME_DIR/plasma.log" 2>&1
export PATH=/usr/bin:/usr/sbin
dbus-daemon --session --nofork --address="$DBUS_SESSION_BUS_ADDRESS" &
until gdbus call --session -d org.freedesktop.DBus -o / -m org.freedesktop.DBus.Peer.Ping; do sleep 0.1; done
gdbus call --session -d org.a11y.Bus -o /org/a11y/bus -m org.freedesktop.DBus.Properties.Set org.a11y.Status IsEnabled '<true>'
pipewire &
until [ -S "$XDG_RUNTIME_DIR/pipewire-0" ]; do sleep 0.1; done
kwin_wayland --virtual --width 1280 --height 800 --socket wayland-0 --no-lockscreen --xwayland \
  "sh -c 'echo DISPLAY=\$DISPLAY > \$XDG_RUNTIME_DIR/xwayland'" &
wait
