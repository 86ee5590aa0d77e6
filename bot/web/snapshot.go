package web

import (
	"cmp"
	"context"
	"slices"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/feed"
	"ecobot/persist"
)

// A snapshot is a room as its pages show it at one moment. It never changes once it is made.
type snapshot struct {
	channel  *record.Channel
	register register
	guests   map[string]record.Guest // by id, as are the points
	points   map[string]int
	world    world

	forAll, forHosts, forTeacher []event
}

// These are the events' values, which static/api.js declares too.
type (
	self struct {
		Name    string `json:"name"`
		Host    bool   `json:"host"`
		Points  int    `json:"points"`
		Species *int   `json:"species,omitempty"` // the id of their own
		// These only spare them controls that would be refused.
		MayChange  bool `json:"mayChange"`
		MayPlay    bool `json:"mayPlay"`
		MayPropose bool `json:"mayPropose"`
	}
	roomState struct {
		Name   string      `json:"name,omitempty"`
		Screen string      `json:"screen,omitempty"` // the token of the stream that everybody shares
		Mode   record.Mode `json:"mode"`
	}
	invitation struct {
		Code    record.Code `json:"code,omitempty"`
		Server  string      `json:"server"`
		Expires time.Time   `json:"expires"`
		Locked  bool        `json:"locked"`
	}
	person struct {
		Name   string `json:"name"`
		Host   bool   `json:"host,omitempty"`
		Points int    `json:"points,omitempty"`
	}
	lesson struct {
		record.Lesson
		Running bool `json:"running"`
		Awaits  bool `json:"awaits"` // Next will close the round that the latest step opened
	}
	school struct {
		Classes []class `json:"classes"` // with their keys for ids
		Devices int     `json:"devices"`
	}
)

// eventsFor returns what a visitor may see, unless their session has ended.
func (s *snapshot) eventsFor(v visitor) (events []event, admitted bool) {
	who := access.Actor{Person: v.Person, Host: v.teacher || s.channel.Room.Names(v.ID)}
	if g := s.guests[v.ID]; !v.teacher {
		who.Person, admitted = g.Person, g.HasSession(v.session)
	}
	me := self{Name: who.Name, Host: who.Host, Points: s.points[v.ID]}
	me.MayChange, me.MayPlay, me.MayPropose = s.may(who, access.ToChange), s.may(who, access.ToPlay), s.may(who, access.ToPropose)
	if len(s.world.owned) > 0 {
		me.Species = s.world.owned[channel.Owner(s.channel, who.Person).ID]
	}
	events = append([]event{newEvent("me", "", me)}, s.forAll...)
	if who.Host {
		events = append(events, s.forHosts...)
	}
	if v.teacher {
		return append(events, s.forTeacher...), s.register.admits(v)
	}
	return events, admitted
}

func (s *snapshot) may(who access.Actor, r access.Right) bool {
	return access.Check(s.channel, who, r) == nil
}

// snapshot reads the room. It keeps what the last one knew of a world that has not changed.
func (r room) snapshot(ctx context.Context, last *snapshot) (s *snapshot, err error) {
	s = &snapshot{world: last.world}
	if s.channel, err = r.load(); err != nil {
		return nil, err
	}
	if was, is := last.channel, s.channel; was == nil || was.Revision != is.Revision || was.HidesTotals() || (was.Play == nil) != (is.Play == nil) {
		s.world = r.readWorld(ctx, s.channel, last.world)
	}
	s.forAll, s.forHosts = []event{newEvent("world", "", s.world)}, []event{newEvent("options", "", s.world.options)}
	state := roomState{Screen: feed.Token(s.channel), Mode: s.channel.Room.Mode}
	if r.isClass() {
		if state.Name, err = s.readClass(r.port.Core.Channels.Store); err != nil {
			return nil, err
		}
	}
	s.forAll = append(s.forAll, newEvent("room", "", state))
	return s, cmp.Or(s.readPeople(), s.readLesson(), s.readAnswers())
}

// readClass reads what only a school's classes have.
func (s *snapshot) readClass(store *persist.Store) (name string, err error) {
	if s.register, _, err = readRegister(store); err != nil {
		return "", err
	}
	shown := school{Devices: len(s.register.Sessions)}
	for _, c := range s.register.Classes {
		if shown.Classes = append(shown.Classes, class{pathKey(c.key()), c.Name}); c.key() == s.channel.Key() {
			name = c.Name
		}
	}
	s.forTeacher = []event{newEvent("school", "", shown)}

	posts, err := record.Posts.All(s.channel, "")
	ids := []chat.MessageID{}
	for _, p := range posts {
		m := messageOf(p)
		s.forAll, ids = append(s.forAll, newEvent("post", string(m.ID), m)), append(ids, m.ID)
	}
	s.forAll = append(s.forAll, newEvent("posts", "", ids))
	return name, err
}

func (s *snapshot) readPeople() error {
	guests, err := s.channel.PresentGuests()
	if err != nil {
		return err
	}
	scores, err := record.Scores.All(s.channel, "")
	if err != nil {
		return err
	}
	s.guests, s.points = map[string]record.Guest{}, map[string]int{}
	for _, score := range scores {
		s.points[score.ID] = score.Points
	}
	people := []person{}
	for _, g := range guests {
		s.guests[g.ID], people = g, append(people, person{g.Name, s.channel.Room.Names(g.ID), s.points[g.ID]})
	}
	i, err := record.Invitations.Get(s.channel, "")
	s.forHosts = append(s.forHosts, newEvent("people", "", people), newEvent("invitation", "", invitation(i)))
	return err
}

func (s *snapshot) readLesson() error {
	l, err := record.Lessons.Get(s.channel, "")
	s.forHosts = append(s.forHosts, newEvent("lesson", "", lesson{l, l.IsRunning(s.channel.Round), l.Awaits(s.channel.Round)}))
	return err
}

// readAnswers reads those that were kept of the latest round, in the order that they came.
func (s *snapshot) readAnswers() error {
	answers, err := record.KeptAnswers.All(s.channel, record.Group(s.channel.LastRound))
	slices.SortFunc(answers, func(a, b record.KeptAnswer) int { return a.Number - b.Number })
	s.forHosts = append(s.forHosts, newEvent("answers", "", answers))
	return err
}
