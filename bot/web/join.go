package web

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"strings"
	"time"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/persist"
)

var (
	errWrongCode = refusal{http.StatusNotFound, "That code is wrong, or has expired. Check it against the one on the screen."}
	errLocked    = refusal{http.StatusForbidden, "This class is locked. Ask your teacher to let you in."}
	// errNameNeeded tells the page that the code is right, and that it should ask who is there.
	errNameNeeded = refusal{http.StatusPreconditionRequired, "Fill in your name."}
)

// followCode sends a browser on to the page of a code's channel.
func (s *server) followCode(w http.ResponseWriter, r *http.Request) {
	typed := cmp.Or(r.PathValue("code"), r.URL.Query().Get("code"))
	code := record.ReadCode(typed[strings.LastIndex(strings.TrimRight(typed, "/"), "/")+1:]) // The whole link may be pasted.
	root := strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)
	key, err := s.findCode(r, code)
	if err != nil {
		refused := s.refuse(err)
		serveFront(w, refused.status, front{Root: root, Code: code, Trouble: refused.text})
		return
	}
	// http.Redirect would make this absolute, and so lose a proxy's prefix.
	w.Header().Set("Location", root+"class/"+pathKey(key)+"/#"+string(code))
	w.WriteHeader(http.StatusSeeOther)
}

// findCode is the one way to learn whether a code is right, so it is where guessing is limited.
func (s *server) findCode(r *http.Request, code record.Code) (persist.Channel, error) {
	from := s.limits.guesser(s.addressOf(r))
	if !from.mayTry(code) {
		return persist.Channel{}, errGuessing
	}
	key, found, err := record.FindCode(s.bot.Store(), code)
	if err == nil && !found {
		return key, errWrongCode
	}
	if err == nil {
		from.wasRight(code)
	}
	return key, err
}

// join lets a browser in as the guest that it was before, or else as a new one.
func (s *server) join(w http.ResponseWriter, r *http.Request) error {
	room, err := s.roomOf(r)
	if err != nil {
		return err
	}
	if err := readForm(w, r, smallForm); err != nil {
		return err
	}
	a := arrival{code: record.ReadCode(r.PostFormValue("code")), name: r.PostFormValue("name")}
	// A browser gets its secret before it gives a name, so that a second press of Join, or
	// one whose answer was lost, finds the guest whom the first has made.
	if a.id, a.secret = readGuestCookie(r); a.secret == "" {
		a.secret = rand.Text()
		s.setCookie(w, guestCookie, "."+a.secret)
	}
	if key, err := s.findCode(r, a.code); err != nil || key != room.key {
		return cmp.Or(err, error(errWrongCode))
	}
	if !s.limits.mayJoin(room.key) {
		return errNotNow
	}
	var g record.Guest
	var secret string
	err = room.update(func(ch *record.Channel) (err error) {
		g, secret, err = a.admit(ch)
		return err
	})
	if err == nil {
		s.setCookie(w, guestCookie, g.ID+"."+secret)
	}
	return err
}

// An arrival is a browser that has a code which was made for the channel.
type arrival struct {
	code       record.Code
	name       string
	id, secret string // from its cookie
}

// admit returns the guest that the browser now is, and the secret of their session.
func (a arrival) admit(ch *record.Channel) (g record.Guest, secret string, err error) {
	invitation, err := record.Invitations.Get(ch, "")
	if err != nil {
		return g, "", err
	}
	if invitation.Code != a.code {
		return a.admitReturning(ch)
	}
	g, err = record.Guests.Get(ch, cmp.Or(a.id, guestID(a.secret)))
	wasTheirs := g.Session == record.Hash(a.secret)
	switch {
	case err != nil:
		return g, "", err
	case wasTheirs && !g.Ended:
		return g, a.secret, channel.ErrUnchanged
	case wasTheirs && record.NameKey(a.name) == record.NameKey(g.Name):
		g.Ended = false
		record.Guests.Put(ch, g.ID, g)
		return g, a.secret, nil
	case invitation.Locked && (!wasTheirs || a.name != ""):
		return g, "", errLocked
	case a.name == "":
		return g, "", errNameNeeded
	}
	if secret = a.secret; a.id != "" || g.ID != "" { // It has been somebody else's.
		secret = rand.Text()
	}
	g = record.Guest{Person: record.Person{ID: guestID(secret)}, Joined: time.Now().UTC(), Session: record.Hash(secret)}
	err = ch.NameGuest(&g, a.name)
	return g, secret, err
}

// admitReturning takes a code that a host has made for one guest, and uses it up.
func (a arrival) admitReturning(ch *record.Channel) (record.Guest, string, error) {
	guests, err := record.Guests.All(ch, "")
	for _, g := range guests {
		if g.Return == record.Hash(string(a.code)) {
			secret := rand.Text()
			g.Session, g.Ended, g.Return = record.Hash(secret), false, ""
			record.Guests.Put(ch, g.ID, g)
			return g, secret, nil
		}
	}
	return record.Guest{}, "", cmp.Or(err, error(errWrongCode))
}

// guestID is made from a guest's first secret, so that nobody can choose theirs.
func guestID(secret string) string { return record.GuestPrefix + record.Hash("id " + secret)[:16] }

// leave signs a guest out of a device that somebody else will use.
func (s *server) leave(w http.ResponseWriter, _ *http.Request, v visitor) error {
	err := v.update(func(ch *record.Channel) error {
		g, err := record.Guests.Get(ch, v.ID)
		if err != nil || g.Session != v.session {
			return cmp.Or(err, channel.ErrUnchanged)
		}
		g.Session = ""
		record.Guests.Put(ch, g.ID, g)
		return nil
	})
	if err == nil {
		s.setCookie(w, guestCookie, "")
	}
	return err
}
