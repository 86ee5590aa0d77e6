package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"ecobot/bot"
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
)

// What a class keeps of its messages.
const (
	keptPosts     = 40
	keptFileBytes = 2 * maxFile
)

// classes are the channels of a [School]. As a [chat.Platform] they keep each message in its
// channel's own records, where every process that serves the class finds it.
type classes struct{ bot *bot.Bot }

func (cs classes) room(id chat.ChannelID) (room, error) {
	port := cs.bot.Port(platformName)
	if port == nil {
		return room{}, errNotNow
	}
	return room{port.Core.Channels.Key(id), port}, nil
}

// Post implements [chat.Platform].
func (cs classes) Post(_ context.Context, id chat.ChannelID, _ chat.MessageRef, m chat.Message) (chat.MessageRef, error) {
	r, err := cs.room(id)
	if err != nil {
		return "", err
	}
	return r.post("", m)
}

// Edit implements [chat.Platform].
func (cs classes) Edit(_ context.Context, id chat.ChannelID, ref chat.MessageRef, m chat.Message) error {
	r, err := cs.room(id)
	if err != nil {
		return err
	}
	return r.edit(ref, func(_ *record.Channel, p *record.Post) bool {
		p.Text, p.Buttons, p.Deadline = m.Text, m.Buttons, m.Deadline
		return true
	})
}

// post adds a message to a class's, and drops the oldest to make room.
func (r room) post(asker string, m chat.Message) (ref chat.MessageRef, err error) {
	err = r.update(func(ch *record.Channel) error {
		older, err := record.Posts.All(ch, "")
		if err != nil {
			return err
		}
		// The clock keeps a number from being used again once the channel has been erased.
		p := record.Post{Number: uint64(time.Now().UnixMicro()), At: time.Now().UTC(), Asker: asker}
		if len(older) > 0 {
			p.Number = max(p.Number, older[len(older)-1].Number+1)
		}
		fill(ch, &p, m)
		ref = chat.MessageRef(record.Number(p.Number))
		record.Posts.Put(ch, string(ref), p)
		size := reply.FileBytes(m)
		for i, old := range slices.Backward(older) {
			for _, f := range old.Files {
				size += int64(f.Size)
			}
			if len(older)-i >= keptPosts || size > keptFileBytes {
				dropFiles(ch, &old)
				record.Posts.Delete(ch, record.Number(old.Number))
			}
		}
		return nil
	})
	return ref, err
}

// replace replaces a message, files and all, if it has a button with the verb of the pressed one.
func (r room) replace(ref chat.MessageRef, m chat.Message, pressed chat.ButtonID) error {
	verb, _, _ := strings.Cut(string(pressed), "/")
	return r.edit(ref, func(ch *record.Channel, p *record.Post) bool {
		fits := slices.ContainsFunc(p.Buttons, func(b chat.Button) bool { return strings.HasPrefix(string(b.ID)+"/", verb+"/") })
		fill(ch, p, m)
		return fits
	})
}

// edit stores what change makes of a message, unless that is gone or change returns false.
func (r room) edit(ref chat.MessageRef, change func(*record.Channel, *record.Post) bool) error {
	n, err := strconv.ParseUint(string(ref), 16, 64)
	if err != nil {
		return chat.ErrUndeliverable
	}
	return r.update(func(ch *record.Channel) error {
		p, err := record.Posts.Get(ch, record.Number(n))
		if err != nil || p.Number == 0 || !change(ch, &p) {
			return cmp.Or(err, chat.ErrUndeliverable)
		}
		record.Posts.Put(ch, record.Number(n), p)
		return nil
	})
}

func fill(ch *record.Channel, p *record.Post, m chat.Message) {
	dropFiles(ch, p)
	p.Text, p.Buttons, p.Deadline = m.Text, m.Buttons, m.Deadline
	for _, f := range m.Files {
		key := rand.Text()
		p.Files = append(p.Files, record.PostFile{Key: key, Name: f.Name, Alt: f.Alt, Size: record.PostFiles.Put(ch, key, f.Data)})
	}
}

func dropFiles(ch *record.Channel, p *record.Post) {
	for _, f := range p.Files {
		record.PostFiles.Delete(ch, f.Key)
	}
	p.Files = nil
}

func messageOf(p record.Post) message {
	m := message{ID: chat.MessageID(record.Number(p.Number)), At: p.At, Asker: p.Asker, Text: p.Text, Deadline: p.Deadline, Buttons: p.Buttons}
	for _, f := range p.Files {
		m.Files = append(m.Files, file{Name: f.Name, Alt: f.Alt, URL: "files/" + f.Key})
	}
	return m
}

var fileKey = regexp.MustCompile(`^\w{1,40}$`)

// servePostFile serves anything but a picture as a download, so that no browser runs it.
func (s *server) servePostFile(w http.ResponseWriter, r *http.Request, v visitor) error {
	if !s.limits.mayLookUp(v) {
		return errTooFast
	}
	ch, err := v.load()
	if err != nil {
		return err
	}
	data, err := record.PostFiles.Get(ch, fileKey.FindString(r.PathValue("file")))
	if err != nil || data == nil {
		return cmp.Or(err, error(refusal{http.StatusNotFound, "That file is no longer kept. Ask for it again."}))
	}
	if size := int64(len(data)); size > smallForm {
		if !s.limits.downloads.TryAcquire(size) {
			return errNotNow
		}
		defer s.limits.downloads.Release(size)
	}
	kind := http.DetectContentType(data)
	if kind != "image/png" && kind != "image/gif" {
		kind = "application/octet-stream"
	}
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Cache-Control", "private, max-age=86400") // A key is never used for other bytes.
	_ = write(w, data)                                        // It fails only if the browser has gone.
	return nil
}
