version: "2"

run:
  allow-serial-runners: true
  build-tags: [hosting, cluster]

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocritic
    - godox
    - intrange
    - misspell
    - modernize
    - nilerr
    - nilnesserr
    - noctx
    - nolintlint
    - reassign
    - revive
    - rowserrcheck
    - sloglint
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign

  settings:
    depguard:
      # Imports point one way: web → handlers → views, report, ingest → models, segment → query.
      rules:
        echo:
          files: [$all, "!**/web/**", "!**/handlers/**"]
          deny:
            - { pkg: github.com/labstack/echo, desc: Echo stays in web and handlers }
        charts:
          files: [$all, "!**/views/**"]
          deny:
            - { pkg: github.com/go-echarts, desc: charts are drawn in views }
        below-web:
          files: [$all, "!$test", "!**/web/**", "!**/internal/command/**", "!**/internal/testapp/**"]
          deny:
            - { pkg: github.com/turnout-analytics/turnout/web, desc: only the commands import web }
        below-handlers:
          files: [$all, "!$test", "!**/web/**", "!**/handlers/**", "!**/internal/bench/**", "!**/internal/command/**", "!**/internal/testapp/**"]
          deny:
            - { pkg: github.com/turnout-analytics/turnout/handlers, desc: imports point away from handlers }
        storage:
          files: ["**/models/**", "!$test"]
          deny:
            - { pkg: github.com/turnout-analytics/turnout/views, desc: views import models }
            - { pkg: github.com/turnout-analytics/turnout/jobs, desc: jobs import models }
            - { pkg: github.com/turnout-analytics/turnout/internal/report, desc: report imports models }
            - { pkg: github.com/turnout-analytics/turnout/internal/ingest, desc: ingest imports models }
        core:
          files:
            - "**/internal/catalogue/**"
            - "**/internal/category/**"
            - "**/internal/event/**"
            - "**/internal/facts/**"
            - "**/internal/inspect/**"
            - "**/internal/query/**"
            - "**/internal/scan/**"
            - "**/internal/segment/**"
            - "**/internal/twice/**"
            - "!$test"
          deny:
            - { pkg: net/http, desc: the core knows no HTTP }
            - { pkg: github.com/danielgtaylor/huma, desc: the core knows no HTTP }
            - { pkg: github.com/turnout-analytics/turnout/views, desc: the core knows no HTTP }
            - { pkg: database/sql, desc: the core knows no SQL }
            - { pkg: github.com/jackc/pgx, desc: the core knows no SQL }
            - { pkg: github.com/uptrace/bun, desc: the core knows no SQL }
            - { pkg: github.com/turnout-analytics/turnout/models, desc: the core knows no SQL }
            - { pkg: github.com/turnout-analytics/turnout/jobs, desc: the core knows no SQL }
            - { pkg: github.com/turnout-analytics/turnout/internal/report, desc: the core knows no SQL }
            - { pkg: github.com/turnout-analytics/turnout/internal/ingest, desc: the core knows no SQL }
        query:
          files: ["**/internal/query/**", "!$test"]
          deny:
            - { pkg: github.com/turnout-analytics/turnout/internal/segment, desc: segment imports query }
            - { pkg: github.com/turnout-analytics/turnout/internal/scan, desc: scan imports query }
    nolintlint:
      require-explanation: true
      require-specific: true

  exclusions:
    generated: strict
    presets: [comments, std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt]
  exclusions:
    paths: [node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
