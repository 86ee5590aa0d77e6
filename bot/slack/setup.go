package slack

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ecobot/bot/chat"

	"github.com/slack-go/slack"

	"ecobot/sim"
)

// scopes are those of deploy/slack-manifest.json.
var scopes = []string{
	"app_mentions:read", "channels:history", "channels:read", "chat:write", "commands",
	"files:read", "files:write", "groups:history", "groups:read",
	"im:history", "im:read", "im:write", "mpim:history", "mpim:read", "users:read",
}

const openApp = "Open your app at https://api.slack.com/apps. "

// A setupError is a fault that only the app's owner can mend.
type setupError chat.Finding

func (e *setupError) Error() string { return e.What + ". " + e.Fix }

var errSocketModeOff = &setupError{
	What: "Socket Mode is off, so no command would arrive",
	Fix:  openApp + "Under Socket Mode, turn on Enable Socket Mode.",
}

// A token is one of the two kinds that the app needs.
type token struct{ variable, prefix, fix string }

var (
	botToken = token{"SLACK_BOT_TOKEN", "xoxb-",
		openApp + "Under Install App, install it if need be, and copy the Bot User OAuth Token into SLACK_BOT_TOKEN."}
	appToken = token{"SLACK_APP_TOKEN", "xapp-",
		openApp + "Under Basic Information, App-Level Tokens, generate a token with the scope connections:write, " +
			"and copy it into SLACK_APP_TOKEN."}
)

// check finds the faults that show in a token's spelling.
func (t token) check(value string) error {
	switch {
	case value == "":
		return &setupError{t.variable + " is not set", t.fix}
	case strings.ContainsFunc(value, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\'' }):
		return &setupError{t.variable + " has a space, a quotation mark or another stray character in it", t.fix}
	case strings.HasPrefix(value, t.prefix):
		return nil
	}
	for _, other := range []token{botToken, appToken} {
		if strings.HasPrefix(value, other.prefix) {
			what := fmt.Sprintf("%s starts with %s, so it belongs in %s", t.variable, other.prefix, other.variable)
			return &setupError{what, "Swap the two if you have both. " + t.fix}
		}
	}
	return &setupError{t.variable + " does not start with " + t.prefix, t.fix}
}

// refused returns the fault if err is Slack's last word on the token, else nil.
func (t token) refused(err error) *setupError {
	final := []string{"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive", "not_allowed_token_type"}
	if slices.Contains(final, code(err)) || t == appToken && code(err) == "missing_scope" {
		return &setupError{fmt.Sprintf("Slack refuses %s (%s)", t.variable, code(err)), t.fix}
	}
	return nil
}

const (
	fixClient = openApp + "Under Basic Information, App Credentials, copy the Client ID into SLACK_CLIENT_ID and the Client Secret into SLACK_CLIENT_SECRET."
	fixKey    = "Make one with `openssl rand -hex 32`. Keep a copy apart from your backups: the workspaces' tokens cannot be read without it."

	shortestKey = 32
)

// check finds the faults that show without asking Slack.
func (c Config) check() error {
	var faults []error
	if c.hasHome() {
		faults = append(faults, botToken.check(c.BotToken))
	}
	if c.Distributed() {
		faults = append(faults, c.checkDistribution())
	}
	return errors.Join(append(faults, appToken.check(c.AppToken))...)
}

// hasHome says whether SLACK_BOT_TOKEN is set, or has to be.
func (c Config) hasHome() bool { return c.BotToken != "" || !c.Distributed() }

func (c Config) checkDistribution() error {
	switch {
	case c.ClientID == "" || c.ClientSecret == "":
		return &setupError{"Add to Slack needs both SLACK_CLIENT_ID and SLACK_CLIENT_SECRET", fixClient}
	case strings.Trim(c.ClientID, "0123456789") != ".":
		return &setupError{"SLACK_CLIENT_ID is not two numbers with a dot between them", fixClient}
	case len(c.Key) < shortestKey:
		return &setupError{fmt.Sprintf("Add to Slack needs ECO_SLACK_KEY, a random key of %d characters or more", shortestKey), fixKey}
	}
	for _, id := range c.Workspaces {
		if !strings.HasPrefix(id, "T") && !strings.HasPrefix(id, "E") || strings.Trim(id, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") != "" {
			return &setupError{"ECO_SLACK_WORKSPACES holds " + sim.Quote(id) + ", which is not a workspace's id",
				"List ids such as T0123ABCD. The install page tells a workspace its id when it turns it away."}
		}
	}
	return nil
}

// Doctor checks both tokens and the app's scopes. It opens no socket, so it takes
// no events away from a bot that is running.
func Doctor(ctx context.Context, cfg Config) []chat.Finding {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	app := newClient(cfg)
	defer app.http.CloseIdleConnections()

	var findings []chat.Finding
	var botID string
	if cfg.hasHome() {
		findings, botID = app.withToken(cfg.BotToken).checkBotToken(ctx)
	}
	findings = append(findings, app.checkAppToken(ctx, cfg.BotToken, botID))
	if cfg.Distributed() {
		f := chat.Finding{What: "Add to Slack has a client id, a secret and a key"}
		if fault, ok := errors.AsType[*setupError](cfg.checkDistribution()); ok {
			f = chat.Finding(*fault)
		}
		findings = append(findings, f)
	}
	return findings
}

func (c *client) checkBotToken(ctx context.Context) (findings []chat.Finding, botID string) {
	var self *slack.AuthTestResponse
	err := botToken.check(c.token)
	if err == nil {
		self, err = c.identify(ctx)
	}
	if fault := botToken.refused(err); fault != nil {
		err = fault
	}
	if err != nil {
		return []chat.Finding{botToken.finding(err)}, ""
	}
	return []chat.Finding{{What: fmt.Sprintf("SLACK_BOT_TOKEN signs in as @%s in the workspace %s", self.User, self.Team)}, checkScopes(self)}, self.BotID
}

func (t token) finding(err error) chat.Finding {
	if fault, ok := errors.AsType[*setupError](err); ok {
		return chat.Finding(*fault)
	}
	return chat.Finding{
		What: fmt.Sprintf("%s could not be checked: %v", t.variable, redact(err)),
		Fix:  "Check that this machine can reach slack.com (or ECO_SLACK_API, if that is set), and try again.",
	}
}

func checkScopes(self *slack.AuthTestResponse) chat.Finding {
	granted := strings.FieldsFunc(self.Header.Get("X-OAuth-Scopes"), func(r rune) bool { return r == ',' || r == ' ' })
	missing := slices.DeleteFunc(slices.Clone(scopes), func(scope string) bool { return slices.Contains(granted, scope) })
	if len(missing) == 0 {
		return chat.Finding{What: "The Slack app has every scope that it needs"}
	}
	return chat.Finding{
		What: "The Slack app lacks these scopes: " + strings.Join(missing, ", "),
		Fix:  openApp + "Under App Manifest, paste deploy/slack-manifest.json and save. Then, under Install App, reinstall it.",
	}
}

func (c *client) checkAppToken(ctx context.Context, homeToken, botID string) chat.Finding {
	if err := appToken.check(c.appToken); err != nil {
		return appToken.finding(err)
	}
	_, err := c.socketURL(ctx)
	if fault := appToken.refused(err); fault != nil {
		err = fault
	}
	if err != nil {
		return appToken.finding(err)
	}
	// An app-level token spells out its app: xapp-1-APP-…
	if parts := strings.Split(c.appToken, "-"); botID != "" && len(parts) > 3 && strings.HasPrefix(parts[2], "A") {
		info, err := c.withToken(homeToken).api.GetBotInfoContext(ctx, slack.GetBotInfoParameters{Bot: botID})
		if err == nil && info.AppID != parts[2] {
			return chat.Finding{What: "SLACK_APP_TOKEN and SLACK_BOT_TOKEN belong to different apps", Fix: appToken.fix}
		}
	}
	return chat.Finding{What: "SLACK_APP_TOKEN may open a socket"}
}
