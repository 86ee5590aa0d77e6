package discord

import (
	"context"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"ecobot/bot"
	"ecobot/bot/internal/backoff"
)

const (
	slashName = "eco"
	menuName  = "Load into eco" // under Apps, in a message's menu
)

// A command adds what discordgo lacks. Without it, new applications also offer
// their commands in servers that the bot is not in.
type command struct {
	discordgo.ApplicationCommand
	IntegrationTypes []int `json:"integration_types"`
	Contexts         []int `json:"contexts"`
}

func commands() []command {
	root := discordgo.ApplicationCommand{Type: discordgo.ChatApplicationCommand, Name: slashName, Description: "A living world for this channel"}
	for _, c := range bot.Commands() {
		root.Options = append(root.Options, subcommand(c))
	}
	menu := discordgo.ApplicationCommand{Type: discordgo.MessageApplicationCommand, Name: menuName}
	installedInServers, inServersAndDMs := []int{0}, []int{0, 1}
	return []command{{root, installedInServers, inServersAndDMs}, {menu, installedInServers, inServersAndDMs}}
}

func subcommand(c bot.Command) *discordgo.ApplicationCommandOption {
	sub := &discordgo.ApplicationCommandOption{Type: discordgo.ApplicationCommandOptionSubCommand, Name: c.Name, Description: clip(c.Summary, 100)}
	if c.TakesText {
		sub.Options = append(sub.Options, &discordgo.ApplicationCommandOption{
			Type: discordgo.ApplicationCommandOptionString, Name: "text", Description: clip(c.Usage, 100),
			Required: c.NeedsText, Autocomplete: true,
		})
	}
	if c.TakesFile {
		sub.Options = append(sub.Options, &discordgo.ApplicationCommandOption{
			Type: discordgo.ApplicationCommandOptionAttachment, Name: "file", Description: "The file to " + c.Name,
		})
	}
	return sub
}

// register overwrites the application's commands, trying until it has.
// Mentions and buttons work meanwhile.
func (a *adapter) register(ctx context.Context, application string) {
	path := "applications/" + application + "/commands"
	pause := backoff.Backoff{First: time.Second, Most: 10 * time.Minute}
	for {
		err := a.api.do(ctx, call{method: http.MethodPut, path: path, body: commands(), bucket: path, retryFor: usualRetry})
		if err == nil {
			a.status.set(&a.status.registered, true)
		}
		if err == nil || ctx.Err() != nil {
			return
		}
		a.log.Error("could not register the /eco commands; trying again", "error", err)
		_ = backoff.Sleep(ctx, pause.Next()) // the next call looks at ctx
	}
}

type choices struct {
	Choices []discordgo.ApplicationCommandOptionChoice `json:"choices"`
}

func (a *adapter) complete(r *responder, name, text string) {
	offer := choices{[]discordgo.ApplicationCommandOptionChoice{}}
	for _, c := range a.port.Complete(r.channel, name, text) {
		offer.Choices = append(offer.Choices, discordgo.ApplicationCommandOptionChoice{Name: c.Label, Value: c.Value})
	}
	c := r.callback()
	c.body, c.retryFor = response{discordgo.InteractionApplicationCommandAutocompleteResult, offer}, 0
	if err := a.api.do(a.work, c); err != nil { // the next key press asks again
		a.log.Debug("could not offer completions", "error", err)
	}
}
