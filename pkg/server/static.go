package server

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"

	"kubectl-bridge/web"
)

// mediaTypes replaces package mime, which reads the system's table. On Windows, that often maps .js to text/plain.
var mediaTypes = map[string]string{
	".html":  "text/html; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".css":   "text/css; charset=utf-8",
	".svg":   "image/svg+xml",
	".png":   "image/png",
	".woff2": "font/woff2",
}

// serveStaticFile serves a file of the web UI. Any other path outside /assets gets index.html, so that a
// client-side route can be reloaded.
func serveStaticFile(w http.ResponseWriter, r *http.Request) {
	name := strings.Trim(r.URL.Path, "/")
	if name == "docs" {
		name = "docs.html"
	}
	compressed, err := fs.ReadFile(web.GetFiles(), name+".gz")
	isAsset := strings.HasPrefix(name, "assets/")
	if err != nil && !isAsset {
		name = "index.html"
		compressed, err = fs.ReadFile(web.GetFiles(), name+".gz")
	}
	if err != nil {
		rejectUnknownPath(w, r)
		return
	}

	header := w.Header()
	header.Set("Content-Type", cmp.Or(mediaTypes[path.Ext(name)], "text/plain; charset=utf-8"))
	header.Set("Vary", "Accept-Encoding")
	if isAsset {
		header.Set("Cache-Control", "public, max-age=31536000, immutable") // Asset names contain a content hash.
	}
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		header.Set("Content-Length", strconv.Itoa(len(compressed)))
		_, _ = w.Write(compressed)
		return
	}
	if decompressed, err := gzip.NewReader(bytes.NewReader(compressed)); err == nil {
		_, _ = io.Copy(w, decompressed)
	}
}
