version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [depguard, unparam]
      - path: internal/simd/gen/ # avo is meant to be imported so, to read like assembly
        text: dot-imports
  settings:
    # Data flows one way; docs/architecture.md has the table. Anything may import drift and internal.
    depguard:
      rules:
        leaves:
          files: ["${base-path}/drift/**", "${base-path}/eval/**", "${base-path}/internal/**", "!${base-path}/internal/{datasets,lecture,models,paper,plugin,schema,traces}/**"]
          deny: &own
            - pkg: github.com/driftbench/driftbench/
              desc: see the import table in docs/architecture.md
          list-mode: lax
          allow:
            - github.com/driftbench/driftbench/drift
            - github.com/driftbench/driftbench/internal
            - github.com/driftbench/driftbench/eval
        before-scores: # so that a detector cannot see the truth
          files: ["${base-path}/{drift,eventlog,models,simulator,detectors,learners}/**", "${base-path}/internal/{models,plugin,traces}/**"]
          list-mode: lax
          deny:
            - pkg: github.com/driftbench/driftbench/internal/datasets
            - pkg: github.com/driftbench/driftbench/internal/gate
            - pkg: github.com/driftbench/driftbench/internal/lecture
            - pkg: github.com/driftbench/driftbench/internal/paper
            - pkg: github.com/driftbench/driftbench/internal/scoring
        eventlog:
          files: ["${base-path}/eventlog/**"]
          deny: *own
          list-mode: lax
          allow:
            - github.com/driftbench/driftbench/drift
            - github.com/driftbench/driftbench/internal
            - github.com/driftbench/driftbench/eventlog
        models:
          files: ["${base-path}/models/**", "${base-path}/internal/models/**"]
          deny: *own
          list-mode: lax
          allow:
            - github.com/driftbench/driftbench/drift
            - github.com/driftbench/driftbench/internal
            - github.com/driftbench/driftbench/models
        simulator:
          files: ["${base-path}/simulator/**", "${base-path}/internal/traces/**"]
          deny: *own
          list-mode: lax
          allow:
            - github.com/driftbench/driftbench/drift
            - github.com/driftbench/driftbench/internal
            - github.com/driftbench/driftbench/eventlog
            - github.com/driftbench/driftbench/models
            - github.com/driftbench/driftbench/simulator
        detectors:
          files: ["${base-path}/detectors/**", "${base-path}/internal/plugin/**"]
          deny: *own
          list-mode: lax
          allow:
            - github.com/driftbench/driftbench/drift
            - github.com/driftbench/driftbench/internal
            - github.com/driftbench/driftbench/eventlog
            - github.com/driftbench/driftbench/detectors
        learners:
          files: ["${base-path}/learners/**"]
          deny: *own
          list-mode: lax
          allow:
            - github.com/driftbench/driftbench/drift
            - github.com/driftbench/driftbench/internal
            - github.com/driftbench/driftbench/detectors/stream
            - github.com/driftbench/driftbench/learners
        experiments:
          files: ["${base-path}/experiments/**", "!${base-path}/experiments/gatetest/**"]
          list-mode: lax
          deny:
            - pkg: github.com/driftbench/driftbench/internal/lecture
            - pkg: github.com/driftbench/driftbench/report
            - pkg: github.com/driftbench/driftbench/cli
        report:
          files: ["${base-path}/report/**"]
          list-mode: lax
          deny:
            - pkg: github.com/driftbench/driftbench/simulator
            - pkg: github.com/driftbench/driftbench/learners
            - pkg: github.com/driftbench/driftbench/cli
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/driftbench/driftbench]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
