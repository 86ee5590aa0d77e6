package look

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/syntax"
	"ecobot/render"
	"ecobot/sim"
	"ecobot/sim/catalog"
)

// exportNames lists the formats of every kind of world.
func exportNames() []string {
	names := []string{"csv"}
	for _, kind := range catalog.Kinds() {
		for _, format := range kind.Exports {
			if !slices.Contains(names, format.Name) {
				names = append(names, format.Name)
			}
		}
	}
	return append(names, "world")
}

// answerExport sends the populations or the world as a file.
func answerExport(c *channel.Look, args string, added []string) (chat.Message, error) {
	name, err := parseExport(args, added)
	if err != nil {
		return chat.Message{}, err
	}
	open := c.Future
	if name == "csv" { // It has only the past.
		open = c.Scene
	}
	s, err := open()
	if err != nil {
		return chat.Message{}, err
	}
	format, err := findExport(s, name)
	if err != nil {
		return chat.Message{}, err
	}
	data, err := c.WriteFile("`/eco export world` is smaller.", func(ctx context.Context, w io.Writer) error {
		return format.Write(ctx, w, s.World)
	})
	return chat.Message{Text: format.About, Files: []chat.File{{Name: format.File, Data: data}}}, err
}

// parseExport returns a format's name. The added words are other features', for a refusal to list.
func parseExport(args string, added []string) (string, error) {
	name, rest := syntax.CutWord(args)
	return name, cmp.Or(syntax.Pick(name, "export", append(exportNames(), added...)), syntax.NoMore(rest, "export "+name))
}

// findExport returns one of the formats that every world has, or of its kind's own.
func findExport(s *reply.Scene, name string) (sim.Export, error) {
	kind := s.World.Status().Kind
	formats := append([]sim.Export{{
		Name: "csv", File: "populations.csv", About: "A table of the populations, for a spreadsheet. " + render.Coverage(&s.Series),
		Write: func(_ context.Context, w io.Writer, from sim.World) error {
			return render.CSV(w, from.Status(), &s.Series)
		},
	}, {
		Name: "world", File: "world.json", About: "The whole world, with its history. Load this file in any channel, and it goes on exactly as it would here.",
		Write: func(_ context.Context, w io.Writer, from sim.World) error {
			data, err := catalog.ExportWithHistory(from, &s.Series)
			if err == nil {
				_, err = w.Write(data)
			}
			return err
		},
	}}, kind.Exports...)
	named := func(format sim.Export) bool { return format.Name == name }
	if i := slices.IndexFunc(formats, named); i >= 0 {
		return formats[i], nil
	}
	return sim.Export{}, sim.Errorf("Only a %s world can be written as `%s`, and this is a %s world. Use `export world` or `export csv`.",
		kindsThat(func(k *sim.Kind) bool { return slices.ContainsFunc(k.Exports, named) }), name, kind.Name)
}

// kindsThat names the kinds of world that can do something, for a sentence.
func kindsThat(can func(*sim.Kind) bool) string {
	var titles []string
	for _, kind := range catalog.Kinds() {
		if can(kind) {
			titles = append(titles, kind.Title)
		}
	}
	return strings.Join(titles, " or ")
}

// ownExports says which kinds have formats of their own.
func ownExports() string {
	var sentences []string
	for _, kind := range catalog.Kinds() {
		var names []string
		for _, format := range kind.Exports {
			names = append(names, format.Name)
		}
		if len(names) > 0 {
			sentences = append(sentences, fmt.Sprintf("For %s there is also %s.", kind.Title, syntax.ListOf(names, "")))
		}
	}
	return strings.Join(sentences, " ")
}
