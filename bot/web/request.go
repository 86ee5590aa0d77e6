package web

import (
	"context"
	"io"
	"mime/multipart"
	"net/http"
	"regexp"
	"strings"
	"unicode/utf8"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

const fileAdvice = "Type the command, and add the file with the File button."

var (
	requestID = regexp.MustCompile(`^[\w-]{8,40}$`)

	errTooLong = refusal{http.StatusRequestEntityTooLarge, "That text is too long. Shorten it or, if it is a pattern or a program's output, send it as a file."}
)

// request carries out a command, a press or a form, and answers with a line of JSON for each reply.
func (s *server) request(w http.ResponseWriter, r *http.Request, v visitor) error {
	used := s.limits.of(v)
	if !used.requests.Allow() || !used.asking.enter(requestsOfVisitor) {
		return errTooFast
	}
	defer used.asking.leave()
	size := r.ContentLength
	if size < 0 { // A proxy may not say.
		size = maxForm
	}
	switch {
	case size > maxForm:
		return errTooLarge
	case size > smallForm:
		if !used.uploading.enter(1) {
			return errNotNow
		}
		defer used.uploading.leave()
		if !s.limits.uploads.TryAcquire(size) {
			return errNotNow
		}
		defer s.limits.uploads.Release(size)
	}
	if err := readForm(w, r, size); err != nil {
		return err
	}
	request, err := readRequest(r, v)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/x-ndjson")
	a, again := s.answers.Get(request.ID)
	if again {
		return a.repeat(r.Context(), w)
	}
	defer close(a.ended)
	request.Responder = &responder{visitor: v, w: w, answer: a, pressed: request.Message, button: request.Button, log: s.config.Log}
	v.port.Handle(context.WithoutCancel(r.Context()), request)
	return nil
}

// readRequest trusts a form for what was typed or pressed, and for nothing about who did it.
func readRequest(r *http.Request, v visitor) (chat.Request, error) {
	const (
		longestText   = 6000 // as on Discord
		longestButton = 100
		mostFields    = 5
		mostFiles     = 10
	)
	form := r.PostForm
	request := chat.Request{
		// Nobody can then use up the id of somebody else's request, or be given its answer.
		ID:      chat.RequestID(record.Hash(v.key.String() + " " + v.session + " " + form.Get("id"))[:32]),
		Channel: v.id(), Server: v.key.String(), User: chat.User{ID: chat.UserID(v.ID), Name: v.Name},
		Text: typed(form.Get("text")), Button: chat.ButtonID(form.Get("button")), Message: chat.MessageID(form.Get("message")),
		FileAdvice: fileAdvice,
		IsHost:     func(context.Context) (bool, error) { return v.teacher, nil },
		LookUpZone: func(context.Context) string { return reply.Clip(form.Get("zone"), longestButton) },
	}
	switch {
	case form.Has("field"):
		request.Via = chat.Submit
	case request.Button != "":
		request.Via = chat.Press
	}
	for _, field := range form["field"] {
		if field = typed(field); utf8.RuneCountInString(field) > chat.MaxParagraph {
			return request, errTooLong
		}
		request.Fields = append(request.Fields, field)
	}
	if r.MultipartForm != nil {
		for _, f := range r.MultipartForm.File["file"] {
			request.Files = append(request.Files, upload(f))
		}
	}
	switch {
	case utf8.RuneCountInString(request.Text) > longestText:
		return request, errTooLong
	case len(request.Files) > mostFiles:
		return request, sim.Errorf("Send at most %d files at a time.", mostFiles)
	case !requestID.MatchString(form.Get("id")), len(request.Fields) > mostFields, max(len(request.Button), len(request.Message)) > longestButton:
		return request, errGarbled
	}
	return request, nil
}

// typed undoes the line ends that a browser puts in a form.
func typed(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\r\n", "\n"), "\uFFFD")
}

func upload(f *multipart.FileHeader) chat.Upload {
	return chat.Upload{Name: f.Filename, MediaType: f.Header.Get("Content-Type"), Size: f.Size, Read: func(_ context.Context, limit int64) ([]byte, error) {
		file, err := f.Open()
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return io.ReadAll(io.LimitReader(file, limit+1))
	}}
}

// A completion is one thing that the line in the Command box could become.
type completion struct {
	Line string `json:"line"`
	Hint string `json:"hint,omitempty"`
}

func (s *server) complete(w http.ResponseWriter, r *http.Request, v visitor) error {
	if !s.limits.mayLookUp(v) {
		return errTooFast
	}
	line := strings.TrimPrefix(strings.TrimLeft(r.URL.Query().Get("line"), " "), "/eco ")
	offers := []completion{}
	if name, rest, named := strings.Cut(line, " "); named {
		for _, c := range v.port.Core.Complete(v.id(), name, rest) {
			offers = append(offers, completion{name + " " + c.Value, strings.Trim(strings.TrimPrefix(c.Label, c.Value), " ‹›")})
		}
	} else {
		for _, c := range v.port.Core.Commands() {
			if strings.HasPrefix(c.Name, strings.ToLower(name)) {
				offers = append(offers, completion{c.Name, c.Summary})
			}
		}
	}
	return sendJSON(w, offers)
}
