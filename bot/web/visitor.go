package web

import (
	"encoding/base64"
	"net/http"
	"regexp"
	"strings"
	"time"

	"ecobot/bot"
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/persist"
)

// The cookies' paths are left to the browser, which takes the folder of the address that set
// them. So a guest's is for one channel, and the teacher's is for all of /teach.
const (
	guestCookie   = "eco-guest"   // the guest's id, a dot, and a secret
	teacherCookie = "eco-teacher" // a secret
	cookieLasts   = 365 * 24 * time.Hour
)

// A room is a channel, with the port that it is reached by.
type room struct {
	key  persist.Channel
	port *bot.Port
}

// A visitor is somebody whose browser has been let into a room.
type visitor struct {
	room
	record.Person
	session string // as it is stored
	teacher bool
}

// A finder says who has sent a request. Its error is errSignedOut if that is nobody.
type finder func(*http.Request, room) (visitor, error)

// pathKey spells a channel's key for an address.
func pathKey(key persist.Channel) string {
	return base64.RawURLEncoding.EncodeToString([]byte(key.Platform + " " + key.ID))
}

// roomOf returns the room that a request's address names.
func (s *server) roomOf(r *http.Request) (room, error) {
	const longest = 300
	spelt, err := base64.RawURLEncoding.DecodeString(r.PathValue("key"))
	platform, id, _ := strings.Cut(string(spelt), " ")
	if err != nil || id == "" || reply.Clip(id, longest) != id {
		return room{}, errSignedOut
	}
	port := s.bot.Port(platform)
	if port == nil { // It may be about to connect.
		return room{}, errNotNow
	}
	return room{persist.Channel{Platform: platform, ID: id}, port}, nil
}

func (r room) id() chat.ChannelID { return chat.ChannelID(r.key.ID) }

// isClass says whether the room has no chat service, and so keeps its own messages.
func (r room) isClass() bool { return r.key.Platform == platformName }

func (r room) load() (*record.Channel, error) { return r.port.Core.Channels.Load(r.id()) }

func (r room) update(f func(*record.Channel) error) error {
	return r.port.Core.Channels.Update(r.id(), f)
}

// asVisitor guards a handler that only somebody who has been let in may use.
func (s *server) asVisitor(find finder, h func(http.ResponseWriter, *http.Request, visitor) error) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		room, err := s.roomOf(r)
		if err != nil {
			return err
		}
		v, err := find(r, room)
		if err != nil {
			return err
		}
		return h(w, r, v)
	})
}

func (s *server) findGuest(r *http.Request, room room) (visitor, error) {
	id, secret := readGuestCookie(r)
	ch, err := room.load()
	if err != nil {
		return visitor{}, err
	}
	g, err := record.Guests.Get(ch, id)
	if err == nil && !g.HasSession(record.Hash(secret)) {
		err = errSignedOut
	}
	return visitor{room: room, Person: g.Person, session: g.Session}, err
}

var guestCookieValue = regexp.MustCompile(`^([\w-]{0,40})\.(\w{26,64})$`)

// readGuestCookie returns nothing for a cookie that is not of our making. The id is "" until
// its browser has joined.
func readGuestCookie(r *http.Request) (id, secret string) {
	if m := guestCookieValue.FindStringSubmatch(cookie(r, guestCookie)); m != nil {
		return m[1], m[2]
	}
	return "", ""
}

func cookie(r *http.Request, name string) string {
	if c, err := r.Cookie(name); err == nil {
		return c.Value
	}
	return ""
}

// setCookie removes the cookie if the value is "".
func (s *server) setCookie(w http.ResponseWriter, name, value string) {
	c := http.Cookie{
		Name: name, Value: value, MaxAge: int(cookieLasts.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: strings.HasPrefix(s.config.PublicURL, "https:"),
	}
	if value == "" {
		c.MaxAge = -1
	}
	http.SetCookie(w, &c)
}
