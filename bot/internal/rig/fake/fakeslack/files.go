package fakeslack

import (
	"cmp"
	"fmt"
	"io"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"

	"ecobot/bot/internal/rig/fake"
)

type file struct {
	fake.File
	id        string
	workspace *workspace
	promised  int // the length that the bot stated
	completed bool
}

func (s *Server) newFile(w *workspace, f fake.File) *file {
	n := s.next()
	s.files[n] = &file{File: f, id: fmt.Sprintf("F%d", n), workspace: w}
	return s.files[n]
}

func (s *Server) file(id string) *file {
	n, _ := strconv.Atoi(strings.TrimPrefix(id, "F")) // nothing is numbered 0
	return s.files[n]
}

func (f *file) mediaType() string {
	guess, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(f.Name)), ";")
	return cmp.Or(f.MediaType, guess, "text/plain")
}

func (s *Server) describe(f *file) object {
	download := s.URL + "/files-pri/" + f.id[1:]
	return object{
		"id": f.id, "name": f.Name, "title": f.Name, "mimetype": f.mediaType(), "size": len(f.Data),
		"mode": "hosted", "file_access": "visible", "url_private": download + "/inline", "url_private_download": download,
	}
}

// describeAll lists a message's files. Of another workspace's, Slack gives only the ids.
func (s *Server) describeAll(files []*file, foreign bool) (all []object) {
	for _, f := range files {
		if foreign {
			all = append(all, object{"id": f.id, "mode": "file_access", "file_access": "check_file_info"})
		} else {
			all = append(all, s.describe(f))
		}
	}
	return all
}

func (s *Server) filesInfo(c *call) (object, *refusal) {
	f := s.file(c.Get("file"))
	if f == nil {
		return nil, violation("file_not_found", "no file %q", c.Get("file"))
	}
	return object{"file": s.describe(f)}, nil
}

// SignInPage is what Slack serves, as a success, in place of a file that the
// token may not read.
func SignInPage(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprint(w, "<!DOCTYPE html><html><head><title>Slack</title></head><body>Sign in to School</body></html>")
}

// serveInline answers url_private, which for some types of file leads to a host
// that is not one of Slack's own file hosts.
func (s *Server) serveInline(w http.ResponseWriter, r *http.Request) {
	s.violate("url_private is for showing a file; url_private_download gives it as it is")
	http.NotFound(w, r)
}

func (s *Server) serveDownload(w http.ResponseWriter, r *http.Request) {
	switch f := s.files[number(r)]; {
	case f == nil:
		http.NotFound(w, r)
	case bearer(r) != f.workspace.token:
		s.violate("a download needs the bot's token for the file's workspace")
		SignInPage(w, r)
	case !s.has("files:read"):
		SignInPage(w, r)
	default:
		w.Header().Set("Content-Type", f.mediaType())
		_, _ = w.Write(f.Data) // to a buffer
	}
}

func (s *Server) getUploadURL(c *call) (object, *refusal) {
	length, err := strconv.Atoi(c.Get("length"))
	if err != nil || length < 1 || length > 1<<30 || c.Get("filename") == "" {
		return nil, violation("invalid_arguments", "filename %q, length %q", c.Get("filename"), c.Get("length"))
	}
	if no := within("alt_txt", c.Get("alt_txt"), 0, 1000); no != nil {
		return nil, no
	}
	f := s.newFile(c.workspace, fake.File{Name: c.Get("filename"), Alt: c.Get("alt_txt")})
	f.promised = length
	return object{"file_id": f.id, "upload_url": s.URL + "/upload/" + f.id[1:]}, nil
}

// serveUpload takes the bytes bare, or as the first part of a form.
func (s *Server) serveUpload(w http.ResponseWriter, r *http.Request) {
	var body io.Reader = r.Body
	if parts, err := r.MultipartReader(); err == nil {
		if part, err := parts.NextPart(); err == nil {
			body = part
		}
	}
	data, err := io.ReadAll(body)
	f := s.files[number(r)]
	if err != nil || f == nil || len(data) != f.promised {
		s.violate("an upload of %d bytes is not the one that was announced", len(data))
		http.Error(w, "bad upload", http.StatusBadRequest)
		return
	}
	f.Data = data
	fmt.Fprintf(w, "OK - %d", len(data))
}

func (s *Server) completeUpload(c *call) (object, *refusal) {
	var named []struct{ ID, Title string }
	if err := decodeStrictly(c.Get("files"), &named); err != nil || len(named) == 0 {
		return nil, violation("invalid_arguments", "files is %q", c.Get("files"))
	}
	p, no := s.writable(c.Get("channel_id"), c.Get("thread_ts"))
	if no != nil {
		return nil, no
	}
	var shown fake.Message
	if comment := c.Get("initial_comment"); comment != "" {
		if shown, no = read(comment, ""); no != nil {
			return nil, no
		}
	}
	var files []*file
	for _, n := range named {
		f := s.file(n.ID)
		if f == nil || f.Data == nil || f.completed {
			return nil, violation("file_not_found", "%q was not uploaded, or was completed before", n.ID)
		}
		f.completed, f.MediaType = true, f.mediaType()
		files, shown.Files = append(files, f), append(shown.Files, f.File)
	}
	s.publish(p, "", shown, files)
	return object{"files": s.describeAll(files, false)}, nil
}
