name: jarvis
arch: amd64
version: ${VERSION}
section: utils
maintainer: The Jarvis project
license: MIT
description: |-
  voice assistant in the system tray
  Hold a key or say its name, and speak. Speech never leaves the computer.
depends:
  - libc6 (>= 2.35)
  - libstdc++6
  - libgomp1
  - libx11-6
  - libxtst6
  - libpulse0
  - ca-certificates
  - espeak-ng
  - xclip
  - xdg-utils
recommends: [at-spi2-core, bubblewrap, libgtk-3-0, python3-venv, tesseract-ocr]
contents:
  - {src: jarvis, dst: /opt/jarvis, type: tree}
  - {src: /opt/jarvis/jarvis, dst: /usr/bin/jarvis, type: symlink}
  - {src: local.jarvis.Jarvis.desktop, dst: /usr/share/applications/local.jarvis.Jarvis.desktop}
  - {src: jarvis/LICENSE.txt, dst: /usr/share/doc/jarvis/copyright}
