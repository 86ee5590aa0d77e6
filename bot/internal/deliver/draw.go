package deliver

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/work"
	"ecobot/render"
	"ecobot/render/graph"
	"ecobot/sim"
)

// filmWithin is how long a round's animation may wait and take. The channel's next
// announcements are behind it.
const filmWithin = 20 * time.Second

// drawBoard draws an announcement's world under its text, or says how to see the world.
func (d *Courier) drawBoard(ch *record.Channel, a record.Announcement) chat.Message {
	job := d.channels.NewJob(d.channels.Tasks.Context(), "", "", time.Now())
	defer job.Release()
	var m chat.Message
	err := job.Run(work.Deadline, func() error {
		s, err := channel.SharedScene(job, ch, a.World)
		if err == nil {
			m = d.channels.Draw(reply.Board{Scene: s, Revision: a.Revision, Lead: a.Text, Playing: ch.Play != nil})
		}
		return err
	})
	if err != nil { // most likely it has since been dropped from the timeline
		return chat.Message{Text: strings.TrimSpace(a.Text + "\nType `/eco show` to see the world.")}
	}
	return m
}

// drawChart attaches the chart of the channel's world to an announcement's text, if it can.
func (d *Courier) drawChart(ch *record.Channel, a record.Announcement) chat.Message {
	job := d.channels.NewJob(d.channels.Tasks.Context(), "", "", time.Now())
	defer job.Release()
	var chart render.Picture
	err := job.Run(work.Look, func() error {
		s, err := channel.CurrentScene(job, ch)
		if err != nil {
			return err
		}
		return job.DoSlow(func(context.Context) (err error) {
			chart, err = render.Chart(s.World.Status(), &s.Series)
			return err
		})
	})
	if err != nil {
		return chat.Message{Text: a.Text + "\nType `/eco stats` for the chart."}
	}
	return reply.Fit(chat.Message{Text: a.Text, Files: []chat.File{reply.Attach("populations.png", chart)}}, d.channels.Limits)
}

// drawResult tells a round's result, with a picture of its graphs if it can.
func (d *Courier) drawResult(ch *record.Channel, r card.Result) chat.Message {
	m := reply.ResultMessage(r, d.channels.Limits)
	var graphs []graph.Graph
	for _, p := range r.Parts {
		if p.Graph != nil {
			graphs = append(graphs, *p.Graph)
		}
	}
	if graphs == nil {
		return m
	}
	job := d.channels.NewJob(d.channels.Tasks.Context(), "", "", time.Now())
	defer job.Release()
	var chart render.Picture
	err := job.Run(work.Deadline, func() error {
		return job.DoSlow(func(context.Context) (err error) {
			chart, err = render.Draw(graphs...)
			return err
		})
	})
	if err != nil {
		d.channels.Log.Warn("could not chart a result", "channel", ch.Key().ID, "error", err)
		return m
	}
	m.Files = slices.Insert(m.Files, 0, reply.Attach("result.png", chart))
	return m
}

// drawFilm animates a round by taking its steps again. The result has been told
// already, so if this fails the message is empty, and is not sent.
func (d *Courier) drawFilm(ch *record.Channel, a record.Announcement) chat.Message {
	ctx, cancel := context.WithTimeout(d.channels.Tasks.Context(), filmWithin)
	defer cancel()
	job := d.channels.NewJob(ctx, "", "", time.Now())
	defer job.Release()
	var frames []sim.View
	var film render.Animation
	err := job.Run(work.Look, func() error {
		start, err := ch.SnapshotNamed(a.Film.Start)
		if err != nil {
			return err
		}
		s, err := channel.DecodeScene(job, start)
		if err != nil {
			return err
		}
		filmed, err := job.Film(sim.Animation{Steps: a.Film.Steps}, s.World)
		if err != nil {
			return err
		}
		frames = filmed.Frames
		return job.DoSlow(func(ctx context.Context) (err error) {
			film, err = render.GIF(ctx, frames, d.channels.Limits.File)
			return err
		})
	})
	if err != nil {
		d.channels.Log.Warn("could not animate a round", "channel", ch.Key().ID, "error", err)
		return chat.Message{}
	}
	text := fmt.Sprintf("The %s, from step %s to %s.", a.Film.Of, sim.Commas(frames[0].Status.Step), sim.Commas(frames[len(frames)-1].Status.Step))
	return chat.Message{Text: text, Files: []chat.File{reply.Attach(string(a.Film.Of)+".gif", film.Picture)}}
}
