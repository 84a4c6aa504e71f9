// Package static embeds the files that browsers load.
package static

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// Files holds the built scripts under dist, the style sheets, images and vendored libraries.
//
//go:embed dist css images vendor
var Files embed.FS

// Asset is one of Files, ready to serve.
type Asset struct {
	// Hash changes with the content, so a URL that holds it can be cached for ever.
	Hash    string
	Content []byte
	// Gzipped compresses it on first use.
	Gzipped func() []byte
}

// Assets has each of Files by its path, such as "css/base.css".
type Assets map[string]Asset

// Load hashes the files.
func Load() Assets {
	assets := Assets{}
	paths, _ := fs.Glob(Files, "*/*") // neither the pattern nor an embedded file can fail
	for _, path := range paths {
		content, _ := Files.ReadFile(path)
		sum := sha256.Sum256(content)
		assets[path] = Asset{hex.EncodeToString(sum[:6]), content, sync.OnceValue(func() []byte {
			var zipped bytes.Buffer
			writer, _ := gzip.NewWriterLevel(&zipped, gzip.BestCompression)
			_, _ = writer.Write(content)
			_ = writer.Close()
			return zipped.Bytes()
		})}
	}
	return assets
}
