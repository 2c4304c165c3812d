# NODE is the reference runtime, Node 24. ONLY narrows a run to the scripts that match, such as
# ONLY=fs or ONLY=fs/watch.
NODE ?= node
ONLY ?=
PREFIX ?= $(HOME)/.local

export CGO_ENABLED = 0

.PHONY: build install test race scripts record oracle compat sweep lint

build:
	go build -trimpath -ldflags '-s -w' -o bin/gonode ./cmd/gonode

install: build
	install -d '$(PREFIX)/bin'
	install bin/gonode '$(PREFIX)/bin/gonode'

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

# Gives every export of every module many more hostile calls than "make test" does.
sweep:
	go test ./cmd/gonode -count=1 -timeout 30m -run TestSweep -sweep-calls 60 -sweep-seed $(or $(SEED),2)

lint:
	go vet ./...
	golangci-lint run
