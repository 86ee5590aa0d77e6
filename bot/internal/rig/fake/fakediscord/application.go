package fakediscord

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	typeChatInput      = 1
	typeMessageCommand = 3

	optionSubcommand = 1
	optionGroup      = 2
	optionString     = 3
	optionAttachment = 11
)

// An option is a part of a command, which has the same shape.
type option struct {
	Type         int      `json:"type"`
	Name         string   `json:"name"`
	Description  string   `json:"description"`
	Required     bool     `json:"required,omitempty"`
	Autocomplete bool     `json:"autocomplete,omitempty"`
	Choices      []Choice `json:"choices,omitempty"`
	Options      []option `json:"options,omitempty"`
}

type command = option

func (s *Server) getGateway(*request) (any, *refusal) {
	return object{
		"url": s.socketURL(socketPath), "shards": 1 + s.settings.Servers/1000,
		"session_start_limit": object{
			"total": 1000, "remaining": max(s.settings.Starts, 0),
			"reset_after": s.settings.StartsReset.Milliseconds(), "max_concurrency": s.settings.Concurrency,
		},
	}, nil
}

func (s *Server) flags() int {
	if s.settings.NoIntent {
		return 0
	}
	return 1 << 19 // GATEWAY_MESSAGE_CONTENT_LIMITED
}

func (s *Server) getApplication(*request) (any, *refusal) {
	return object{
		"id": appID, "name": "eco", "bot": botUser(), "flags": s.flags(), "bot_require_code_grant": s.settings.CodeGrant,
		"interactions_endpoint_url": s.settings.EndpointURL, "approximate_guild_count": s.settings.Servers,
	}, nil
}

func (s *Server) getGuilds(*request) (any, *refusal) {
	guild := object{"id": guildID, "name": "School", "permissions": (invited &^ s.settings.Withheld).String()}
	return slices.Repeat([]object{guild}, min(s.settings.Servers, 200)), nil
}

func (s *Server) searchMembers(r *request) (any, *refusal) {
	query := strings.ToLower(r.URL.Query().Get("query"))
	if !slices.ContainsFunc(s.guilds, func(g *guild) bool { return g.id == r.PathValue("guild_id") }) || !fits(query, 1, 100) {
		return nil, invalid("a search needs the server and a query of 1 to 100 characters")
	}
	members := []object{}
	for _, u := range s.users {
		if strings.HasPrefix(strings.ToLower(u.name), query) {
			m := u.member()
			m["user"] = u.json()
			members = append(members, m)
		}
	}
	return members, nil
}

func (s *Server) getCommands(*request) (any, *refusal) {
	return append([]command{}, s.commands...), nil
}

func (s *Server) putCommands(r *request) (any, *refusal) {
	if r.PathValue("application_id") != appID {
		return nil, blame(403, 50001, "not this bot's application")
	}
	commands := []command{}
	if err := json.Unmarshal(r.json, &commands); err != nil {
		return nil, invalid("%v", err)
	}
	for i := range commands {
		c := &commands[i]
		c.Type = cmp.Or(c.Type, typeChatInput)
		if no := checkCommand(*c); no != nil {
			return nil, no
		}
	}
	s.commands = commands
	s.stats.Registrations++
	return commands, nil
}

// command returns the first command of a type, or the zero command.
func (s *Server) command(kind int) command {
	for _, c := range s.commands {
		if c.Type == kind {
			return c
		}
	}
	return command{}
}

func checkCommand(c command) *refusal {
	switch {
	case c.Type != typeChatInput && (!fits(c.Name, 1, 32) || c.Description != "" || len(c.Options) > 0):
		return invalid("menu command %q needs a name of 1 to 32 characters and nothing else", c.Name)
	case c.Type != typeChatInput:
		return nil
	case c.size() > 8000:
		return invalid("command %q is over 8,000 characters", c.Name)
	}
	c.Type = 0
	return c.check()
}

var optionName = regexp.MustCompile(`^[-_'\p{Ll}\p{Lo}\p{N}]{1,32}$`)

// check vets an option, or with no Type a whole command.
func (o option) check() *refusal {
	switch {
	case !optionName.MatchString(o.Name):
		return invalid("%q is not a name", o.Name)
	case !fits(o.Description, 1, 100):
		return invalid("the description of %q is not 1 to 100 characters", o.Name)
	case len(o.Options) > 25 || len(o.Choices) > 25:
		return invalid("%q has over 25 options or choices", o.Name)
	case o.Autocomplete && (len(o.Choices) > 0 || o.Type != optionString):
		return invalid("%q cannot have autocomplete", o.Name)
	}
	for i, child := range o.Options {
		nested := child.Type <= optionGroup
		switch {
		case o.Type > optionGroup, o.Type == optionSubcommand && nested, o.Type == optionGroup && child.Type != optionSubcommand,
			nested != (o.Options[0].Type <= optionGroup):
			return invalid("%q cannot be nested in %q", child.Name, o.Name)
		case i > 0 && child.Required && !o.Options[i-1].Required:
			return invalid("required option %q follows an optional one", child.Name)
		case slices.ContainsFunc(o.Options[:i], func(other option) bool { return other.Name == child.Name }):
			return invalid("%q is named twice", child.Name)
		}
		if no := child.check(); no != nil {
			return no
		}
	}
	return nil
}

func (o option) size() int {
	n := utf8.RuneCountInString(o.Name + o.Description)
	for _, c := range o.Choices {
		n += utf8.RuneCountInString(c.Name + c.Value)
	}
	for _, child := range o.Options {
		n += child.size()
	}
	return n
}

func fits(text string, least, most int) bool {
	n := utf8.RuneCountInString(text)
	return least <= n && n <= most
}
