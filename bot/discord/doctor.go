package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"ecobot/bot/chat"

	"github.com/bwmarrin/discordgo"

	"ecobot/sim"
)

const (
	portal = "Open your application at https://discord.com/developers/applications"

	fixToken     = portal + ", click Bot, then Reset Token, and put the new token in DISCORD_TOKEN."
	fixIntent    = portal + ", click Bot, turn on Message Content Intent, save, and restart eco."
	fixCodeGrant = portal + ", click Bot, turn off Requires OAuth2 Code Grant, and save."
	fixEndpoint  = portal + ", click General Information, empty Interactions Endpoint URL, and save."
	fixStarts    = "Find what keeps restarting eco, or what else uses its token. The count starts again within a day."
	fixNetwork   = "Check this machine's network, ECO_DISCORD_API if it is set, and https://discordstatus.com."
)

// A setupError is a fault that only the bot's owner can mend.
type setupError chat.Finding

func (e setupError) Error() string { return e.What + ". " + e.Fix }

var errToken = setupError{"DISCORD_TOKEN was refused by Discord", fixToken}

// needs are the permissions that the invite link asks for.
var needs = []struct {
	bit  int64
	name string
}{
	{discordgo.PermissionViewChannel, "View Channels"},
	{discordgo.PermissionSendMessages, "Send Messages"},
	{discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads"},
	{discordgo.PermissionEmbedLinks, "Embed Links"},
	{discordgo.PermissionAttachFiles, "Attach Files"},
	{discordgo.PermissionReadMessageHistory, "Read Message History"},
}

func inviteLink(application string) string {
	var permissions int64
	for _, p := range needs {
		permissions |= p.bit
	}
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", application, permissions)
}

// An application has the fields that discordgo's lacks.
type application struct {
	discordgo.Application
	EndpointURL string `json:"interactions_endpoint_url"`
	Servers     int64  `json:"approximate_guild_count"`
}

// Doctor checks the set-up. It changes nothing and opens no gateway connection,
// so it is safe beside a running bot.
func Doctor(ctx context.Context, cfg Config) []chat.Finding {
	api, err := newREST(cfg)
	if fault, ok := errors.AsType[setupError](err); ok {
		return []chat.Finding{chat.Finding(fault)}
	}
	defer api.transport.CloseIdleConnections()
	var app application
	if err := api.get(ctx, "applications/@me", &app); statusOf(err) == http.StatusUnauthorized {
		return []chat.Finding{chat.Finding(errToken)}
	} else if err != nil {
		return []chat.Finding{unchecked("DISCORD_TOKEN", err)}
	}
	return slices.Concat(
		checkApplication(app),
		checkServers(ctx, api, app),
		[]chat.Finding{checkCommands(ctx, api, app), checkStarts(ctx, api)},
	)
}

func unchecked(what string, err error) chat.Finding {
	return chat.Finding{What: fmt.Sprintf("%s could not be checked: %v", what, err), Fix: fixNetwork}
}

func checkApplication(app application) []chat.Finding {
	const contentFlags = 1<<18 | 1<<19 // for verified applications, and for the rest
	found := []chat.Finding{
		{What: fmt.Sprintf("DISCORD_TOKEN is that of the application %q", app.Name)},
		{What: "The Message Content intent is on"},
	}
	if app.Flags&contentFlags == 0 {
		found[1] = chat.Finding{What: "The Message Content intent is off, so dropped files need a mention", Fix: fixIntent}
	}
	if app.BotRequireCodeGrant {
		found = append(found, chat.Finding{What: "The bot requires a code grant, so its invite link fails", Fix: fixCodeGrant})
	}
	if app.EndpointURL != "" {
		found = append(found, chat.Finding{What: "Commands and buttons go to a web address, and never reach eco", Fix: fixEndpoint})
	}
	return found
}

func checkServers(ctx context.Context, api *rest, app application) []chat.Finding {
	var guilds []discordgo.UserGuild // the first 200
	if err := api.get(ctx, "users/@me/guilds", &guilds); err != nil {
		return []chat.Finding{unchecked("The bot's servers", err)}
	}
	count := max(app.Servers, int64(len(guilds)))
	if len(guilds) == 0 {
		return []chat.Finding{{What: "The bot is in no server", Fix: "Open " + inviteLink(app.ID) + " and pick one that you manage."}}
	}
	found := []chat.Finding{{What: fmt.Sprintf("Servers that the bot is in: %s. To add one, open %s", sim.Commas(count), inviteLink(app.ID))}}
	for _, g := range guilds {
		var missing []string
		for _, p := range needs {
			if g.Permissions&(p.bit|discordgo.PermissionAdministrator) == 0 {
				missing = append(missing, p.name)
			}
		}
		if len(missing) > 0 {
			found = append(found, chat.Finding{
				What: fmt.Sprintf("In the server %q the bot lacks %s", g.Name, strings.Join(missing, ", ")),
				Fix:  "In Discord, open Server Settings, Roles, the bot's role, Permissions, and turn on what it lacks.",
			})
		}
	}
	return found
}

func checkCommands(ctx context.Context, api *rest, app application) chat.Finding {
	var registered []discordgo.ApplicationCommand
	if err := api.get(ctx, "applications/"+app.ID+"/commands", &registered); err != nil {
		return unchecked("The /eco commands", err)
	}
	sameName := func(a, b *discordgo.ApplicationCommandOption) bool { return a.Name == b.Name }
	for _, c := range registered {
		if c.Name == slashName && slices.EqualFunc(c.Options, subcommands(), sameName) {
			return chat.Finding{What: "The /eco commands are registered"}
		}
	}
	return chat.Finding{
		What: "This version's /eco commands are not registered yet",
		Fix:  "Run `eco serve`, which registers them. Then reload Discord with Ctrl+R (Cmd+R on a Mac).",
	}
}

func checkStarts(ctx context.Context, api *rest) chat.Finding {
	var info discordgo.GatewayBotResponse
	if err := api.get(ctx, "gateway/bot", &info); err != nil {
		return unchecked("The gateway", err)
	}
	limit := info.SessionStartLimit
	found := chat.Finding{What: fmt.Sprintf("Connections left today: %s of %s", sim.Commas(int64(limit.Remaining)), sim.Commas(int64(limit.Total)))}
	if limit.Remaining < limit.Total/10 {
		found.Fix = fixStarts
	}
	return found
}
