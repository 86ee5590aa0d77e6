package slack_test

import (
	"flag"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"ecobot/bot/internal/rig/fake"
	"ecobot/bot/internal/rig/fake/fakeslack"
)

// The fake holds each of these to three seconds for its acknowledgement.
func TestThirtyPressOneStepButton(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, board := open(t)
		s.Delay(150 * time.Millisecond)
		start := time.Now()
		for i := range 30 {
			s.Press(student(i), board, s.Button(board, "Step"))
		}
		s.Eventually("all are answered", func() bool { return s.Log().Len() == 1+30 })
		if took := time.Since(start); took > 3*time.Second {
			t.Errorf("the last was answered after %v", took)
		}
		// What keeps it quick is that nobody goes through a method with a queue.
		if n := s.Calls(fakeslack.ResponseURL); n != 1+30 {
			t.Errorf("%d answers went by response URL", n-1)
		}
		s.AtStep(1)
	})
}

func TestThirtyVotesInThreeSeconds(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		ballot := s.AfterSlash("ann", "class", "vote", "Ballot")
		s.Delay(150 * time.Millisecond)
		start := time.Now()
		for i := range 30 {
			s.Press(student(i), ballot, s.Button(ballot, "Step 5"))
			time.Sleep(100 * time.Millisecond)
		}
		s.Log().Await(t, 0, "30 voted")
		if edits, most := s.Calls("chat.update"), 1+int(time.Since(start).Minutes()*50); edits > most {
			t.Errorf("%d edits, where 50 a minute allows %d", edits, most)
		}
		s.Eventually("each voter is answered", func() bool { return s.Count("Your vote") == 30 })
		s.AfterPress("ann", ballot, "Close", "30 of 30")
		s.AtStep(5)
	})
}

func TestBallotsInManyChannelsShareTheWorkspacesEdits(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		var ballots []fake.Message
		for i := range 4 {
			s.NewWorld(student(i))
			ballots = append(ballots, s.AfterSlash(student(i), student(i), "vote", "Ballot"))
		}
		start := time.Now()
		for _, ballot := range ballots {
			s.Press("ann", ballot, s.Button(ballot, "Wait"))
		}
		s.Eventually("each shows its vote", func() bool { return s.Count("1 voted") == len(ballots) })
		if took, least := time.Since(start), 3*time.Minute/50; took < least {
			t.Errorf("four edits in %v, where 50 a minute needs %v", took, least)
		}
	})
}

func TestThirtyMentionsKeepToOnePostASecond(t *testing.T) {
	fake.Simulate(t, func(t *testing.T) {
		s, _ := open(t)
		for i := range 30 {
			s.Mention(student(i), "class", "step")
		}
		s.Eventually("all are answered", func() bool { return s.Count("world · step") == 1+30 })
		if public, private := s.Calls("chat.postMessage"), s.Count("Only you can see this"); public < 5 || public+private != 30 {
			t.Errorf("%d public answers and %d private", public, private)
		}
		s.AtStep(30)
	})
}

var interactions = flag.Int("interactions", 0, "how many interactions TestHeapStaysFlat drives, such as 100000")

func TestHeapStaysFlat(t *testing.T) {
	if *interactions == 0 {
		t.Skip("needs -interactions")
	}
	const atOnce = 50
	s := prepareOn(t, fake.Loopback)
	s.start()
	answers := make(chan fake.Message, 2*atOnce)
	s.UnderLoad(func(m fake.Message) { answers <- m })
	var boards []fake.Message
	var heaps []float64
	for n := 0; n < *interactions; n += atOnce {
		for i := range atOnce {
			user, channel := student((n+i)%10_000), fmt.Sprint("class", i) // too many for anybody to be throttled
			switch {
			case n == 0:
				s.Slash(user, channel, "new predator size=10 zoomies=20 swoopies=2 seed=1")
			case n/atOnce%2 == 0:
				s.Slash(user, channel, "step")
			default:
				s.Press(user, boards[i], s.Button(boards[i], "Step"))
			}
		}
		boards = boards[:0]
		for range atOnce {
			m := <-answers
			if boards = append(boards, m); !strings.Contains(m.Text, "world · step") {
				t.Fatalf("not a board: %s", m.Text)
			}
		}
		if (n+atOnce)%(*interactions/5) < atOnce {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			heaps = append(heaps, float64(stats.HeapAlloc)/(1<<20))
		}
	}
	t.Logf("live heap in MiB, the fake's included, after each fifth: %.1f", heaps)
	if last := heaps[len(heaps)-1]; last > 200 || last > 1.25*heaps[1] {
		t.Error("the heap grows")
	}
}
