package bottest

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"ecobot/bot/chat"
)

// Sent is a message that the bot sent.
type Sent struct {
	chat.Message
	Channel chat.ChannelID
	ID      string
	Update  bool // it replaced the message whose button was pressed
	At      time.Time
}

var titleStep = regexp.MustCompile(`world · step ([\d,]+)`)

// Step returns the step in a board's title, or -1.
func (m Sent) Step() int {
	match := titleStep.FindStringSubmatch(m.Text)
	if match == nil {
		return -1
	}
	n, _ := strconv.Atoi(strings.ReplaceAll(match[1], ",", ""))
	return n
}

// Labels lists the labels of the message's buttons.
func (m Sent) Labels() []string {
	var labels []string
	for _, b := range m.Buttons {
		labels = append(labels, b.Label)
	}
	return labels
}

// Replies are all that one request got. Their checks end the test if they fail.
type Replies struct {
	All []Sent

	form *chat.Form
	t    testing.TB
	what string
}

// Text joins the replies' texts.
func (r Replies) Text() string {
	var texts []string
	for _, m := range r.All {
		texts = append(texts, m.Text)
	}
	return strings.Join(texts, "\n")
}

// Has checks that the replies hold each text, and returns the last of them.
func (r Replies) Has(wants ...string) Sent {
	r.t.Helper()
	for _, want := range wants {
		if !strings.Contains(r.Text(), want) {
			r.t.Fatalf("%s: want %q, got:\n%s", r.what, want, r.Text())
		}
	}
	if len(r.All) == 0 {
		r.t.Fatalf("%s: no reply", r.what)
	}
	return r.All[len(r.All)-1]
}

// Privately is Has, for one reply that only the asker sees.
func (r Replies) Privately(wants ...string) Sent {
	r.t.Helper()
	m := r.Has(wants...)
	if len(r.All) != 1 || !m.Private {
		r.t.Fatalf("%s: want one private reply, got %+v", r.what, r.All)
	}
	return m
}

// Lacks checks that the replies hold none of the texts, and returns them.
func (r Replies) Lacks(texts ...string) Replies {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(r.Text(), text) {
			r.t.Fatalf("%s: want no %q, got:\n%s", r.what, text, r.Text())
		}
	}
	return r
}

// None checks that there was no reply.
func (r Replies) None() {
	r.t.Helper()
	if len(r.All) > 0 {
		r.t.Fatalf("%s: want nothing, got:\n%s", r.what, r.Text())
	}
}

// Form checks that the only answer was a form, and returns it.
func (r Replies) Form() chat.Form {
	r.t.Helper()
	if r.None(); r.form == nil {
		r.t.Fatalf("%s: no form", r.what)
	}
	return *r.form
}
