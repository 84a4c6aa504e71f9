// Package static embeds the files that browsers load.
package static

import "embed"

// Files holds the built scripts, under dist.
//
//go:embed dist
var Files embed.FS
