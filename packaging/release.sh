#!/usr/bin/env bash
# Builds dist/: an archive for each platform given, a .deb for each Linux one, and their checksums.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022
export CGO_ENABLED=0 COPYFILE_DISABLE=1 # the latter keeps macOS's tar from adding files of its own

# licences prints the licence of Go, of each module in the program, and of the files that it embeds.
licences() {
  {
    echo "Go $(go env GOROOT)"
    go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' . | sort -u
  } | while read -r name folder; do
    files=$(find "$folder" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'unlicense*' \) | sort)
    if [ -z "$files" ]; then
      echo "$name has no licence file in $folder" >&2
      exit 1
    fi
    printf '\n======== %s\n\n' "$name"
    while read -r file; do cat "$file"; done <<<"$files"
  done
  git ls-files '*/LICENSE*' | while read -r file; do
    printf '\n======== %s\n\n' "$file"
    cat "$file"
  done
}

# deb packs the files of an archive for Debian and Ubuntu.
deb() {
  local files=$1 root=$1-deb
  local doc=$root/usr/share/doc/turnout
  mkdir -p "$root"/{DEBIAN,etc/turnout,usr/bin,usr/lib/turnout,usr/lib/systemd/system} "$doc"
  cp -R "$files"/{README.md,THIRD-PARTY-LICENSES.txt,docs,packaging} "$doc"
  cp "$files/LICENSE" "$doc/copyright"
  cp "$files/turnout" "$root/usr/lib/turnout"
  install -m 755 packaging/debian/turnout "$root/usr/bin"
  install -m 644 packaging/debian/turnout.service "$root/usr/lib/systemd/system"
  install -m 640 packaging/debian/turnout.env "$root/etc/turnout"
  install -m 755 packaging/debian/{postinst,prerm,postrm} "$root/DEBIAN"
  echo /etc/turnout/turnout.env >"$root/DEBIAN/conffiles"
  # For dpkg, a tilde puts a version before its release.
  sed -e "s/@VERSION@/$(tr - '~' <<<"$version")/" -e "s/@ARCH@/$GOARCH/" -e "s/@SIZE@/$(du -sk "$root" | cut -f1)/" \
    packaging/debian/control >"$root/DEBIAN/control"
  dpkg-deb --root-owner-group -Zgzip --build "$root" "dist/turnout_${version}_$GOARCH.deb"
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rm -rf dist
mkdir dist

for platform in "$@"; do
  export GOOS=${platform%/*} GOARCH=${platform#*/}
  go build -buildvcs=true -trimpath -gcflags=all=-dwarf=false -ldflags='-s -w' -o "$work/turnout" .
  version=$(go version -m "$work/turnout" | awk '$1 == "mod" { print $3 }')
  if [[ $version != v* ]]; then
    echo "Go found no version. Build a release from a git clone." >&2
    exit 1
  fi
  version=${version#v}
  name=turnout_${version}_${GOOS}_$GOARCH
  mkdir -p "$work/$name/packaging"
  mv "$work/turnout" "$work/$name"
  cp -R README.md LICENSE docs "$work/$name"
  cp packaging/{nginx.conf,maintenance.html} "$work/$name/packaging"
  licences >"$work/$name/THIRD-PARTY-LICENSES.txt"
  tar -C "$work" --owner=0 --group=0 -czf "dist/$name.tar.gz" "$name"
  if [ "$GOOS" = linux ]; then deb "$work/$name"; fi
done

cd dist
shasum -a 256 turnout_* | tee SHA256SUMS
