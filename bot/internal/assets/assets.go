// Package assets serves the files of a page, which are built into the program. It imports
// nothing else of this module.
package assets

import (
	"bytes"
	"compress/gzip"
	"embed"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
)

// Serve serves one file of the folder named static. It compresses each file once, since
// a whole class asks for it at the same moment.
func Serve(w http.ResponseWriter, r *http.Request, files embed.FS, name string) {
	data, err := files.ReadFile("static/" + name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	if w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name))); AgreeOnGzip(w, r) {
		kept, _ := compressed.LoadOrStore(file{files, name}, sync.OnceValue(func() []byte { return Gzip(data) }))
		_, _ = w.Write(kept.(func() []byte)()) // A write fails only if the browser has gone.
	} else {
		_, _ = w.Write(data)
	}
}

type file struct {
	in   embed.FS
	name string
}

// compressed has, for each file, the function that returns its compressed bytes.
var compressed sync.Map

// Gzip compresses data.
func Gzip(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(data) // A buffer takes every write.
	_ = w.Close()
	return out.Bytes()
}

// AgreeOnGzip reports whether a client takes gzip, and if so declares the response to be in it.
func AgreeOnGzip(w http.ResponseWriter, r *http.Request) bool {
	takes := strings.Contains(r.Header.Get("Accept-Encoding"), "gzip")
	if takes {
		w.Header().Set("Content-Encoding", "gzip")
	}
	return takes
}
