package bot_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"ecobot/bot/internal/deliver"
	"ecobot/bot/internal/reply"
	"ecobot/bot/internal/rig/bottest"
	"ecobot/sim"
)

const teacher = bottest.Teacher

// A model is a channel as simply as it can be told. Its world is a number: the
// step, since every change here is a step or takes one back.
type model struct {
	mode     string
	timeline []modelEntry
	at       int
	revision int
	ballot   *modelBallot
	yielded  bool // the class has yet to be told of it
	paused   time.Time
	boards   []modelBoard
	ballots  []*modelBallot
}

type modelEntry struct {
	step int
	by   string
}

type modelBoard struct {
	bottest.Sent
	revision int
}

type modelBallot struct {
	bottest.Sent
	opener   string
	deadline time.Time
	votes    map[string]int // steps, by voter
}

func (m *model) step() int { return m.timeline[m.at].step }

func (m *model) advance(by string, steps int) {
	m.timeline = append(m.timeline[:m.at+1], modelEntry{m.step() + steps, by})
	m.timeline = m.timeline[max(0, len(m.timeline)-51):]
	m.at = len(m.timeline) - 1
	m.revision++
}

func (m *model) mayChange(user string) bool {
	return m.ballot == nil && (user == teacher || m.mode == "open")
}

// yield cancels a member's ballot for a host's command.
func (m *model) yield(user string) {
	if user == teacher && m.ballot != nil && m.ballot.opener != teacher {
		m.ballot, m.yielded = nil, true
	}
}

func (m *model) mayPropose(user string) bool {
	return m.ballot == nil && (user == teacher || m.mode != "host" && !time.Now().Before(m.paused))
}

// stepsInstead opens the ballot that a member's step becomes in vote mode.
func (m *model) stepsInstead(user string, got bottest.Replies) {
	if m.mode == "vote" && m.mayPropose(user) {
		m.open(user, got, time.Minute)
	}
}

func (m *model) open(user string, got bottest.Replies, length time.Duration) {
	shown := got.Has("Ballot ·", "Closes in "+reply.Span(length))
	m.ballot = &modelBallot{shown, user, shown.Deadline, map[string]int{}}
	m.ballots = append(m.ballots, m.ballot)
}

// close checks a result against the votes that the model accepted.
func (m *model) close(t *testing.T, got bottest.Replies) {
	t.Helper()
	counts, most := map[int]int{}, 0
	for _, steps := range m.ballot.votes {
		counts[steps]++
		most = max(most, counts[steps])
	}
	voters := len(m.ballot.votes)
	m.ballot = nil
	if len(got.All) != 1 {
		t.Fatalf("a ballot had %d results:\n%s", len(got.All), got.Text())
	}
	if voters == 0 {
		got.Has("no votes")
		return
	}
	result := got.All[0]
	won := result.Step() - m.step()
	if counts[won] != most || !strings.Contains(result.Text, "A tie") && !strings.Contains(result.Text, fmt.Sprintf("%d of %s", most, sim.Count(voters, "vote"))) {
		t.Fatalf("with votes %v at step %d, the result is:\n%s", counts, m.step(), result.Text)
	}
	m.advance("", won)
	m.boards = append(m.boards, modelBoard{result, m.revision})
}

func TestTheBotAgreesWithAModel(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it plays 1,800 moves")
	}
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			bottest.Run(t, func(t *testing.T, s *bottest.School) { playAgainstModel(t, s, rand.New(rand.NewPCG(seed, 0))) })
		})
	}
}

func TestThreeBotsOnPostgresAgreeWithTheModel(t *testing.T) {
	t.Parallel()
	bottest.Run(t, func(t *testing.T, s *bottest.School) { playAgainstModel(t, s, rand.New(rand.NewPCG(0, 1))) }, bottest.OnPostgres(t))
}

func playAgainstModel(t *testing.T, s *bottest.School, random *rand.Rand) {
	m := &model{mode: "open", timeline: []modelEntry{{0, teacher}}}
	m.boards = []modelBoard{{s.Say(teacher, "new predator size=8 zoomies=10 seed=1").Has(), 0}}
	people := []string{teacher, teacher, "ann", "bob", "cyd", "dee", "eve", "fay"}
	atOnce := func(f func(i int, user string)) {
		var wg sync.WaitGroup
		for i, user := range people[2:] {
			wg.Go(func() { f(i, user) })
		}
		wg.Wait()
	}
	for move := range 300 {
		user := people[random.IntN(len(people))]
		switch random.IntN(13) {
		case 0, 1:
			m.yield(user)
			if got := s.Say(user, "step 5"); m.mayChange(user) {
				m.advance(user, 5)
				m.boards = append(m.boards, modelBoard{got.Has(), m.revision})
			} else {
				m.stepsInstead(user, got)
			}
		case 2: // the class presses a board, often an old one
			board := m.boards[max(0, len(m.boards)-1-random.IntN(2))]
			all := make([]bottest.Replies, len(people)-2)
			atOnce(func(i int, user string) { all[i] = s.Press(user, board.Sent, "Step") })
			won := slices.IndexFunc(all, func(r bottest.Replies) bool { return len(r.All) == 1 && !r.All[0].Private })
			if m.mayChange("ann") && board.revision == m.revision {
				m.advance(people[2+won], 1)
			} else if won >= 0 {
				m.stepsInstead(people[2+won], all[won])
			}
		case 3:
			if m.at > 0 {
				m.yield(user)
			}
			s.Say(user, "undo")
			if m.mayChange(user) && m.at > 0 && (user == teacher || m.timeline[m.at].by == user) {
				m.at, m.revision = m.at-1, m.revision+1
			}
		case 4:
			if m.at+1 < len(m.timeline) {
				m.yield(user)
			}
			s.Say(user, "redo")
			if m.mayChange(user) && m.at+1 < len(m.timeline) && (user == teacher || m.timeline[m.at+1].by == user) {
				m.at, m.revision = m.at+1, m.revision+1
			}
		case 5:
			m.yield(user)
			if got := s.Say(user, "vote for=45s"); m.mayPropose(user) {
				m.open(user, got, 45*time.Second)
			}
		case 6, 7: // some of the class vote at once, perhaps on an old ballot
			if len(m.ballots) == 0 {
				continue
			}
			ballot := m.ballots[max(0, len(m.ballots)-1-random.IntN(5)/4)]
			picks := make([]int, len(people)-2)
			for i := range picks {
				if picks[i] = []int{0, 1, 5, 50}[random.IntN(4)]; picks[i] > 0 && ballot == m.ballot {
					ballot.votes[people[2+i]] = picks[i]
				}
			}
			atOnce(func(i int, user string) {
				if picks[i] > 0 && strings.Contains(s.Press(user, ballot.Sent, fmt.Sprint("Step ", picks[i])).Text(), "Your vote") != (ballot == m.ballot) {
					t.Errorf("move %d: %s was misinformed of their vote", move, user)
				}
			})
		case 8:
			how := []string{"close", "cancel"}[random.IntN(2)]
			s.Say(user, "vote "+how)
			switch {
			case m.ballot == nil || user != teacher && (m.mode != "open" || m.ballot.opener != user):
			case how == "close":
				m.close(t, s.Posted())
			default:
				s.Posted().Has("cancelled")
				if m.ballot = nil; user == teacher {
					// The reply waited for the closing edit, so read the bot's own clock.
					m.paused = s.Channel().PausedUntil
				}
			}
		case 9:
			mode := []string{"open", "open", "vote", "host"}[random.IntN(4)]
			if s.Say(user, "room mode "+mode); user == teacher {
				m.mode = mode
			}
		case 10:
			s.Restart(time.Duration(random.IntN(40)) * time.Second)
		default:
			time.Sleep(time.Duration(random.IntN(40)) * time.Second)
		}

		due := m.ballot != nil && !time.Now().Add(deliver.EditHeadway).Before(m.ballot.deadline)
		if got := s.Pass(0); due {
			got.All = append(got.All, s.Pass(0).All...)
			m.close(t, got)
		} else if m.yielded {
			got.Has("a host's command comes first")
			m.paused, m.yielded = s.Channel().PausedUntil, false
		} else {
			got.None()
		}
		if now := s.Say("eve", "show").Has(); now.Step() != m.step() || (s.Channel().Round != nil) != (m.ballot != nil) {
			t.Fatalf("after move %d the bot is at step %d, and the model at %d, with a ballot: %t\n%s", move, now.Step(), m.step(), m.ballot != nil, s.Say(teacher, "room log").Text())
		}
	}
}
