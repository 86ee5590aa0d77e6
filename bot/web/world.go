package web

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/work"
	"ecobot/sim"
)

// A world is what a page must know, beyond what the screen shows, to offer ways of changing it.
type world struct {
	Buttons []chat.Button `json:"buttons"` // those under its board
	Things  []string      `json:"things"`  // that can be added, as they are typed
	Walls   bool          `json:"walls"`
	Cells   bool          `json:"cells"` // a pattern of cells can be added

	options []slider
	owned   map[string]*int // the id of each owner's species
}

// A slider is an option of the running world that has a range.
type slider struct {
	Name  string `json:"name"`
	Help  string `json:"help"`
	Of    string `json:"of,omitempty"`
	Min   int64  `json:"min"`
	Max   int64  `json:"max"`
	Value int64  `json:"value"`
	Unit  string `json:"unit,omitempty"`
}

// readWorld returns the last one if the channel's cannot be read just now, as when a change
// has dropped it meanwhile. The screen says so if it is damaged.
func (r room) readWorld(ctx context.Context, ch *record.Channel, last world) (w world) {
	if ch.Current() == nil {
		return w
	}
	job := r.port.Core.Channels.NewJob(ctx, r.key.String(), "", time.Now())
	defer job.Release()
	err := job.Run(work.Look, func() error {
		scene, err := channel.CurrentScene(job, ch)
		if err != nil {
			return err
		}
		w = describe(scene.World)
		w.Buttons = r.port.Core.Channels.BoardButtons(reply.Board{Scene: scene, Revision: ch.Revision, Playing: ch.Play != nil})
		return nil
	})
	if err != nil {
		return last
	}
	return w
}

func describe(of sim.World) world {
	st := of.Status()
	w := world{Things: st.Kind.Things, Walls: st.Wall != 0, Cells: st.Kind.Identify != nil, owned: map[string]*int{}}
	if d, ok := of.(sim.Designable); ok {
		w.Things = d.Things()
	}
	for _, s := range st.Species {
		if s.Owner.ID != "" {
			w.owned[s.Owner.ID] = new(s.ID)
		}
	}
	for _, o := range sim.OptionsOf(of) {
		value := o.Default
		if i := slices.IndexFunc(st.Settings, func(s sim.Setting) bool { return s.Key == o.Name }); i >= 0 {
			value = st.Settings[i].Value
		}
		if s, ok := sliderOf(o, value); ok {
			w.options = append(w.options, s)
		}
	}
	return w
}

func sliderOf(o sim.Option, value string) (slider, bool) {
	digits, isPercent := strings.CutSuffix(strings.ReplaceAll(value, ",", ""), "%")
	n, err := strconv.ParseFloat(digits, 64)
	s := slider{Name: o.Name, Help: o.Help, Of: o.Of, Min: o.Min, Max: o.Max}
	if o.Type == sim.Chance {
		if s.Min, s.Max, s.Unit = 0, 100, "%"; !isPercent {
			n *= 100
		}
	}
	s.Value = int64(math.Round(n))
	return s, err == nil && !o.Fixed && !o.PerCell && (o.Type == sim.Whole || o.Type == sim.Chance)
}
