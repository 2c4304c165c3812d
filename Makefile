# NODE is the reference runtime, Node 24. ONLY narrows a run to the scripts that match, such as
# ONLY=fs or ONLY=fs/watch.
NODE ?= node
ONLY ?=
PREFIX ?= $(HOME)/.local
FUZZTIME ?= 5m
GORELEASER ?= goreleaser
# PROFILE guides the compiler, which makes gonode faster and its first build slower. PROFILE=off does without.
PROFILE ?= bench/cpu.pprof

export CGO_ENABLED = 0

.PHONY: bench build compat dist fuzz install lint oracle profile race record scripts soak sweep test

# Linux caches the file that the linker writes in huge pieces, and maps each whole. A copy, as any
# installed gonode is, starts sooner and shows less resident memory.
build:
	go build -trimpath -pgo $(PROFILE) -ldflags '-s -w' -o bin/linked ./cmd/gonode
	install bin/linked bin/gonode

install: build
	install -d '$(PREFIX)/bin'
	install bin/gonode '$(PREFIX)/bin/gonode'

# Writes archives, .deb packages and their checksums into dist.
dist: build
	GONODE_VERSION=$$(bin/gonode -p process.versions.gonode) $(GORELEASER) release --snapshot --clean

test:
	go test ./...

race:
	CGO_ENABLED=1 go test -race -short ./...

# Runs only the scripts under testdata.
scripts:
	go test ./cmd/gonode -run 'TestScripts/$(ONLY)'

# Writes the scripts' expected output from what Node prints.
record:
	go test ./cmd/gonode -count=1 -v -run 'TestScripts/$(ONLY)' -node '$(NODE)' -record | grep -v -e '=== ' -e '--- PASS'

# Checks the scripts' expected output against Node.
oracle:
	go test ./cmd/gonode -count=1 -run 'TestScripts/$(ONLY)' -node '$(NODE)'

# Rewrites the table of exports in docs/compatibility.md. With NODE=… it first asks that Node for its own.
compat:
	go test ./cmd/gonode -count=1 -run TestCompatibility -record $(if $(filter command line,$(origin NODE)),-node '$(NODE)')

# Runs each fuzz target for FUZZTIME. With -j it runs several at once.
fuzz:
	@git grep -E -o '^func Fuzz\w*$(ONLY)\w*' -- '*_test.go' | sed 's|^|fuzz/|; s|[^/]*:func ||' | xargs -r $(MAKE) --no-print-directory

fuzz/%:
	go test ./$(*D) -run '^$$' -fuzz '^$(*F)$$' -fuzztime $(FUZZTIME)

# Gives every export of every module many more hostile calls than "make test" does.
sweep:
	go test ./cmd/gonode -count=1 -timeout 30m -run TestSweep -sweep-calls 60 -sweep-seed $(or $(SEED),2)

# A million requests and timers, and a thousand workers and children, must leave nothing behind.
soak: sweep
	go test . -count=1 -v -timeout 30m -run TestSoak -soak

lint:
	go vet ./...
	golangci-lint run
	tsc -p loop/trace/page

# Times the scripts under bench beside Node, and beside Bun and Deno if they are installed.
bench: build
	go run ./bench -node '$(NODE)' -only '$(ONLY)' $(BENCHFLAGS)

# Records the profile again. It goes stale as hot code changes, which costs speed and nothing else. Serving and
# reading files spread their time over so many calls that they need more samples.
RECORD = GOGC=600 go test -trimpath ./bench -run '^$$' -o bin/bench.test
profile:
	mkdir -p bin
	$(RECORD) -bench Embedded -cpuprofile bin/cpu.pprof
	$(RECORD) -bench 'Embedded/(http-r|fs-scan)' -benchtime 15s -cpuprofile bin/io.pprof
	go tool pprof -proto -output bench/cpu.pprof bin/bench.test bin/cpu.pprof bin/io.pprof
