package room

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // Windows and small containers have no zones of their own.
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/runes"
	"golang.org/x/text/unicode/norm"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/access"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/syntax"
	"ecobot/sim"
)

var zoneCommand = command.Command{
	Command:  chat.Command{Name: "room zone", Usage: "CITY", Summary: "Set the time zone of deadlines"},
	Details:  "`zone` sets the time zone of deadlines.",
	Examples: []string{"America/New_York", "America/Los_Angeles", "Europe/London", "Europe/Paris", "Asia/Kolkata", "Australia/Sydney"},
	Run:      setZone,
}

func setZone(c *channel.Call, args string) error {
	if args == "" {
		ch, err := c.Load()
		if err != nil {
			return err
		}
		return c.Say("This channel's time zone is %s. A host names one with its largest city: `/eco room zone Europe/Paris`.", cmp.Or(ch.Room.Zone, "not set"))
	}
	return runRoom(c, func(ch *record.Channel, who access.Actor) (string, error) {
		zone := findZone(args)
		if zone == nil {
			return "", sim.Errorf("Name the largest city in your time zone, as in `/eco room zone Europe/Paris` or `/eco room zone New York`. I need a city, or `UTC`, to know when your clocks change.")
		}
		ch.EditRoom(func(r *record.Room) { r.Zone = zone.String() })
		ch.AddToLog(who.Person, "room zone "+zone.String())
		return fmt.Sprintf("Dates here are now in the time of `%s`, where it is %s. A deadline that is already set stays at the same moment.",
			zone, c.Arrived.In(zone).Format("Mon 15:04")), nil
	})
}

// findZone returns the zone of a city, with or without its area, or nil. It takes no
// abbreviation, since EST would be an hour out all summer.
func findZone(typed string) *time.Location {
	typed = runes.Remove(runes.In(unicode.Mn)).String(norm.NFD.String(syntax.Unquote(typed)))
	typed = strings.Join(strings.Fields(strings.ReplaceAll(typed, "_", " ")), " ")
	if strings.EqualFold(typed, "UTC") {
		return time.UTC
	}
	for _, area := range []string{"", "Africa/", "America/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/"} {
		for _, city := range []string{cases.Title(language.Und).String(typed), typed} {
			name := area + strings.ReplaceAll(city, " ", "_")
			if zone, err := time.LoadLocation(name); err == nil && strings.Contains(name, "/") {
				return zone
			}
		}
	}
	return nil
}
