package fakediscord

import (
	"strconv"
	"strings"

	"ecobot/bot/internal/fake"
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

type channel struct {
	id, name string
	direct   bool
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
	if parent, _, ok := strings.Cut(name, "/"); ok {
		c.parent = s.channel(user, parent)
		s.dispatch(intentGuilds, "THREAD_CREATE", c.json())
	} else if !c.direct {
		s.dispatch(intentGuilds, "CHANNEL_CREATE", c.json())
	}
	s.channels[key], s.channels[c.id] = c, c
	return c
}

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
		return object{
			"id": c.id, "type": 11, "guild_id": guildID, "name": c.name, "parent_id": c.parent.id,
			"thread_metadata": object{"archived": c.archived, "locked": c.locked},
		}
	}
	return object{
		"id": c.id, "type": 0, "guild_id": guildID, "name": c.name,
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

func (s *Server) guild() object {
	channels, threads := []object{}, []object{}
	for key, c := range s.channels {
		switch {
		case key != c.id || c.direct || c.archived:
		case c.parent != nil:
			threads = append(threads, c.json())
		default:
			channels = append(channels, c.json())
		}
	}
	return object{
		"id": guildID, "name": "School", "owner_id": ownerID, "channels": channels, "threads": threads,
		"members": []object{{"user": botUser(), "roles": []string{botRoleID}}},
		"roles": []object{
			{"id": guildID, "name": "@everyone", "permissions": invited.String()},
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
