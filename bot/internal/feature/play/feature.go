// Package play makes worlds step by themselves.
//
// A play is a record in its channel's head, and its next tick is the channel's alarm.
// A tick checks that it is due in the transaction that moves the alarm on, so it
// happens once however many processes share the store, and a restart loses nothing.
// Boards are sent apart from ticks, so a slow platform costs frames and never steps.
package play

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/command"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/recent"
	"ecobot/bot/internal/reply"
)

// New returns the feature.
func New(core *command.Core) command.Feature {
	p := &player{channels: core.Channels, boards: newBoards(core.Channels, core.Courier, core.Platform), allowances: recent.Of[string](rememberedPlayers, newAllowance)}
	return command.Feature{
		Topic: command.Worlds,
		Synonyms: []command.Synonym{
			{Means: "play", Phrases: "resume, unpause, autoplay, start playing, keep going"},
			{Means: "play faster", Phrases: "faster, speed up"},
			{Means: "play slower", Phrases: "slower, slow down"},
			{Means: "pause", Phrases: "stop, halt, freeze, stop playing"},
		},
		Commands: []command.Command{{
			Command:  chat.Command{Name: "play", Usage: "[every=3s] [steps=1] [for=10m]", Summary: "Make the world step by itself"},
			Details:  "The board redraws itself, and people can go on voting. `play slower` and `play faster` change the pace. In a host's play, members change the world only by stepping it, releasing species, or ballot. A member's play lasts at most 10 min. A host's may be `for=forever`, at a minute or slower, and then posts a digest each day.",
			Examples: []string{"every=1s steps=5", "faster", "for=2m", "for=forever every=10m", "stop"},
			Run:      p.play,
			Check:    check,
		}, {
			Command: chat.Command{Name: "pause", Summary: "Stop a world that is playing", Unlisted: true},
			Details: "Only a host can pause a host's play.",
			Run:     p.pause,
		}},
		Buttons: []command.Button{
			{Verb: playVerb, Line: "play"}, {Verb: pauseVerb, Line: "pause"},
			{Verb: slowerVerb, Line: "play slower"}, {Verb: fasterVerb, Line: "play faster"},
		},
		BoardButtons: func(b reply.Board) []chat.Button {
			if b.Playing {
				return []chat.Button{reply.Button("Pause", pauseVerb), reply.Button("Slower", slowerVerb), reply.Button("Faster", fasterVerb)}
			}
			return []chat.Button{reply.Button("Play", playVerb)}
		},
		Guard:  guard,
		Duties: []deliver.Duty{{What: "move a playing world", Due: (*record.Channel).TickDue, Do: p.tick}},
	}
}

const (
	playVerb   reply.Verb = "play"
	pauseVerb  reply.Verb = "pause"
	slowerVerb reply.Verb = "slower"
	fasterVerb reply.Verb = "faster"
)
