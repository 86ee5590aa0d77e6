package homework

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

const (
	usualTime   = 7 * 24 * time.Hour
	longestTime = 366 * 24 * time.Hour
)

var (
	// dueOption takes in the second word of "due=2 weeks" and of "due=2030-01-15 17:00".
	dueOption   = regexp.MustCompile(`(?i)(?:^|\s)due(?:\s*[=:]\s*|\s+)(\S+ \d\d?:\d\d\S*|[\d.]+ (?:min|hour|day|week)s?\b|\S*)`)
	mention     = regexp.MustCompile(`<?@[^\s,<>]+>?`)
	joiningWord = regexp.MustCompile(`(?i)\b(for|and)\b`)

	errNoZone = sim.Errorf("I need your class's time zone to read a date. Name its largest city once, as in `/eco room zone Europe/Paris`, and then type this again.")
)

// dueFor returns a person's deadline. An extension never brings it forward.
func (h *Homework) dueFor(user string) time.Time {
	if own := h.Extensions[chat.UserID(user)]; own.After(h.Due) {
		return own
	}
	return h.Due
}

func (h *Homework) isLate(m Mark) bool { return m.At.After(h.dueFor(m.ID)) }

// senderZone may cost a call to the platform.
func senderZone(c *channel.Call) string {
	if c.LookUpZone == nil {
		return ""
	}
	return c.LookUpZone(c.Ctx)
}

// zoneOf returns the room's time zone, or else a host's, or nil if neither is known.
func zoneOf(ch *record.Channel, hosts string) *time.Location {
	if name := cmp.Or(ch.Room.Zone, hosts); name != "" {
		zone, _ := time.LoadLocation(name) // A name that a platform made up is as good as none.
		return zone
	}
	return nil
}

func (t task) inZone(at time.Time) time.Time {
	return at.In(cmp.Or(zoneOf(t.channel, t.Zone), time.UTC))
}

func (t task) dueDay() string { return t.inZone(t.Due).Format("2 Jan") }

// describeDeadline states the class's deadline, or a student's.
func (t task) describeDeadline(due time.Time) string {
	at := t.inZone(due).Format("Mon 2 Jan 15:04 MST")
	switch left := time.Until(due); {
	case t.Closed:
		return "Work from after " + at + " is marked as late. The homework is closed, and takes no more until `/eco homework reopen`."
	case left > 0:
		return fmt.Sprintf("Due in %s, on %s. Later work is marked as late.", reply.Span(left), at)
	}
	return "It was due on " + at + ". Work is still taken, and marked as late."
}

// parseDue reads a deadline: a time from now, or a date. With no hour, a date lasts to the
// end of its day. The zone may be nil.
func parseDue(text string, now time.Time, zone *time.Location) (time.Time, error) {
	text = strings.TrimRight(text, ",.")
	spelled := strings.ToUpper(strings.Replace(text, " ", "T", 1))
	const restOfMinute = time.Minute - time.Second // Work that is due at 23:59 may come during that minute.
	var due time.Time
	if d, ok := syntax.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", ""))); ok && !syntax.IsNumber(text) || spelled == "NOW" {
		due = now.Add(d).Truncate(time.Second)
	} else if at, err := time.Parse("2006-01-02T15:04Z07:00", spelled); err == nil {
		due = at.Add(restOfMinute)
	}
	for _, local := range []string{spelled, spelled + "T23:59"} {
		if at, err := time.ParseInLocation("2006-01-02T15:04", local, cmp.Or(zone, time.UTC)); err == nil && zone == nil {
			return due, errNoZone
		} else if err == nil {
			due = at.Add(restOfMinute)
		}
	}
	switch {
	case due.IsZero():
		return due, sim.Errorf("`due` takes a time from now, such as `due=45m`, `due=3d` or `due=2w`, or a date, such as `due=%s` or `due=%[1]s 17:00`. It cannot read %s.",
			now.Add(usualTime).Format(time.DateOnly), sim.Quote(text))
	case due.Sub(now).Abs() > longestTime:
		return due, sim.Errorf("A deadline must lie within a year of today, and %s does not. Try `due=7d`.", sim.Quote(text))
	}
	return due.UTC(), nil
}

// moveDeadline answers `homework due`, for the class or for the students who are mentioned.
func moveDeadline(c *channel.Call, typed string, mentions []string) error {
	var students []record.Person
	for _, word := range mentions {
		user, found := c.FindUser(c.Ctx, strings.TrimSuffix(word, "."))
		if !found {
			return sim.Errorf("Name the student with a mention, picked from the list that `@` brings up: `/eco homework due=2d @name`.")
		}
		students = append(students, channel.Person(user.ID, user.Name))
	}
	typed, zone := strings.Trim(joiningWord.ReplaceAllString(typed, ""), "=:, "), senderZone(c)
	return changeLatest(c, func(t task) (string, chat.Message, error) {
		t.Zone = cmp.Or(zone, t.Zone)
		due, err := parseDue(typed, c.Arrived, zoneOf(t.channel, t.Zone))
		if len(students) > 0 && err == nil {
			m, err := t.extend(students, due)
			return "changed an extension for", m, err // The log is public, so it does not say whose.
		}
		t.Due = due
		return "moved the deadline of", chat.Message{Text: t.title() + " has a new deadline.\n" + t.describeDeadline(due), Deadline: due, Buttons: t.buttons()}, err
	})
}

// extend gives some students a deadline of their own or, if it is no later, the class's again.
func (t task) extend(students []record.Person, due time.Time) (chat.Message, error) {
	if t.Extensions == nil {
		t.Extensions = map[chat.UserID]time.Time{}
	}
	var names []string
	for _, p := range students {
		if t.Extensions[chat.UserID(p.ID)] = due; !due.After(t.Due) {
			delete(t.Extensions, chat.UserID(p.ID))
		}
		names = append(names, reply.NameOf(p))
	}
	if len(t.Extensions) > MaxPeople {
		return chat.Message{}, sim.Errorf("A homework has extensions for at most %s. Move the class's deadline instead.", people(MaxPeople))
	}
	text := fmt.Sprintf("%s is extended for %s, who will see that in `/eco homework`.", t.title(), strings.Join(names, ", "))
	if !due.After(t.Due) {
		text, due = fmt.Sprintf("That is no later than the class's deadline, so there is no extension for %s.", strings.Join(names, ", ")), t.Due
	}
	return chat.Message{Text: text + "\n" + t.describeDeadline(due), Deadline: due, Private: true}, nil
}
