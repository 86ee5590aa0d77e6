package slack

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"ecobot/bot/chat"

	"github.com/slack-go/slack"

	"ecobot/bot/internal/download"
	"ecobot/sim"
)

func (c *client) fileHosts(api string) download.Client {
	return download.Client{
		Origins:   []string{cmp.Or(api, "https://files.slack.com"), "https://files.slack.com", "https://files-origin.slack.com"},
		Token:     c.token,
		Transport: c.http.Transport,
		Advice:    "Upload it to Slack itself. If you did, ask whoever runs me to run `eco doctor`: I may lack the `files:read` scope.",
	}
}

// A file is one that somebody attached.
type file struct {
	ID, Name, Mimetype string
	Size               int64
	URL                string `json:"url_private_download"`
	Access             string `json:"file_access"`
}

func (w *workspace) uploads(ctx context.Context, files []file) []chat.Upload {
	var all []chat.Upload
	for _, f := range files {
		if f.Access == "check_file_info" { // from a shared channel, the event has only its id
			f = w.describe(ctx, f)
		}
		all = append(all, chat.Upload{
			Name: f.Name, MediaType: f.Mimetype, Size: f.Size,
			Read: func(ctx context.Context, limit int64) ([]byte, error) { return w.files().Get(ctx, f.URL, limit) },
		})
	}
	return all
}

func (w *workspace) describe(ctx context.Context, f file) file {
	err := w.call(ctx, "files.info", func() error {
		info, _, _, err := w.api.GetFileInfoContext(ctx, f.ID, 1, 1)
		if err == nil {
			f = file{Name: info.Name, Mimetype: info.Mimetype, Size: int64(info.Size), URL: info.URLPrivateDownload}
		}
		return err
	})
	if err != nil {
		w.log.Warn("cannot look up a file", "error", err)
	}
	return f
}

// attach shares a message's files, and returns the text to send after them. They
// are a message of their own, since Slack finishes an upload in its own time and
// refuses a block that shows it too soon.
func (w *workspace) attach(ctx context.Context, to place, m chat.Message) chat.Message {
	if len(m.Files) == 0 {
		return m
	}
	var err error = slack.SlackErrorResponse{Err: "not_in_channel"}
	if !w.isOutside(ctx, to.channel) {
		err = w.share(ctx, to, m.Files)
	}
	switch {
	case err == nil:
		return m
	case notMember(err):
		return noted(m, fmt.Sprintf("I cannot attach %s where I am not a member. %s", names(m.Files), w.invitation(to.channel)))
	}
	return w.notAttached(m, err)
}

// attachPrivately is attach for a private message. Slack has no ephemeral files,
// so they go to the user's direct messages.
func (w *workspace) attachPrivately(ctx context.Context, from place, user chat.UserID, m chat.Message) chat.Message {
	if len(m.Files) == 0 {
		return m
	}
	direct, err := w.directChannel(ctx, user)
	if err == nil {
		err = w.share(ctx, place{channel: direct}, m.Files)
	}
	switch {
	case err != nil:
		return w.notAttached(m, err)
	case direct == from.channel:
		return m
	}
	return noted(m, fmt.Sprintf("I sent you %s in a direct message.", names(m.Files)))
}

// directChannel returns the channel of the bot's direct messages with a user. Its id never
// changes, so Slack is asked once. Slack allows 50 such questions a minute, which two classes
// would pass, but it also names the channel in its answer to a message sent to the user.
func (w *workspace) directChannel(ctx context.Context, user chat.UserID) (chat.ChannelID, error) {
	if id, _ := w.directs.Get(w.scope.user(user)); *id != "" {
		return *id, nil
	}
	var id string
	var err error
	if w.quota("conversations.open", 4*time.Second, 34).Allow() { // A burst and a minute's refill stay inside the limit.
		err = w.call(ctx, "conversations.open", func() error {
			ch, _, _, err := w.api.OpenConversationContext(ctx, &slack.OpenConversationParameters{Users: []string{string(user)}})
			if err == nil {
				id = ch.ID
			}
			return err
		})
	} else {
		err = w.call(ctx, "chat.postMessage", func() (err error) {
			id, _, err = w.api.PostMessageContext(ctx, string(user), w.scope.options(chat.Message{Text: "I will send your files here."}, "")...)
			return err
		})
	}
	if err == nil {
		w.directs.Put(w.scope.user(user), chat.ChannelID(id))
	}
	return chat.ChannelID(id), err
}

func (w *workspace) notAttached(m chat.Message, err error) chat.Message {
	w.log.Warn("cannot attach a file", "error", err)
	why := "the upload to Slack failed. Try again in a minute."
	if code(err) == "missing_scope" {
		why = "I lack a Slack scope for it. Ask whoever runs me to run `eco doctor`."
	} else if !mayPass(err) && code(err) != "" {
		why = fmt.Sprintf("Slack refused it with %s. A workspace admin may be able to allow it.", sim.Quote(code(err)))
	}
	return noted(m, fmt.Sprintf("I could not attach %s: %s", names(m.Files), why))
}

func names(files []chat.File) string {
	var quoted []string
	for _, f := range files {
		quoted = append(quoted, sim.Quote(f.Name))
	}
	return strings.Join(quoted, " and ")
}

// share uploads files and shows them in one message.
func (w *workspace) share(ctx context.Context, to place, files []chat.File) error {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second) // the text is waiting
	defer cancel()
	done := slack.CompleteUploadExternalParameters{Channel: string(to.channel), ThreadTimestamp: to.thread}
	for _, f := range files {
		id, err := w.upload(ctx, f)
		if err != nil {
			return err
		}
		done.Files = append(done.Files, slack.FileSummary{ID: id, Title: f.Name})
	}
	return w.call(ctx, "files.completeUploadExternal", func() error {
		_, err := w.api.CompleteUploadExternalContext(ctx, done)
		return err
	})
}

func (w *workspace) upload(ctx context.Context, f chat.File) (id string, err error) {
	const altLimit = 1000
	if len(f.Data) == 0 { // which Slack refuses
		f.Data = []byte("\n")
	}
	err = w.call(ctx, "upload", func() error {
		slot, err := w.api.GetUploadURLExternalContext(ctx, slack.GetUploadURLExternalParameters{
			FileName: f.Name, FileSize: len(f.Data), AltTxt: fmt.Sprintf("%.*s", altLimit, f.Alt),
		})
		if err != nil {
			return err
		}
		id = slot.FileID
		return w.api.UploadToURL(ctx, slack.UploadToURLParameters{UploadURL: slot.UploadURL, Filename: f.Name, Reader: bytes.NewReader(f.Data)})
	})
	return id, err
}
