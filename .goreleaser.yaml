version: 2
project_name: gonode

builds:
  - main: ./cmd/gonode
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -pgo=bench/cpu.pprof]
    ldflags: [-s -w]
    goos: [linux, darwin]
    goarch: [amd64, arm64]

archives:
  - files: [README.md, CHANGELOG.md, docs/*]
    wrap_in_directory: true

nfpms:
  - formats: [deb]
    description: Runs Node 24 programs from one static binary
    maintainer: The gonode authors
    section: interpreters

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ .Env.GONODE_VERSION }}"
