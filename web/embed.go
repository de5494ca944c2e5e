// Package web embeds the built front end, so that building Bridge does not require Node.js.
package web

import (
	"embed"
	"io/fs"
)

//go:embed dist
var dist embed.FS

// GetFiles returns the built front end. Each file is stored only gzipped, as NAME.gz.
func GetFiles() fs.FS {
	files, err := fs.Sub(dist, "dist")
	if err != nil {
		panic(err) // Sub fails only on a malformed path, and this one is a constant.
	}
	return files
}
