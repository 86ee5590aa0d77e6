package slack

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/slack-go/slack"

	"ecobot/bot"
	"ecobot/bot/slack/internal/install"
)

// InstallPath is where to mount [InstallPages].
const InstallPath = install.Path

// Distributed says whether other workspaces are meant to add the app.
func (c Config) Distributed() bool { return c.ClientID != "" || c.ClientSecret != "" }

// InstallPages returns the handler of the page through which a workspace adds the app,
// and of its OAuth callback. People reach its server at publicURL.
func InstallPages(b *bot.Bot, cfg Config, publicURL string) (http.Handler, error) {
	if err := cfg.checkDistribution(); err != nil {
		return nil, err
	}
	if !strings.HasPrefix(publicURL, "https://") {
		return nil, &setupError{"Slack sends people back only to an HTTPS address",
			"Put --web behind a proxy that has a certificate, and give its address with --public-url https://…"}
	}
	registry, err := install.NewRegistry(b.Store(), cfg.Key)
	if err != nil {
		return nil, err
	}
	app, log := newClient(cfg), cfg.logger()
	log.Info("serving the install page", "url", publicURL+install.PagePath, "redirect", publicURL+install.CallbackPath)
	return install.Site{
		Registry: registry, URL: publicURL, Log: log, Allowed: cfg.allows,
		ConsentURL: func(redirect, state string) string {
			query := url.Values{"client_id": {cfg.ClientID}, "scope": {strings.Join(scopes, ",")}, "redirect_uri": {redirect}, "state": {state}}
			return app.origin + "/oauth/v2/authorize?" + query.Encode()
		},
		Exchange: func(ctx context.Context, redirect, code string) (install.Workspace, error) {
			return app.exchange(ctx, cfg, redirect, code)
		},
	}.Handler(), nil
}

var errRotation = errors.New("the app has token rotation on, which eco does not support and Slack cannot turn off: make a new app from the manifest")

// exchange trades an OAuth code for a workspace's token. It tries once, since a code works once.
func (c *client) exchange(ctx context.Context, cfg Config, redirect, oauthCode string) (install.Workspace, error) {
	grant, err := slack.GetOAuthV2ResponseContext(ctx, c.http, cfg.ClientID, cfg.ClientSecret, oauthCode, redirect, slack.OAuthOptionAPIURL(c.origin+"/api/"))
	switch {
	case code(err) == "invalid_code", code(err) == "code_already_used":
		return install.Workspace{}, install.ErrBadCode
	case code(err) == "invalid_client_id", code(err) == "bad_client_secret":
		return install.Workspace{}, &setupError{"Slack refuses SLACK_CLIENT_ID or SLACK_CLIENT_SECRET", fixClient}
	case err != nil:
		return install.Workspace{}, redact(err)
	case grant.ExpiresIn > 0:
		return install.Workspace{}, errRotation
	}
	self, err := c.withToken(grant.AccessToken).identify(ctx)
	if err != nil {
		return install.Workspace{}, err
	}
	w := identity(self)
	if w.ID, w.Token = grant.Team.ID, grant.AccessToken; grant.IsEnterpriseInstall {
		w.ID, w.Name = grant.Enterprise.ID, grant.Enterprise.Name
	}
	if w.ID == "" { // That would be home's scope.
		return install.Workspace{}, errors.New("the answer to the code names no workspace")
	}
	return w, nil
}

func identity(self *slack.AuthTestResponse) install.Workspace {
	return install.Workspace{ID: self.TeamID, Name: self.Team, Enterprise: self.EnterpriseID, BotUser: self.UserID, BotName: self.User}
}
