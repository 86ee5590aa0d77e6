// Package feed connects channels to their live screens. It makes and checks links,
// and turns the store's stream of changes into the displays that package screen serves.
//
// It reads channels from the store alone, so any process that shares the store can
// serve any channel's screen.
package feed

import (
	"crypto/subtle"
	"encoding/base64"
	"strings"

	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/screen"
	"ecobot/persist"
)

// token joins a channel's key to its secret, so that no index of links is needed.
func token(key persist.Channel, secret string) string {
	return base64.RawURLEncoding.EncodeToString([]byte(key.Platform+" "+key.ID)) + "-" + secret
}

// channelOf returns the channel that a token claims to be for.
func channelOf(token string) (persist.Channel, bool) {
	const longest = 400
	end := strings.LastIndex(token, "-")
	if end < 0 || len(token) > longest {
		return persist.Channel{}, false
	}
	key, err := base64.RawURLEncoding.DecodeString(token[:end])
	platform, id, found := strings.Cut(string(key), " ")
	return persist.Channel{Platform: platform, ID: id}, err == nil && found && platform != "" && id != "" && reply.Clip(string(key), longest) == string(key)
}

// open loads the channel whose present token is the given one.
func (f *Feed) open(given string) (*record.Channel, error) {
	key, ok := channelOf(given)
	if !ok {
		return nil, screen.ErrNoScreen
	}
	ch, err := record.Load(f.store, key)
	if err != nil {
		return nil, err
	}
	if secret := ch.Room.Screen; secret == "" || subtle.ConstantTimeCompare([]byte(given), []byte(token(key, secret))) != 1 {
		return nil, screen.ErrNoScreen
	}
	return ch, nil
}

// Link returns the address of a channel's screen on a server. The channel must have one.
func Link(server string, ch *record.Channel) string {
	return server + screen.Path + "#" + Token(ch)
}

// Token returns that of a channel's screen, or "" if it has none.
func Token(ch *record.Channel) string {
	if ch.Room.Screen == "" {
		return ""
	}
	return token(ch.Key(), ch.Room.Screen)
}
