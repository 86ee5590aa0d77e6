package fakediscord

import (
	"slices"
	"strings"
	"unicode"

	"ecobot/bot/internal/rig/fake"
)

// Slash implements [fake.Service]. A line that starts with no registered subcommand goes
// as a plain message, as from Discord's client. Any other that could not be sent fails the test.
func (s *Server) Slash(user, channel, text string) {
	unlock := s.lock()
	_, _, listed := s.subcommand(text)
	unlock()
	if listed {
		s.SlashWith(user, channel, text)
	} else {
		s.Say(user, channel, Post{Text: "/eco " + text})
	}
}

// SlashWith is Slash with a file. If the subcommand has no option for one, or none for
// its words, the whole command goes in a subcommand that has both.
func (s *Server) SlashWith(user, channel, text string, file ...fake.File) {
	defer s.lock()()
	sub, words, ok := s.subcommand(text)
	fits := sub.has(optionAttachment) && (words == "" || sub.has(optionString))
	for _, other := range s.command(typeChatInput).Options {
		if len(file) > 0 && !fits && other.has(optionString) && other.has(optionAttachment) {
			sub, words, fits, ok = other, text, true, true
		}
	}
	if !ok {
		s.violation("nobody can send %q: no such subcommand is registered", text)
		return
	}
	if data := s.slashData(sub, words, file, false); data != nil {
		s.interact(typeCommand, s.user(user), s.channel(user, channel), data, nil)
	}
}

// SlashStale is a slash command from a client that remembers an earlier registration,
// in which somebody has picked the optional options "text" and "file" by name.
func (s *Server) SlashStale(user, channel, name, words string, file ...fake.File) {
	defer s.lock()()
	sub := option{Name: name, Options: []option{{Type: optionString, Name: "text", Required: words != ""}, {Type: optionAttachment, Name: "file"}}}
	s.interact(typeCommand, s.user(user), s.channel(user, channel), s.slashData(sub, words, file, false), nil)
}

func (o option) has(kind int) bool {
	return slices.ContainsFunc(o.Options, func(child option) bool { return child.Type == kind })
}

// A Choice is one line that autocomplete offers.
type Choice struct{ Name, Value string }

// Autocomplete returns what the bot offers for a half-typed command.
func (s *Server) Autocomplete(user, channel, text string) []Choice {
	s.t.Helper()
	s.mu.Lock()
	sub, words, _ := s.subcommand(text)
	in := s.interact(typeAutocomplete, s.user(user), s.channel(user, channel), s.slashData(sub, words, nil, true), nil)
	s.mu.Unlock()
	s.await("choices", func() bool { return in.answered })
	return in.choices
}

// subcommand splits what somebody typed into a registered subcommand and its words.
func (s *Server) subcommand(text string) (_ option, words string, ok bool) {
	name := strings.TrimLeft(text, " ")
	if i := strings.IndexFunc(name, unicode.IsSpace); i >= 0 {
		name, words = name[:i], strings.ReplaceAll(name[i+1:], "\n", " ") // An option is one line.
	}
	for _, sub := range s.command(typeChatInput).Options {
		if sub.Name == strings.ToLower(name) {
			return sub, words, true
		}
	}
	return option{}, "", false
}

// slashData fills in a subcommand as the client would. That gives typed words to a
// required first option, or to an optional one that is the only option, and
// otherwise drops them without a sign.
func (s *Server) slashData(sub option, words string, files []fake.File, typing bool) object {
	text := sub.Name + " " + words
	if len(sub.Options) > 1 && (!sub.Options[0].Required || sub.Options[0].Type != optionString) {
		words = ""
	}
	options, users, attachments := []object{}, object{}, object{}
	for _, o := range sub.Options {
		switch {
		case o.Type == optionString && typing && o.Autocomplete:
			options, words = append(options, object{"type": o.Type, "name": o.Name, "value": words, "focused": true}), ""
		case o.Type == optionString && strings.TrimSpace(words) != "":
			options, words = append(options, object{"type": o.Type, "name": o.Name, "value": strings.TrimSpace(words)}), ""
		case o.Type == optionAttachment && len(files) > 0:
			a := s.upload(files[0], "")
			attachments[a["id"].(string)] = a
			options, files = append(options, object{"type": o.Type, "name": o.Name, "value": a["id"]}), files[1:]
		case o.Required && !typing:
			s.violation("nobody can send %q: its option %q is required", text, o.Name)
			return nil
		}
	}
	if strings.TrimSpace(words) != "" || len(files) > 0 {
		s.violation("nobody can send %q: it has no option for the words or the file", text)
		return nil
	}
	data := object{
		"id": appID, "type": typeChatInput, "name": s.command(typeChatInput).Name,
		"options": []object{{"type": optionSubcommand, "name": sub.Name, "options": options}},
	}
	for _, u := range s.tagged(text) {
		users[u.id] = u.json()
	}
	if len(users)+len(attachments) > 0 {
		data["resolved"] = object{"users": users, "attachments": attachments}
	}
	return data
}
