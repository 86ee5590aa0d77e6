package record

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"ecobot/sim"
)

const (
	// MaxGuests is how many guests a channel may have, not counting those who were removed.
	MaxGuests = 2000
	// MaxGuestName is the most code points in a guest's name.
	MaxGuestName = 32
	// GuestPrefix starts a guest's id, so that marks and exports say how they came.
	GuestPrefix = "guest-"
)

// A Guest is a member who has joined from a browser, with no account on the channel's platform.
type Guest struct {
	Person
	Joined  time.Time `json:"joined"`
	Session string    `json:"session,omitempty"` // the [Hash] of the secret in their browser's cookie
	// Ended is set once that session is of use only with the code of a later invitation.
	Ended   bool   `json:"ended,omitempty"`
	Removed bool   `json:"removed,omitempty"` // They are kept so that a host can still erase them.
	Return  string `json:"return,omitempty"`  // the [Hash] of a code that makes another browser theirs
}

var (
	// Guests are filed by their ids.
	Guests = PerPerson[Guest]("guest/")
	// guestNames holds the id of each guest who has not been removed, under their [NameKey].
	guestNames = Mentioning("guest-name/", func(_ string, id *string, user string) Fate {
		if *id == user {
			return Erased
		}
		return Kept
	})
)

// Hash is how a secret is stored, so that a copy of the store lets nobody in.
func Hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// HasSession says whether a browser's session, given as its [Hash], is the guest's and still good.
func (g Guest) HasSession(hash string) bool { return g.Session == hash && !g.Ended }

// lookalikes turns the Cyrillic and Greek letters that pass for Latin ones in either case into
// those, and i into the l that its capital passes for.
var lookalikes = strings.NewReplacer(strings.Fields("i l " +
	"а a в b с c е e н h і l ј j к k м m о o р p ѕ s т t х x у y " +
	"α a β b ε e η h ι l κ k μ m ν n ο o ρ p τ t χ x υ y ζ z")...)

// NameKey is the same for names that a class would take for one another. It is "" for
// a name with no letter or digit.
func NameKey(name string) string {
	return strings.Map(func(r rune) rune {
		isAccent := r >= 0x300 && r <= 0x36f
		if isAccent || !unicode.In(r, unicode.L, unicode.M, unicode.N) ||
			unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, lookalikes.Replace(cases.Fold().String(norm.NFKD.String(name))))
}

// FindGuest returns the guest with a name, who is zero if there is none. One who has been
// removed is found only if nobody has the name now.
func (c *Channel) FindGuest(name string) (Guest, error) {
	key := NameKey(name)
	switch id, err := guestNames.Get(c, key); {
	case err != nil:
		return Guest{}, err
	case id != "":
		return Guests.Get(c, id)
	}
	guests, err := Guests.All(c, "")
	for _, g := range guests {
		if NameKey(g.Name) == key {
			return g, nil
		}
	}
	return Guest{}, err
}

// NameGuest stores a guest under a name as somebody typed it, or says to them why it will not do.
func (c *Channel) NameGuest(g *Guest, typed string) error {
	name := strings.Join(strings.Fields(norm.NFC.String(typed)), " ")
	key := NameKey(name)
	switch {
	case len([]rune(name)) > MaxGuestName:
		return sim.Errorf("That name is too long. Use at most %d characters.", MaxGuestName)
	case !strings.ContainsFunc(key, unicode.IsLetter), strings.ContainsAny(name, "<>@`="), strings.ContainsFunc(name, isUnseen):
		return sim.Errorf("Use a name made of letters, such as Ann B.")
	}
	if err := c.checkNameIsFree(key, g.ID); err != nil {
		return err
	}
	if g.Name == "" || g.Removed {
		if names, err := guestNames.Keys(c, ""); err != nil {
			return err
		} else if len(names) >= MaxGuests {
			return sim.Errorf("This class has %s guests, which is the limit. A host can make room with `/eco room people remove NAME`.", sim.Commas(MaxGuests))
		}
	} else {
		guestNames.Delete(c, NameKey(g.Name))
	}
	g.Name, g.Removed = name, false
	guestNames.Put(c, key, g.ID)
	Guests.Put(c, g.ID, *g)
	return nil
}

// isUnseen spares the two joiners, which Persian and Indic names need.
func isUnseen(r rune) bool { return !unicode.IsGraphic(r) && r != '\u200c' && r != '\u200d' }

// checkNameIsFree looks among the guests, and those of the platform's people whom the channel knows.
func (c *Channel) checkNameIsFree(key, id string) error {
	holder, err := guestNames.Get(c, key)
	if err != nil {
		return err
	}
	members, err := c.members()
	taken := holder != "" && holder != id || key == NameKey("teacher") || key == NameKey("eco")
	for _, p := range members {
		taken = taken || NameKey(p.Name) == key
	}
	if taken {
		return sim.Errorf("That name is taken. Add an initial or, if it is your own from another device, ask your teacher for a code to get it back.")
	}
	return err
}

// members lists, with repeats, the people other than guests who host, have scores or are in the log.
func (c *Channel) members() ([]Person, error) {
	var people []Person
	add := func(p Person) {
		if !strings.HasPrefix(p.ID, GuestPrefix) {
			people = append(people, p)
		}
	}
	for _, p := range c.Room.Hosts {
		add(p)
	}
	ids, err := Scores.Keys(c, "")
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if !strings.HasPrefix(id, GuestPrefix) {
			s, err := Scores.Get(c, id)
			if err != nil {
				return nil, err
			}
			add(s.Person)
		}
	}
	log, err := c.Log()
	for _, line := range log {
		add(line.By)
	}
	return people, err
}

// RemoveGuest ends a guest's session for good, frees their name, and ends any role as a host.
func (c *Channel) RemoveGuest(g Guest) {
	if c.Room.Names(g.ID) {
		c.EditRoom(func(r *Room) { r.Hosts = slices.DeleteFunc(r.Hosts, func(p Person) bool { return p.ID == g.ID }) })
	}
	guestNames.Delete(c, NameKey(g.Name))
	Guests.Put(c, g.ID, Guest{Person: g.Person, Joined: g.Joined, Removed: true})
}

// PresentGuests lists the guests who have not been removed, the newest first.
func (c *Channel) PresentGuests() ([]Guest, error) {
	guests, err := Guests.All(c, "")
	slices.SortFunc(guests, func(a, b Guest) int { return b.Joined.Compare(a.Joined) })
	return slices.DeleteFunc(guests, func(g Guest) bool { return g.Removed }), err
}

// RenameGuest is [Channel.NameGuest] for one who has marks, answers or scores under their old name.
func (c *Channel) RenameGuest(g *Guest, typed string, features []Schema) error {
	if err := c.NameGuest(g, typed); err != nil {
		return err
	}
	c.EditRoom(func(r *Room) {
		for i := range r.Hosts {
			r.Hosts[i].rename(g.Person)
		}
	})
	for _, table := range slices.Concat([]Schema{Answers, Scores, KeptAnswers}, features) {
		if err := table.renamePerson(c, g.Person); err != nil {
			return err
		}
	}
	return nil
}

func (p *Person) rename(to Person) (isThem bool) {
	if p.ID == to.ID {
		p.Name = to.Name
	}
	return p.ID == to.ID
}

// EndInvitation ends the channel's code, and signs all its guests out.
func (c *Channel) EndInvitation() error {
	guests, err := Guests.All(c, "")
	for _, g := range guests {
		g.Ended, g.Return = true, ""
		Guests.Put(c, g.ID, g)
	}
	Invitations.Delete(c, "")
	return err
}
