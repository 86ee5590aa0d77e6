package discord

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"strings"

	"ecobot/bot/chat"

	"github.com/bwmarrin/discordgo"
)

// person names a user as the server shows them. Either argument may be nil.
func person(u *discordgo.User, m *discordgo.Member) chat.User {
	u, m = cmp.Or(u, &discordgo.User{}), cmp.Or(m, &discordgo.Member{})
	return chat.User{ID: chat.UserID(u.ID), Name: cmp.Or(m.Nick, u.GlobalName, u.Username)}
}

var userTag = regexp.MustCompile(`^<@!?(\d+)>$`)

// userFinder returns a Request's FindUser; known gives what the event itself
// says of a user.
func (a *adapter) userFinder(guild string, known func(id string) chat.User) func(context.Context, string) (chat.User, bool) {
	return func(ctx context.Context, word string) (chat.User, bool) {
		if tag := userTag.FindStringSubmatch(word); tag != nil {
			return chat.User{ID: chat.UserID(tag[1]), Name: known(tag[1]).Name}, true
		}
		// In an option with autocomplete, the client may leave "@ann" as text.
		return a.searchMember(ctx, guild, strings.TrimPrefix(word, "@"))
	}
}

// searchMember goes by the user name alone, since anyone can take another's nickname.
func (a *adapter) searchMember(ctx context.Context, guild, name string) (chat.User, bool) {
	if guild == "" || name == "" || len(name) > 32 {
		return chat.User{}, false
	}
	var members []discordgo.Member
	if err := a.api.get(ctx, "guilds/"+guild+"/members/search?limit=100&query="+url.QueryEscape(name), &members); err != nil {
		a.log.Warn("could not search the server's members", "error", err)
	}
	for _, m := range members {
		if m.User != nil && strings.EqualFold(m.User.Username, name) {
			return person(m.User, &m), true
		}
	}
	return chat.User{}, false
}
