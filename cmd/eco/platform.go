package main

import (
	"context"
	"log/slog"
	"os"
	"strings"

	"ecobot/bot/chat"

	"ecobot/bot"
	"ecobot/bot/discord"
	"ecobot/bot/slack"
)

// A platform is a chat service for which the environment has a token.
type platform struct {
	name   string
	run    func(ctx context.Context, b *bot.Bot, ready func(bool)) error
	doctor func(context.Context) []chat.Finding
	// mount, if it is not nil, adds the platform's own pages to the website, which may be nil.
	mount func(*bot.Bot, *website) error
}

const tokenAdvice = "Set DISCORD_TOKEN for Discord, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN for Slack. " +
	"docs/discord.md and docs/slack.md say where to get them. `eco chat` needs none."

// findPlatforms reads the environment. One of Slack's two tokens is enough to
// count, so that its adapter can name the other.
func findPlatforms(log *slog.Logger) (found []platform) {
	env := func(name string) string { return strings.TrimSpace(os.Getenv(name)) }
	list := func(name string) []string { return strings.Fields(strings.ReplaceAll(env(name), ",", " ")) }

	d := discord.Config{Token: env("DISCORD_TOKEN"), API: env("ECO_DISCORD_API"), Servers: list("ECO_DISCORD_SERVERS"), Log: log}
	if d.Token != "" {
		found = append(found, platform{
			name: "discord",
			run: func(ctx context.Context, b *bot.Bot, ready func(bool)) error {
				d.Ready = ready
				return discord.Run(ctx, b, d)
			},
			doctor: func(ctx context.Context) []chat.Finding { return discord.Doctor(ctx, d) },
		})
	}
	s := slack.Config{
		BotToken: env("SLACK_BOT_TOKEN"), AppToken: env("SLACK_APP_TOKEN"), API: env("ECO_SLACK_API"), Log: log,
		ClientID: env("SLACK_CLIENT_ID"), ClientSecret: env("SLACK_CLIENT_SECRET"), Key: env("ECO_SLACK_KEY"), Workspaces: list("ECO_SLACK_WORKSPACES"),
	}
	if s.BotToken != "" || s.AppToken != "" || s.Distributed() {
		found = append(found, platform{
			name: "slack",
			run: func(ctx context.Context, b *bot.Bot, ready func(bool)) error {
				s.Ready = ready
				return slack.Run(ctx, b, s)
			},
			doctor: func(ctx context.Context) []chat.Finding { return slack.Doctor(ctx, s) },
			mount:  func(b *bot.Bot, web *website) error { return mountInstallPages(b, web, s) },
		})
	}
	return found
}

// mountInstallPages serves Add to Slack, if that is set up. The website may be nil.
func mountInstallPages(b *bot.Bot, web *website, cfg slack.Config) error {
	if !cfg.Distributed() {
		return nil
	}
	if web == nil {
		cfg.Log.Warn("without --web this process serves no install page for Slack, only the workspaces that have added the app")
		return nil
	}
	pages, err := slack.InstallPages(b, cfg, web.url)
	if err == nil {
		web.Handle(slack.InstallPath, pages)
	}
	return err
}
