package slack

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"ecobot/bot/chat"

	"github.com/slack-go/slack"
)

const (
	triggerLife = 3 * time.Second
	inputID     = "answer" // the action id of every field's input
)

// An origin is the press that opened a form. A submission names no channel and has
// no response URL, so the form carries these in its private metadata, which Slack
// keeps from people's clients.
type origin struct {
	Scope     scope
	Channel   chat.ChannelID
	Thread    string
	Message   chat.MessageID
	Ephemeral bool
	Tag       tag
	Hook      hook
	Fields    int
}

// OpenForm implements [chat.FormOpener]. It tries once, since a trigger would not
// outlast a pause.
func (r *responder) OpenForm(ctx context.Context, f chat.Form) error {
	if r.trigger == "" {
		return fmt.Errorf("only a press can open a form: %w", errors.ErrUnsupported)
	}
	ctx, cancel := context.WithTimeout(ctx, triggerLife)
	defer cancel()
	from := origin{r.scope, r.channel, r.thread, r.message, r.ephemeral, r.tag, r.hook, len(f.Fields)}
	if _, err := r.api.OpenViewContext(ctx, string(r.trigger), modal(f, from)); err != nil {
		r.log.Warn("cannot open a form", "error", redact(err))
		return errors.Join(redact(err), errors.ErrUnsupported)
	}
	return nil
}

func modal(f chat.Form, from origin) slack.ModalViewRequest {
	metadata, _ := json.Marshal(from) // Strings, numbers and a time near now always marshal.
	view := slack.ModalViewRequest{
		Type: slack.VTModal, Title: plainText(f.Title, 24), Submit: plainText("Send", 24),
		CallbackID: string(f.ID), PrivateMetadata: string(metadata),
	}
	for i, field := range f.Fields {
		block := &slack.InputBlock{Type: slack.MBTInput, BlockID: strconv.Itoa(i), Label: plainText(field.Label, 2000), Optional: field.Optional}
		if field.File {
			block.Element, block.Hint = slack.NewFileInputBlockElement(inputID).WithMaxFiles(1), plainText(field.Hint, 2000)
		} else {
			block.Element = slack.NewPlainTextInputBlockElement(plainText(field.Hint, 150), inputID).
				WithInitialValue(fmt.Sprintf("%.*s", field.MaxLength(), field.Value)).WithMaxLength(field.MaxLength()).WithMultiline(field.Long)
		}
		view.Blocks.BlockSet = append(view.Blocks.BlockSet, block)
	}
	return view
}

// plainText returns nil for "", since Slack refuses an empty text.
func plainText(text string, most int) *slack.TextBlockObject {
	if text == "" {
		return nil
	}
	return slack.NewTextBlockObject(slack.PlainTextType, fmt.Sprintf("%.*s", most, text), false, false)
}

// A submittedView is a form that has been filled in.
type submittedView struct {
	Form     chat.ButtonID `json:"callback_id"`
	Metadata string        `json:"private_metadata"`
	State    struct {
		Values map[string]map[string]struct { // by block id, then by action id
			Value string
			Files []file
		}
	}
}

// onSubmit answers a form, which the envelope's acknowledgement has closed.
func (a *adapter) onSubmit(ctx context.Context, in interaction) {
	var from origin
	if err := json.Unmarshal([]byte(in.View.Metadata), &from); err != nil || from.Channel == "" {
		a.log.Warn("a form came back without its channel", "error", cmp.Or(err, errors.New("it is empty")))
		return
	}
	w, err := a.inScope(from.Scope)
	if err != nil {
		a.turnAway(ctx, from.Hook.URL, string(from.Scope), err)
		return
	}
	req := chat.Request{ID: in.Trigger, Via: chat.Submit, Button: in.View.Form, Message: from.Message}
	for i := range min(from.Fields, len(in.View.State.Values)) {
		input := in.View.State.Values[strconv.Itoa(i)][inputID]
		req.Fields = append(req.Fields, input.Value)
		req.Files = append(req.Files, w.uploads(ctx, input.Files)...)
	}
	r := &responder{
		workspace: w, place: place{from.Channel, from.Thread}, user: in.User.ID, hook: from.Hook,
		message: from.Message, ephemeral: from.Ephemeral, tag: from.Tag,
	}
	r.submit(ctx, in.User.Username, req)
}
