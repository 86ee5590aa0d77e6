package discord

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"ecobot/bot/chat"

	"github.com/bwmarrin/discordgo"

	"ecobot/bot"
	"ecobot/bot/internal/backoff"
)

const (
	slashName = "eco"
	fileName  = "file"          // the subcommand that carries a file for any other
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
	root.Options = subcommands()
	menu := discordgo.ApplicationCommand{Type: discordgo.MessageApplicationCommand, Name: menuName}
	installedInServers, inServersAndDMs := []int{0}, []int{0, 1}
	return []command{{root, installedInServers, inServersAndDMs}, {menu, installedInServers, inServersAndDMs}}
}

// subcommands gives each command one option at most. Discord's client drops what is
// typed after a subcommand that has two optional ones, so a command that may take both
// words and a file gets its file through a subcommand in which both are required.
func subcommands() (all []*discordgo.ApplicationCommandOption) {
	add := func(name, summary string, options ...*discordgo.ApplicationCommandOption) {
		all = append(all, &discordgo.ApplicationCommandOption{
			Type: discordgo.ApplicationCommandOptionSubCommand, Name: name, Description: clip(summary, 100), Options: options,
		})
	}
	for _, c := range bot.Commands() {
		switch {
		case c.Unlisted:
		case c.TakesText:
			add(c.Name, c.Summary, textOption(c.Usage, c.NeedsText))
		case c.NeedsFile:
			add(c.Name, c.Summary, fileOption("The file to "+c.Name))
		default:
			add(c.Name, c.Summary)
		}
	}
	add(fileName, "Send a file with a command, such as load",
		textOption("What to do with it: "+strings.Join(fileCommands(), ", "), true), fileOption("The file"))
	return all
}

func textOption(usage string, required bool) *discordgo.ApplicationCommandOption {
	return &discordgo.ApplicationCommandOption{
		Type: discordgo.ApplicationCommandOptionString, Name: "text", Description: clip(usage, 100), Required: required, Autocomplete: true,
	}
}

func fileOption(description string) *discordgo.ApplicationCommandOption {
	return &discordgo.ApplicationCommandOption{Type: discordgo.ApplicationCommandOptionAttachment, Name: "file", Description: description, Required: true}
}

// fileCommands names the commands that take a file.
func fileCommands() (names []string) {
	for _, c := range bot.Commands() {
		if c.TakesFile {
			names = append(names, c.Name)
		}
	}
	return names
}

// carried returns the command in the file subcommand's words. Options alone, such as
// dataset=2, are load's.
func carried(words string) (name, text string) {
	name, text, _ = strings.Cut(strings.TrimSpace(words), " ")
	if name == "" || strings.Contains(name, "=") {
		return "load", words
	}
	return name, text
}

// register overwrites the application's commands, trying until it has.
// Mentions and buttons work meanwhile.
func (a *adapter) register(ctx context.Context, application string) {
	path := "applications/" + application + "/commands"
	pause := backoff.Backoff{First: time.Second, Most: 10 * time.Minute}
	for {
		err := a.api.do(ctx, call{method: http.MethodPut, path: path, body: commands(), bucket: path, retryFor: usualRetry})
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
	for _, c := range a.completions(r.channel, name, text) {
		offer.Choices = append(offer.Choices, discordgo.ApplicationCommandOptionChoice{Name: c.Label, Value: c.Value})
	}
	c := r.callback()
	c.body, c.retryFor = response{discordgo.InteractionApplicationCommandAutocompleteResult, offer}, 0
	if err := a.api.do(a.work, c); err != nil { // the next key press asks again
		a.log.Debug("could not offer completions", "error", err)
	}
}

// completions adds the file subcommand's to the bot's own.
func (a *adapter) completions(channel chat.ChannelID, name, typed string) (offers []chat.Completion) {
	if name != fileName {
		return a.port.Complete(channel, name, typed)
	}
	word, rest, finished := strings.Cut(strings.TrimLeft(typed, " "), " ")
	for _, name := range fileCommands() {
		if !finished && strings.HasPrefix(name, strings.ToLower(word)) {
			offers = append(offers, chat.Completion{Label: name, Value: name})
		} else if finished && strings.EqualFold(name, word) {
			if strings.TrimSpace(rest) == "" { // Enter takes the first offer, which must add nothing.
				offers = append(offers, chat.Completion{Label: name, Value: name})
			}
			for _, c := range a.port.Complete(channel, name, rest) {
				offers = append(offers, chat.Completion{Label: name + " " + c.Label, Value: name + " " + c.Value})
			}
		}
	}
	offers = slices.DeleteFunc(offers, func(c chat.Completion) bool { return utf8.RuneCountInString(c.Label) > 100 })
	return offers[:min(len(offers), 25)]
}
