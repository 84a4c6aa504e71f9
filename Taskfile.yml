# Run with: go tool -modfile=tools.mod task NAME
version: "3"

run: once

tasks:
  default:
    cmd: go tool -modfile=tools.mod task --list
    silent: true

  build:
    desc: Build ./turnout, with no need of cgo or Node.js
    cmd: CGO_ENABLED=0 go build -o turnout .

  test:
    desc: Install what is missing, then run every check and test
    cmds:
      - task: setup
      - task: generated
      - task: lint
      - go test -vet=off ./... # lint has run vet

  test:cluster:
    desc: Install ClickHouse where it is missing, then test Turnout on several shards and processes
    cmds:
      - task: postgres
      - task: clickhouse
      - go test -tags cluster -timeout 30m -run ClickHouse ./internal/report
      - go test -tags cluster -timeout 30m ./internal/cluster

  test:hosting:
    desc: Test a full disk and the nginx example; needs Linux and root, for the mount
    cmds:
      - task: postgres
      - task: nginx
      - go test -tags hosting -run 'TheDiskFillsUp|BehindNginx' .

  vulnerabilities:
    desc: Look the code that is called up in Go's database of vulnerabilities, which needs the network
    cmd: go run golang.org/x/vuln/cmd/govulncheck@v1.11.0 ./...

  release:
    desc: Build archives and .deb packages into dist/; PLATFORMS=linux/amd64 builds one
    preconditions:
      - sh: command -v dpkg-deb
        msg: Install dpkg, which builds the .deb packages.
    cmd: packaging/release.sh {{.PLATFORMS | default "linux/amd64 linux/arm64 darwin/arm64 darwin/amd64"}}

  bench:
    desc: Time Turnout beside DuckDB, ClickHouse and SQL, as in `task bench -- --events 10000000 dashboard`
    deps: [postgres, node, build]
    cmd: CGO_ENABLED=0 go run ./internal/bench {{.CLI_ARGS}}

  lint:
    desc: Lint Go and JavaScript, and check JavaScript's types
    deps: [packages]
    cmds:
      - go tool -modfile=tools.mod golangci-lint run
      - npm run --silent lint
      - npm run --silent typecheck

  generate:
    desc: Regenerate the templates' Go code and the built scripts
    deps: [packages]
    cmds:
      - go tool templ generate
      - npm run --silent build

  generated:
    desc: Regenerate, and fail if that changed a file
    deps: [packages]
    vars:
      # Checksums, not git status, so that work not yet committed passes.
      SUMS: find . -name node_modules -prune -o -type f \( -name '*_templ.go' -o -path './static/*' \) -exec cksum {} + | sort -k3
    silent: true
    cmds:
      - mkdir -p .task && {{.SUMS}} > .task/generated
      - task: generate
      - |
        if ! {{.SUMS}} | diff .task/generated -; then
          echo "These generated files were out of date. They are current now: commit them." >&2
          exit 1
        fi

  setup:
    desc: Install PostgreSQL, PgBouncer, MariaDB, Chromium and the npm packages, where missing
    cmds:
      - task: postgres
      - task: pgbouncer
      - task: mariadb
      - task: chromium
      - task: packages

  postgres:
    internal: true
    status:
      - |
        for initdb in initdb /usr/lib/postgresql/*/bin/initdb /usr/pgsql-*/bin/initdb /usr/libexec/postgresql*/initdb /opt/homebrew/opt/postgresql*/bin/initdb /usr/local/opt/postgresql*/bin/initdb; do
          "$initdb" --version | grep -E 'PostgreSQL\) 1[5-8]' && exit 0
        done
        exit 1
    cmds:
      - task: install
        vars: { APT: postgresql, DNF: postgresql-server, APK: postgresql, BREW: postgresql@18 }

  clickhouse:
    internal: true
    deps: [node]
    cmds:
      # The tests start servers of their own, so the package's service is stopped if it was installed for them.
      - |
        if ! command -v clickhouse-server >/dev/null && [ ! -x /usr/sbin/clickhouse-server ]; then
          if ! command -v apt-get >/dev/null; then
            echo "Put clickhouse-server on the PATH, then run this again." >&2
            exit 1
          fi
          sudo=sudo
          if [ "$(id -u)" = 0 ]; then sudo=; fi
          $sudo apt-get update -qq
          $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends clickhouse-server
          $sudo invoke-rc.d clickhouse-server stop || true
          $sudo update-rc.d clickhouse-server disable
        fi
      # A current ClickHouse, of 550 MB, which is why it is not among the other npm packages.
      - cd internal/testclickhouse/testdata && npm install --no-package-lock --no-audit --no-fund

  pgbouncer:
    internal: true
    status: [command -v pgbouncer || test -x /usr/sbin/pgbouncer]
    cmds:
      - task: install
        vars: { APT: pgbouncer, DNF: pgbouncer, APK: pgbouncer, BREW: pgbouncer }

  nginx:
    internal: true
    status: [command -v nginx || test -x /usr/sbin/nginx]
    cmds:
      - task: install
        vars: { APT: nginx, DNF: nginx, APK: nginx, BREW: nginx }

  # A source for the tests of syncs. Debian's core package has the server and no service.
  mariadb:
    internal: true
    status: [command -v mariadbd || test -x /usr/sbin/mariadbd]
    cmds:
      - task: install
        vars: { APT: mariadb-server-core, DNF: mariadb-server, APK: mariadb, BREW: mariadb }

  chromium:
    internal: true
    status:
      - >-
        command -v "${CHROMIUM:-chromium}" || command -v chromium-browser || command -v google-chrome ||
        test -d "/Applications/Google Chrome.app" || test -d /Applications/Chromium.app
    cmds:
      - task: install
        vars: { APT: chromium, DNF: chromium, APK: chromium, BREW: --cask google-chrome }

  # Not installed here, because most distributions package an older one.
  node:
    internal: true
    preconditions:
      - sh: node -e 'process.exitCode = +(parseInt(process.versions.node) < 26)'
        msg: Install Node.js 26 or later, from https://nodejs.org, then run this again.

  packages:
    internal: true
    deps: [node]
    sources: [package.json, package-lock.json]
    status: [test -d node_modules]
    cmd: npm ci --no-audit --no-fund

  install:
    internal: true
    run: when_changed
    silent: true
    cmd: |
      echo "Installing {{.APT}}"
      sudo=sudo
      if [ "$(id -u)" = 0 ]; then sudo=; fi
      if command -v apt-get >/dev/null; then
        $sudo apt-get update -qq
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends {{.APT}}
      elif command -v dnf >/dev/null; then
        $sudo dnf install -y {{.DNF}}
      elif command -v apk >/dev/null; then
        $sudo apk add {{.APK}}
      elif command -v brew >/dev/null; then
        brew install {{.BREW}}
      else
        echo "Found no apt-get, dnf, apk or brew. Install {{.APT}}, then run this again." >&2
        exit 1
      fi
