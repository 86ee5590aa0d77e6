package screen

import (
	"cmp"
	"compress/gzip"
	"embed"
	"mime"
	"net/http"
	"path"
)

//go:embed static
var static embed.FS

// serveFile serves one of the page's files, by its name in static/.
func serveFile(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(r.URL.Path, "index.html")
	data, err := static.ReadFile("static/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	respond(w, r, mime.TypeByExtension(path.Ext(name)), data)
}

// respond sends a whole response, compressed if the client takes that.
func respond(w http.ResponseWriter, r *http.Request, contentType string, data []byte) {
	// A write fails only if the viewer has gone, and then there is nobody to tell.
	if w.Header().Set("Content-Type", contentType); !agreeOnGzip(w, r) {
		_, _ = w.Write(data)
		return
	}
	compressor := gzip.NewWriter(w)
	_, _ = compressor.Write(data)
	_ = compressor.Close()
}
