package room

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/sim"
)

func showLog(c *channel.Look) error {
	log, err := c.Stored.Log()
	if err != nil {
		return err
	}
	heading := "This channel is in " + string(c.Stored.Room.Mode) + " mode."
	if hosts := c.Stored.Room.Hosts; len(hosts) > 0 {
		var names []string
		for _, p := range hosts {
			names = append(names, reply.NameOf(p))
		}
		heading += " Named hosts: " + strings.Join(names, ", ") + "."
	}
	if len(log) == 0 {
		return c.Say("%s Nothing has happened here yet.", heading)
	}
	var lines []string
	for _, line := range slices.Backward(log) {
		when := line.At.Format("15:04")
		if time.Since(line.At) > 12*time.Hour {
			when = line.At.Format("2 Jan 15:04")
		}
		lines = append(lines, fmt.Sprintf("%s %s · %s", when, reply.NameOf(line.By), sim.Quote(line.What)))
	}
	return c.Reply(reply.Listing(heading+" Its log, newest first, in UTC:", lines, "log.txt"))
}

func showScores(c *channel.Look) error {
	places, err := reply.Leaders(c.Stored)
	if err != nil {
		return err
	}
	if len(places) == 0 {
		return c.Say("Nobody has scored yet. A host's `/eco predict` opens a round in which the closest guesses do.")
	}
	var lines []string
	for _, p := range places {
		lines = append(lines, fmt.Sprintf("%d) %s · %s", p.Place, sim.Quote(p.Name), sim.Count(p.Points, "point")))
	}
	return c.Reply(reply.Listing("Scores from predictions and contests:", lines, "scores.txt"))
}
