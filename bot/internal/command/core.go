package command

import (
	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/round"
)

// A Core is one platform's bot: the parts that features are given, and the features that were added.
type Core struct {
	Channels *channel.Channels
	Courier  *deliver.Courier
	Rounds   *round.Rounds
	Platform chat.Platform
	// ScreenURL returns the address of the server that serves screens. It is nil if there is none.
	ScreenURL func() (string, error)

	features []Feature
	buttons  []Button
	commands []Command
	phrases  []phrase // the longest first
}

// NewCore returns a core with no features.
func NewCore(config channel.Config, platform chat.Platform, screenURL func() (string, error)) *Core {
	channels := channel.New(config)
	courier := deliver.New(channels, platform)
	return &Core{Channels: channels, Courier: courier, Rounds: round.New(channels, courier), Platform: platform, ScreenURL: screenURL}
}

// Add adds a feature, before any request has come. One that adds a word to a command must come
// after the one that has the command.
func (core *Core) Add(f Feature) {
	core.features = append(core.features, f)
	core.buttons = append(core.buttons, f.Buttons...)
	for _, cmd := range f.Commands {
		cmd.Topic = f.Topic
		core.addCommand(cmd)
	}
	core.addSynonyms(f.Synonyms)
	core.Rounds.Kinds = append(core.Rounds.Kinds, f.Rounds...)
	core.Courier.Duties = append(core.Courier.Duties, f.Duties...)
	rules := &core.Channels.Rules
	rules.Tables, rules.Timers = append(rules.Tables, f.Tables...), append(rules.Timers, f.Timers...)
	if f.Guard != nil {
		rules.Guards, rules.GuardsRead = append(rules.Guards, f.Guard), append(rules.GuardsRead, f.GuardReads...)
	}
	if f.Secret != nil {
		rules.Secrets = append(rules.Secrets, f.Secret)
	}
	if f.BoardButtons != nil {
		rules.BoardButtons = append(rules.BoardButtons, f.BoardButtons)
	}
}
