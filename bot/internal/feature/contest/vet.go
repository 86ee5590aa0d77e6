package contest

import (
	"cmp"
	"slices"
	"strings"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/design"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/sim"
)

// This file lets a host see the names that have been entered, and change them before they are published.

// listEntries privately gives a host each entry's name and owner, and none of its design.
func listEntries(c *channel.Call, id uint64) error {
	c.Private = true
	ch, err := c.Load()
	if err == nil {
		err = checkHost(c, ch, id)
	}
	if err != nil {
		return err
	}
	all, err := entries(ch)
	if len(all) == 0 {
		return cmp.Or(err, c.Say("Nobody has entered yet."))
	}
	var lines []string
	for _, e := range all {
		lines = append(lines, reply.NamedBy(nameOf(e.Given), e.Called()))
	}
	const heading = "These names will be published when the contest closes. Change one with `/eco species rename OLD NEW`, or take it out with `/eco species remove NAME`."
	return c.Reply(reply.FullListing(heading, lines, "entries.txt", c.Limits))
}

func checkHost(c *channel.Call, ch *record.Channel, id uint64) error {
	switch {
	case ch.Round == nil || ch.Round.ID != id || ch.Round.Kind != name:
		return round.Closed(ch.Round)
	case !c.Actor(ch).Host:
		return access.NotForMembers("The entries are secret until the contest closes, from everybody but hosts.")
	case c.PublicOnly:
		return reply.Refusal{Reason: sim.Errorf("Everybody can see a mention. Press Entries, which is private."), Buttons: ch.Round.View.Buttons}
	case ch.Round.IsDue():
		return access.NotDuring(ch.Round, "That must wait")
	}
	return nil
}

func nameOf(e entry) string {
	name, _, _ := strings.Cut(e.Design, " ")
	return name
}

// vet renames or removes every entry that has a name.
func vet(rounds *round.Rounds, c *channel.Call, id uint64, verb, args string) (err error) {
	c.Private = true
	from, to := strings.ReplaceAll(args, " ", "-"), ""
	if verb == "rename" {
		if from, to, err = design.ParseRename(args); err != nil {
			return err
		}
	}
	var named []round.Answer[entry]
	err = c.Commit(func(ch *record.Channel) (err error) {
		if err := checkHost(c, ch, id); err != nil {
			return err
		}
		named, err = entries(ch)
		if named = slices.DeleteFunc(named, func(e round.Answer[entry]) bool { return !strings.EqualFold(nameOf(e.Given), from) }); len(named) == 0 {
			return cmp.Or(err, sim.Errorf("No entry is called %s. `/eco species` lists them.", sim.Quote(from)))
		}
		rounds.Refresh(c, ch)
		return kind.Edit(ch.Round, func(r round.Round[contest]) error {
			for _, e := range named {
				if to == "" {
					e.Given = entry{Name: "Entry"}
					r.State.Removed++
				} else {
					e.Given = entry{Design: to + strings.TrimPrefix(e.Given.Design, nameOf(e.Given)), Name: to}
					err = cmp.Or(err, checkEntry(c.Job, ch, r.State, e))
				}
				err = cmp.Or(err, round.Amend(ch, e))
			}
			return err
		})
	})
	switch {
	case err != nil:
		return err
	case to == "":
		return c.Say("Took out %s called %s. Its owner may enter again, under the name `Entry`.", sim.Count(len(named), "design"), sim.Quote(from))
	}
	return c.Say("Renamed %s to %s. Its owner cannot change that name.", sim.Count(len(named), "design"), sim.Quote(to))
}
