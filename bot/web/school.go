package web

import (
	"context"
	"crypto/rand"
	"net/http"
	"slices"
	"strconv"
	"time"

	"ecobot/bot"
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

const (
	platformName = "web"
	maxClasses   = 50
	maxDevices   = 20 // on which the teacher is signed in
)

// theTeacher is the one person whom a school makes a host, in each of its classes.
var theTeacher = record.Person{ID: "teacher", Name: "Teacher"}

// A School is a teacher's classes, for whom browsers are the only way in.
type School struct {
	// Teacher and Students are the paths, from the root of a [Handler], of the teacher's
	// link and of the link that joins the latest class.
	Teacher, Students string
	Locked            bool // That class takes no newcomers.

	port *bot.Port
}

// OpenSchool starts the store's classes, making the first if there is none, and invites
// students to the latest. Each call replaces the teacher's link. The bot must have a ScreenURL.
func OpenSchool(ctx context.Context, b *bot.Bot) (*School, error) {
	secret := rand.Text()
	var latest class
	err := editRegister(b.Store(), func(r *register) error {
		if r.Link = record.Hash(secret); len(r.Classes) == 0 {
			r.Classes = []class{{ID: "1", Name: "Class 1"}}
		}
		latest = r.Classes[len(r.Classes)-1]
		return nil
	})
	if err != nil {
		return nil, err
	}
	port := b.Attach(platformName, chat.Limits{
		Text: 4000, File: maxFile, EditEvery: time.Second, Throttle: true, FileAdvice: fileAdvice,
	}, classes{b})
	invitation, err := room{latest.key(), port}.invite(ctx)
	if err != nil {
		port.Close()
		return nil, err
	}
	return &School{Teacher: "/teach/" + pathKey(latest.key()) + "/#" + secret, Students: invitation.Code.Link(""), Locked: invitation.Locked, port: port}, nil
}

// Close finishes the requests that were accepted.
func (s *School) Close() { s.port.Close() }

// invite has the teacher invite students, unless a code is good already. So a restart in
// the middle of a lesson changes no code, and unlocks nothing.
func (r room) invite(ctx context.Context) (record.Invitation, error) {
	current := func() (record.Invitation, error) {
		ch, err := r.load()
		if err != nil {
			return record.Invitation{}, err
		}
		return record.Invitations.Get(ch, "")
	}
	old, err := current()
	if err != nil {
		return old, err
	}
	var said lastReply
	if !old.IsLive() || !old.Locked { // An open one is renewed with this run's address.
		r.port.Handle(ctx, chat.Request{
			Channel: r.id(), User: chat.User{ID: chat.UserID(theTeacher.ID), Name: theTeacher.Name}, Text: "room invite",
			Responder: &said, IsHost: func(context.Context) (bool, error) { return true, nil },
		})
	}
	invitation, err := current()
	if err == nil && !invitation.IsLive() {
		err = sim.Errorf("%s", said.Text)
	}
	return invitation, err
}

// A lastReply is a [chat.Responder] for a request that no browser is waiting on.
type lastReply struct{ chat.Message }

func (r *lastReply) Reply(ctx context.Context, m chat.Message) (chat.MessageRef, error) {
	return "", r.Update(ctx, m)
}

func (r *lastReply) Update(_ context.Context, m chat.Message) error {
	r.Message = m
	return nil
}

var errOldLink = refusal{http.StatusUnauthorized, "This link has ended, or was not copied whole. Use the latest that `eco class` has printed."}

// signIn makes a browser the teacher's, if it has the secret of their link.
func (s *server) signIn(w http.ResponseWriter, r *http.Request) error {
	if err := readForm(w, r, smallForm); err != nil {
		return err
	}
	secret := rand.Text()
	err := editRegister(s.bot.Store(), func(reg *register) error {
		switch old := cookie(r, teacherCookie); {
		case slices.Contains(reg.Sessions, record.Hash(old)):
			secret = old
		case reg.Link != record.Hash(r.PostFormValue("code")):
			return errOldLink
		default:
			reg.Sessions = append(reg.Sessions[max(0, len(reg.Sessions)-maxDevices+1):], record.Hash(secret))
		}
		return nil
	})
	if err == nil {
		s.setCookie(w, teacherCookie, secret)
	}
	return err
}

func (s *server) findTeacher(r *http.Request, room room) (visitor, error) {
	v := visitor{room: room, Person: theTeacher, session: record.Hash(cookie(r, teacherCookie)), teacher: true}
	reg, _, err := readRegister(s.bot.Store())
	if err == nil && !reg.admits(v) {
		err = errOldLink
	}
	return v, err
}

// signOutOthers is for a teacher whose link has been seen. It ends that, too.
func (s *server) signOutOthers(_ http.ResponseWriter, _ *http.Request, v visitor) error {
	return editRegister(s.bot.Store(), func(reg *register) error {
		reg.Link, reg.Sessions = "", []string{v.session}
		return nil
	})
}

// nameClass renames the teacher's class or, if the form says so, opens another. It answers with the class's key.
func (s *server) nameClass(w http.ResponseWriter, r *http.Request, v visitor) error {
	const longest = 40
	if err := readForm(w, r, smallForm); err != nil {
		return err
	}
	c := class{ID: v.key.ID, Name: reply.Clip(r.PostFormValue("name"), longest)}
	isNew := r.PostForm.Has("new")
	err := editRegister(s.bot.Store(), func(reg *register) error {
		switch i := slices.IndexFunc(reg.Classes, func(old class) bool { return old.Name == c.Name }); {
		case c.Name == "":
			return sim.Errorf("Give the class a name, such as 9B.")
		case i >= 0 && isNew: // as after a double tap
			c = reg.Classes[i]
		case i >= 0 && reg.Classes[i].ID != c.ID:
			return sim.Errorf("Another of your classes has that name.")
		case !isNew:
			reg.Classes[reg.find(v.key)] = c
		case len(reg.Classes) == maxClasses:
			return sim.Errorf("You have %d classes, which is the limit. Empty an old one with `/eco room forget`, and rename it.", maxClasses)
		default:
			c.ID = strconv.Itoa(len(reg.Classes) + 1)
			reg.Classes = append(reg.Classes, c)
		}
		return nil
	})
	if err == nil && isNew {
		_, err = room{c.key(), v.port}.invite(r.Context())
	}
	if err != nil {
		return err
	}
	return sendJSON(w, pathKey(c.key()))
}
