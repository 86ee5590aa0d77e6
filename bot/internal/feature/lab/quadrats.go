package lab

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ecobot/bot/chat"
	"ecobot/bot/internal/card"
	"ecobot/bot/internal/channel"
	"ecobot/bot/internal/channel/record"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/round"
	"ecobot/bot/internal/syntax"
	"ecobot/render"
	"ecobot/sim"
	"ecobot/sim/stat"
)

// quadratSide is in cells.
const quadratSide = 5

// A survey is a round in which each person counts one random square.
type survey struct {
	subject
	Field sim.Rect `json:"field"`
	Truth int      `json:"truth"`
}

type count struct {
	Said  int `json:"said"`
	There int `json:"there"`
}

var quadratsLab = &lab[survey, count]{
	heading: heading{
		word: "quadrats", usage: "SPECIES", summary: "Each counts a small square, to estimate the whole field",
		options: syntax.NewOptions(lengthOption("90s")),
	},
	policy: estimating,
	begin:  beginSurvey, deal: dealQuadrat,
	Kind: round.Kind[survey, count]{
		Name: "quadrats lab", Noun: "count", Tally: "labs",
		View: viewSurvey, Accept: acceptCount, Settle: settleSurvey,
		Form: func(a round.Attempt[survey, count]) chat.Form {
			return numberForm("Your count", "Cells with "+a.Round.State.Name, &chat.Range{Max: quadratSide * quadratSide, Step: 1})
		},
		Confirm: func(r round.Receipt[survey, count]) chat.Message {
			s := r.Round.State
			return chat.Message{Text: fmt.Sprintf("You counted %d. The field has room for %s squares like yours, so your own estimate is %s %s. You may change your count for %s more.",
				r.Given.Said, number(s.room()), number(s.room()*float64(r.Given.Said)), s.Name, r.Left)}
		},
		Row: func(r round.Round[survey], c count) record.Row {
			return record.Row{Question: r.View.Title, Answer: strconv.Itoa(c.Said), Columns: []record.Column{
				column("in_square", c.There), column("estimate", r.State.room()*float64(c.Said)), column("truth", r.State.Truth),
			}}
		},
	},
}

func beginSurvey(change *channel.Change, w sim.World, p plan) (s survey, err error) {
	if s.subject, err = findSubject(w, p.words, "field", false); err != nil {
		return s, err
	}
	if s.Field = w.Status().Bounds; min(s.Field.Rows, s.Field.Cols) < 2*quadratSide {
		return s, sim.Errorf("This world is too small to sample. Start one with `size=%d` or more.", 2*quadratSide)
	}
	s.Truth, err = s.moveOn(change)
	return s, err
}

// room is how many squares the field has room for.
func (s survey) room() float64 {
	return float64(s.Field.Rows*s.Field.Cols) / (quadratSide * quadratSide)
}

// square is a person's. It is one of those that tile the field, since a square that could lie
// anywhere would seldom take in the edges. The tiling shifts by whatever it leaves over.
func (s survey) square(r *record.Round, user string) sim.Rect {
	dice := s.dice(r, user)
	along := func(cells int64) int64 {
		return quadratSide*dice.Int64N(cells/quadratSide) + dice.Int64N(cells%quadratSide+1)
	}
	return sim.Rect{Row: along(s.Field.Rows), Col: along(s.Field.Cols), Rows: quadratSide, Cols: quadratSide}
}

func window(r sim.Rect) sim.Window {
	return sim.Window{Row: r.Row, Col: r.Col, Rows: int(r.Rows), Cols: int(r.Cols), Zoom: 1}
}

func viewSurvey(r round.Round[survey]) card.View {
	return view(r.Round, fmt.Sprintf("Estimate the %s in the whole field, from one small square each.", r.State.Name),
		"Press My square, or type `/eco lab mine`. Then give your count with `/eco answer N`.", reply.Button("My square", dealVerb, r.ID))
}

func dealQuadrat(w sim.Catchable, r round.Round[survey], user string) (chat.Message, error) {
	s := r.State
	square := s.square(r.Round, user)
	ask := fmt.Sprintf("How many cells of your square have %s?", s.Name)
	picture, err := render.Patch(ask, w.View(window(square)))
	cells := slices.Repeat([]string{"."}, quadratSide*quadratSide)
	for _, one := range w.Sample(s.Species, square) {
		cells[(one.At.Row-square.Row)*quadratSide+one.At.Col-square.Col] = "X"
	}
	var rows []string
	for row := range slices.Chunk(cells, quadratSide) {
		rows = append(rows, strings.Join(row, " "))
	}
	return chat.Message{
		Text:    fmt.Sprintf("%s Each is an X here.\n%s\nPress Answer, or type `/eco answer N`.", ask, reply.Fenced(strings.Join(rows, "\n"))),
		Files:   []chat.File{reply.Attach("square.png", picture)},
		Buttons: []chat.Button{round.FormButton("Answer", r.Round)},
	}, err
}

func acceptCount(a round.Attempt[survey, count]) (c count, err error) {
	if c.Said, err = parseWhole(a.Round.Round, "The count of your own square", a.Text, 0, quadratSide*quadratSide); err != nil {
		return c, err
	}
	scene, err := channel.OwnScene(a.Call.Job, a.Channel)
	if err != nil {
		return c, err
	}
	s := a.Round.State
	c.There = len(scene.World.(sim.Catchable).Sample(s.Species, s.square(a.Round.Round, string(a.Call.User.ID))))
	return c, nil
}

func settleSurvey(change *channel.Change, r round.Round[survey], counts []round.Answer[count]) (round.Outcome, error) {
	s := r.State
	if len(counts) == 0 {
		return noResult("Nobody counted a square, so there is no estimate."), nil
	}
	var said, there, each []float64
	wrong := 0
	for _, c := range counts {
		said, there, each = append(said, float64(c.Given.Said)), append(there, float64(c.Given.There)), append(each, s.room()*float64(c.Given.Said))
		check := "which was right"
		if c.Given.Said != c.Given.There {
			check, wrong = fmt.Sprint("though it had ", c.Given.There), wrong+1
		}
		keepNote(change.Channel, c.Person, "You counted %d %s in your square, %s. From that alone the estimate is %s. The true number is %s.",
			c.Given.Said, s.Name, check, number(each[len(each)-1]), number(s.Truth))
	}
	remark := fmt.Sprintf("The class counted %s, with a mean of %.2f in each. The field has room for %s such squares.", sim.Count(len(counts), "square"), stat.Mean(said), number(s.room()))
	if wrong > 0 {
		remark += fmt.Sprintf(" Without %s the estimate would have been %s.", sim.Count(wrong, "miscount"), number(s.room()*stat.Mean(there)))
	}
	return s.reveal(each, stat.Quadrats(said, s.room()), s.Truth, remark), nil
}
