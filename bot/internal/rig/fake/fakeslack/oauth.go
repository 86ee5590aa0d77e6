package fakeslack

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The app's credentials.
const (
	ClientID     = "1234.5678"
	ClientSecret = "fakeclientsecret"
)

const exchange = "oauth.v2.access"

// A grant is what a code from the consent page stands for.
type grant struct {
	workspace *workspace
	redirect  string
	made      time.Time
}

// serveConsent stands for the page that asks whether to install the app.
func (s *Server) serveConsent(w http.ResponseWriter, r *http.Request) {
	q := r.URL.Query()
	back, err := url.Parse(q.Get("redirect_uri"))
	asked := slices.Sorted(strings.SplitSeq(q.Get("scope"), ","))
	if err != nil || back.Scheme != "https" || q.Get("client_id") != ClientID || q.Get("state") == "" ||
		!slices.Equal(asked, slices.Sorted(slices.Values(s.manifest.OAuth.Scopes.Bot))) {
		s.violate("the consent page needs the client id, the manifest's scopes, a state and an HTTPS redirect_uri; got %s", r.URL.RawQuery)
		http.Error(w, "bad request", http.StatusBadRequest)
		return
	}
	answer := url.Values{"state": {q.Get("state")}}
	if s.allowing {
		code := "fakecodesecret" + strconv.Itoa(s.next())
		s.grants[code] = grant{s.signedIn, back.String(), s.now()}
		answer.Set("code", code)
	} else {
		answer.Set("error", "access_denied")
	}
	back.RawQuery = answer.Encode()
	http.Redirect(w, r, back.String(), http.StatusFound)
}

func (s *Server) exchangeCode(c *call) (object, *refusal) {
	g, known := s.grants[c.Get("code")]
	switch {
	case c.Get("client_id") != ClientID:
		return nil, &refusal{code: "invalid_client_id"}
	case c.Get("client_secret") != ClientSecret:
		return nil, &refusal{code: "bad_client_secret"}
	case !known || s.now().Sub(g.made) > 10*time.Minute:
		return nil, &refusal{code: "invalid_code"}
	case c.Get("redirect_uri") != g.redirect:
		return nil, violation("bad_redirect_uri", "it must be the one that the consent page was given")
	}
	delete(s.grants, c.Get("code"))
	w := g.workspace
	s.install(w)
	name := cmp.Or(w.name, "School")
	answer := object{
		"access_token": w.token, "token_type": "bot", "scope": strings.Join(s.granted(), ","), "bot_user_id": w.botUser, "app_id": appID,
		"team": object{"id": w.id, "name": name}, "enterprise": nil, "is_enterprise_install": w.enterprise != "",
	}
	if w.enterprise != "" {
		answer["team"], answer["enterprise"] = nil, object{"id": w.enterprise, "name": name}
	}
	if s.manifest.Settings.Rotation {
		answer["access_token"], answer["refresh_token"], answer["expires_in"] = "xoxe."+w.token, "xoxe-1-fakerefreshsecret", 12*60*60
	}
	return answer, nil
}

// TurnRotationOn makes the tokens that are given out from now on last twelve hours.
func (s *Server) TurnRotationOn() { s.do(func() { s.manifest.Settings.Rotation = true }) }
