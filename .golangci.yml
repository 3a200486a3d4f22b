version: "2"
linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable: [bodyclose, depguard, errorlint, forbidigo, lll, rowserrcheck, unconvert, usestdlibvars]
  settings:
    lll:
      line-length: 140
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^(errors\.New|fmt\.Errorf|act\.Refuse)$
          msg: an ability's errors are messages; use replies.Say(…).Err() or act.Deny
    # The floors: imports point from the roof to the parts to the ground. Tests may import anything.
    depguard:
      rules:
        ground:
          files: ["${base-path}/internal/base/**", "${base-path}/internal/os/**", "!$test"]
          list-mode: lax
          allow: [jarvis/internal/base/, jarvis/internal/os/]
          deny: [{pkg: jarvis/, desc: the ground imports only the ground}]
        tray:
          files: ["${base-path}/tray/**", "!$test"]
          list-mode: lax
          allow: [jarvis/tray, jarvis/internal/base/, jarvis/internal/os/]
          deny: &others [{pkg: jarvis/, desc: a part imports itself and the ground; declare a small interface instead}]
        webui:
          files: ["${base-path}/webui/**", "!$test"]
          list-mode: lax
          allow: [jarvis/webui, jarvis/internal/base/, jarvis/internal/os/]
          deny: *others
        listen:
          files: ["${base-path}/listen/**", "!$test"]
          list-mode: lax
          allow: [jarvis/listen, jarvis/internal/base/, jarvis/internal/os/]
          deny: *others
        speak:
          files: ["${base-path}/speak/**", "!$test"]
          list-mode: lax
          allow: [jarvis/speak, jarvis/internal/base/, jarvis/internal/os/]
          deny: *others
        installer:
          files: ["${base-path}/installer/**", "!${base-path}/installer/cmd/setup/**", "!$test"]
          list-mode: lax
          allow: [jarvis/installer, jarvis/internal/base/, jarvis/internal/os/]
          deny: *others
        act: # without the list of abilities, which links some of brain's
          files: ["${base-path}/act/**", "${base-path}/internal/ability/**", "!${base-path}/internal/ability/builtin/**", "!$test"]
          list-mode: lax
          allow: [jarvis/act, jarvis/internal/ability, jarvis/internal/base/, jarvis/internal/os/]
          deny: *others
        builtin:
          files: ["${base-path}/act/**", "${base-path}/internal/ability/**", "!$test"]
          list-mode: lax
          deny: [{pkg: jarvis/internal/ability/builtin, desc: it is for brain and the roof}]
        brain:
          files: ["${base-path}/brain/**", "${base-path}/internal/ability/builtin/**", "!${base-path}/brain/reflex/train/**", "!$test"]
          list-mode: lax
          allow: [jarvis/brain, jarvis/act, jarvis/internal/ability, jarvis/internal/base/, jarvis/internal/os/]
          deny: *others
        programs: # setup and train stand beside the roof, and may use any part
          files: ["${base-path}/installer/cmd/setup/**", "${base-path}/brain/reflex/train/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: jarvis/internal/app, desc: &roof the roof is Jarvis's alone}
            - {pkg: jarvis/internal/cli, desc: *roof}
            - {pkg: jarvis/internal/control, desc: *roof}
            - {pkg: jarvis/internal/diagnose, desc: *roof}
        testbed: # setup starts the headless desktops
          files: [$all, "!${base-path}/internal/testbed/**", "!${base-path}/installer/cmd/setup/**", "!$test"]
          list-mode: lax
          deny: [{pkg: jarvis/internal/testbed, desc: it is for tests only}]
  exclusions:
    presets: [std-error-handling]
    rules:
      # A test's set-up may ignore an error; the assertion that follows then fails.
      - path: _test\.go
        linters: [errcheck, forbidigo]
      # Only the files directly in an ability's folder speak to the user. Those below it give causes.
      - path-except: ^(act/[^/]+|brain/(assistant|memory))/[^/]+\.go$
        linters: [forbidigo]
      - path: ^act/desktop/
        linters: [forbidigo]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
