package fakediscord

import (
	"slices"
	"strconv"
	"strings"

	"ecobot/bot/internal/rig/fake"
)

// A Permission is a set of Discord's permission bits.
type Permission int64

// The permissions that a Server enforces.
const (
	ViewChannel   Permission = 1 << 10
	SendMessages  Permission = 1 << 11
	AttachFiles   Permission = 1 << 15
	ReadHistory   Permission = 1 << 16
	SendInThreads Permission = 1 << 38

	manageChannels Permission = 1 << 4
	embedLinks     Permission = 1 << 14
	invited                   = ViewChannel | SendMessages | embedLinks | AttachFiles | ReadHistory | SendInThreads
)

func (p Permission) String() string { return strconv.FormatInt(int64(p), 10) }

type user struct {
	id, name string
	host     bool
	modal    *modal
}

// A guild is a server.
type guild struct{ id, name string }

type channel struct {
	id, name string
	guild    *guild // nil for direct messages
	direct   bool
	hidden   bool       // it is a private thread that the bot is not in
	parent   *channel   // of a thread
	denied   Permission // to the bot
	archived bool
	locked   bool
}

func (s *Server) user(name string) *user {
	if s.users[name] == nil {
		s.users[name] = &user{id: s.newID(), name: name}
	}
	return s.users[name]
}

// channel finds or creates the channel that a user knows by name.
func (s *Server) channel(user, name string) *channel {
	key := name
	if name == fake.Direct {
		key += " " + user
	}
	if c := s.channels[key]; c != nil {
		return c
	}
	c := &channel{id: s.newID(), name: name, direct: name == fake.Direct}
	if parent, topic, ok := strings.Cut(name, "/"); ok {
		c.parent = s.channel(user, parent)
		if c.guild, c.hidden = c.parent.guild, strings.HasPrefix(topic, "private-"); !c.hidden {
			s.dispatch(c.guild, intentGuilds, "THREAD_CREATE", c.json())
		}
	} else if !c.direct {
		c.guild = s.guildOf(name)
		s.dispatch(c.guild, intentGuilds, "CHANNEL_CREATE", c.json())
	}
	s.channels[key], s.channels[c.id] = c, c
	return c
}

// guildOf finds or creates the server that a channel's name puts it in.
func (s *Server) guildOf(channel string) *guild {
	name, _, named := strings.Cut(channel, ":")
	if !named {
		name = ""
	}
	if i := slices.IndexFunc(s.guilds, func(g *guild) bool { return g.name == name }); i >= 0 {
		return s.guilds[i]
	}
	first, _ := strconv.ParseInt(guildID, 10, 64) // It is a constant.
	g := &guild{strconv.FormatInt(first+int64(len(s.guilds))<<22, 10), name}
	s.guilds = append(s.guilds, g)
	s.dispatch(g, intentGuilds, "GUILD_CREATE", s.describe(g))
	return g
}

// ServerID returns the id of the server that a channel is in.
func (s *Server) ServerID(channel string) string {
	defer s.lock()()
	return s.guildOf(channel).id
}

// visible says whether the bot can see the channel. An interaction in a private thread
// states the parent's permissions, even when it cannot.
func (c *channel) visible() bool { return !c.hidden && c.allowed()&ViewChannel != 0 }

// allowed is what the bot may do in the channel.
func (c *channel) allowed() Permission {
	if c.parent != nil {
		return c.parent.allowed()
	}
	return invited &^ c.denied
}

func (c *channel) json() object {
	switch {
	case c.direct:
		return object{"id": c.id, "type": 1}
	case c.parent != nil:
		kind := 11
		if c.hidden {
			kind = 12
		}
		return object{
			"id": c.id, "type": kind, "guild_id": c.guild.id, "name": c.name, "parent_id": c.parent.id,
			"thread_metadata": object{"archived": c.archived, "locked": c.locked},
		}
	}
	return object{
		"id": c.id, "type": 0, "guild_id": c.guild.id, "name": c.name,
		"permission_overwrites": []object{{"id": botID, "type": 1, "allow": "0", "deny": c.denied.String()}},
	}
}

func (u *user) json() object {
	return object{"id": u.id, "username": strings.ToLower(u.name), "global_name": u.name, "discriminator": "0"}
}

// member is as a message carries it: with no user and no permissions.
func (u *user) member() object {
	roles := []string{}
	if u.host {
		roles = append(roles, hostRoleID)
	}
	return object{"roles": roles, "nick": nil, "joined_at": "2026-01-01T00:00:00.000000+00:00"}
}

func (u *user) permissions() Permission {
	if u.host {
		return invited | manageChannels
	}
	return invited
}

func botUser() object {
	return object{"id": botID, "username": "eco", "discriminator": "1234", "bot": true}
}

func (s *Server) describe(g *guild) object {
	channels, threads := []object{}, []object{}
	for key, c := range s.channels {
		switch {
		case key != c.id || c.guild != g || c.archived || c.hidden:
		case c.parent != nil:
			threads = append(threads, c.json())
		default:
			channels = append(channels, c.json())
		}
	}
	return object{
		"id": g.id, "name": "School", "owner_id": ownerID, "channels": channels, "threads": threads,
		"members": []object{{"user": botUser(), "roles": []string{botRoleID}}},
		"roles": []object{
			{"id": g.id, "name": "@everyone", "permissions": invited.String()},
			{"id": hostRoleID, "name": "Teachers", "permissions": manageChannels.String()},
			{"id": botRoleID, "name": "eco", "permissions": invited.String(), "managed": true, "tags": object{"bot_id": botID}},
		},
	}
}

// ChannelID returns the id of a channel of the server.
func (s *Server) ChannelID(name string) string {
	defer s.lock()()
	return s.channel("", name).id
}
