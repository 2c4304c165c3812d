version: "2"

linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, importas, intrange, nolintlint, revive, unconvert, usestdlibvars, wastedassign]
  settings:
    errcheck:
      # Try returns what a script threw, and some callers use it only to contain that.
      exclude-functions: ["(*github.com/gonode/gonode/runtime/engine.Realm).Try"]
    govet:
      disable: [inline]
    importas:
      no-unaliased: true
      alias:
        - { pkg: github.com/gonode/gonode/runtime/engine, alias: js }
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: context-as-argument
        - name: error-return
        - name: indent-error-flow
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: unused-parameter
    staticcheck:
      # Node's messages keep their capitals and full stops, and naming an embedded field can be clearer.
      checks: [all, -ST1000, -ST1003, -ST1005, -QF1001, -QF1008]
    # Imports point one way: see docs/architecture.md.
    depguard:
      rules:
        threadpool:
          files: ["**/threadpool/**", "!$test"]
          deny: [{ pkg: github.com/gonode/gonode }, { pkg: github.com/dop251/goja }]
        loop:
          files: ["**/loop/**"]
          deny: [{ pkg: github.com/gonode/gonode/runtime }, { pkg: github.com/gonode/gonode/modules }, { pkg: github.com/dop251/goja }]
        runtime:
          files: ["**/runtime/**", "!$test"]
          list-mode: lax
          allow: [github.com/gonode/gonode/modules/url/weburl] # the URL parser knows no JavaScript
          deny: [{ pkg: github.com/gonode/gonode/modules }]
        realm:
          files: ["**/runtime/engine/**", "**/runtime/inspect/**", "**/runtime/bind/**", "**/runtime/loader/**", "!$test"]
          deny: [{ pkg: github.com/gonode/gonode/loop }, { pkg: github.com/gonode/gonode/runtime$ }]
        engine:
          files: ["**/runtime/engine/**"]
          deny: [{ pkg: github.com/gonode/gonode/runtime/bind }, { pkg: github.com/gonode/gonode/runtime/inspect }]
        modules:
          files: ["**/modules/*/**", "!$test"]
          deny: [{ pkg: github.com/gonode/gonode/modules$ }, { pkg: github.com/gonode/gonode$ }]
  exclusions:
    rules:
      # These structs mirror goja's, field for field.
      - { path: runtime/engine/layout, linters: [unused], text: ^field }

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
