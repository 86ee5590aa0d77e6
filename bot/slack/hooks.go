package slack

import (
	"context"
	"errors"
	"sync"
	"time"

	"ecobot/bot/chat"

	"github.com/slack-go/slack"

	"ecobot/bot/internal/recent"
)

// A hook is a response URL, which comes with each slash command and press. It
// reaches the channel whether or not the bot is a member, and is outside the
// limits on posting and editing, but works only five times in half an hour. A
// press's hook can also replace the pressed message; a command's can replace nothing.
type hook struct {
	URL   string    `json:"url"`
	Until time.Time `json:"until"`
	Used  int       `json:"used"` // as of when it was stored
}

const (
	hookUses = 5
	hookLife = 29 * time.Minute // a minute short, for delays and clocks
)

var errSpent = errors.New("the response URL is used up or too old")

// hooks counts the uses of response URLs, and remembers those that may help in a
// channel that the bot has not joined. Where it has none it gives the zero hook, which is spent.
type hooks struct {
	sender  *client
	latest  *recent.Map[chat.ChannelID, hook] // by scoped id
	pressed *recent.Map[tag, hook]            // from the latest press on each tagged message

	mu   sync.Mutex // guards the counts
	used *recent.Map[string, int]
}

func newHooks(c *client, remembered int) *hooks {
	return &hooks{
		sender:  c,
		latest:  recent.New[chat.ChannelID, hook](remembered),
		pressed: recent.New[tag, hook](remembered),
		used:    recent.New[string, int](remembered),
	}
}

// receive notes a new response URL.
func (hs *hooks) receive(channel chat.ChannelID, url string) hook {
	h := hook{URL: url, Until: time.Now().Add(hookLife)}
	hs.latest.Put(channel, h)
	return h
}

// respond sends a message through a hook, unless that leaves it fewer than keep
// uses, and brings h.Used up to date.
func (hs *hooks) respond(ctx context.Context, h *hook, keep int, w *slack.WebhookMessage) error {
	return hs.sender.call(ctx, "response URL", func() error {
		if !hs.take(h, keep) {
			return errSpent
		}
		err := slack.PostWebhookCustomHTTPContext(ctx, h.URL, hs.sender.http, w)
		if err != nil {
			hs.giveBack(h)
		}
		return err
	})
}

func (hs *hooks) take(h *hook, keep int) bool {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	used, _ := hs.used.Get(h.URL)
	h.Used = max(h.Used, *used)
	if h.URL == "" || time.Now().After(h.Until) || h.Used+keep >= hookUses {
		return false
	}
	h.Used++
	*used = h.Used
	return true
}

// giveBack keeps an outage from using a hook up. If Slack did count the attempt,
// it will say so.
func (hs *hooks) giveBack(h *hook) {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	used, _ := hs.used.Get(h.URL)
	*used--
	h.Used--
}
