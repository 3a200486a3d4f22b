#!/bin/sh
# Starts Jarvis with the C library that its engines were built against.
self=$(readlink -f "$0")
lib=${self%/*}/engines/root/usr/lib/x86_64-linux-gnu
exec "$lib/ld-linux-x86-64.so.2" --library-path "$lib" --inhibit-rpath '' --argv0 "$self" "$self.bin" "$@"
