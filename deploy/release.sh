#!/usr/bin/env bash
# Builds release archives, and their checksums, in dist/VERSION.
#
#   deploy/release.sh VERSION [OS/ARCH ...]
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ! ${1:-} =~ ^[A-Za-z0-9][A-Za-z0-9.+-]*$ ]]; then
	echo "usage: deploy/release.sh VERSION [OS/ARCH ...], such as v1.0.0 linux/amd64" >&2
	exit 2
fi
version=$1
shift
if (($# == 0)); then set -- {linux,darwin,windows}/{amd64,arm64}; fi

lessons=bot/internal/feature/lesson/builtin # The teachers' guide links to these as handouts.
out=$PWD/dist/$version
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$out"

for target; do
	os=${target%/*} arch=${target#*/}
	name=eco-$version-$os-$arch
	mkdir -p "$stage/$name/deploy" "$stage/$name/$lessons"
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch \
		go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/eco
	cp -R README.md docs "$stage/$name"
	cp "$lessons"/*.md "$stage/$name/$lessons"
	cp deploy/eco.service deploy/env.example deploy/slack-manifest.json "$stage/$name/deploy"
	if [[ $os == windows ]]; then
		archive=$name.zip
		(cd "$stage" && zip -qr "$archive" "$name")
	else
		archive=$name.tar.gz
		tar -C "$stage" -czf "$stage/$archive" "$name"
	fi
	mv "$stage/$archive" "$out"
	echo "dist/$version/$archive"
done

cd "$out"
shasum -a 256 eco-* >SHA256SUMS
