package e2e

import (
	"fmt"
	"testing"

	"ecobot/bot/internal/rig/fake"
)

const (
	contestOpens = `
> new ecosystem scenario=arena seed=1
Ecosystem world · step 0
[Design] [Mine]
> /as ann
> species Fluffles eats=grass speed=2 sight=3
has a new species. Released … Fluffles
> /as mal
> species Fluffles eats=grass speed=0
(only mal can see this)
Fluffles
> remove fluffles
(only mal can see this)
Ask the class
> undo
(only mal can see this)
only your own
> /as you
> species contest for=30m steps=60
Contest
[Design]`

	contestIsSpoiltAndEnds = `
> /as mal
> vote cancel
(only mal can see this)
Only
> step 1000
(only mal can see this)
stands still
> species design Spy eats=Secret1
(only mal can see this)
There is no species
> species design Giant eats=plants start=3000
(only mal can see this)
start
> species design **Loud** eats=plants
(only mal can see this)
cannot be a name
> species
Species at step 0
! Secret
> /wait
The contest has ended: 30 designs, after 60 steps.
1) …Secret… by …3 points
eats=
+
Ecosystem world · step 60
+
The contest, from step 0 to 60.
Saved contest….gif
> species remove Secret1
(only mal can see this)
Ask the class
> /as student1
> /press Mine
(only student1 can see this)
Secret1
Rank`
)

// designAtOnce has students enter a contest, with none waiting for another's reply.
// Every other one uses the form.
func (p *player) designAtOnce(first, last int) {
	p.from = p.stage.log().Len()
	for i := first; i <= last; i++ {
		food := []string{"plants", "plants", "animals"}[i%3]
		p.stage.do(fmt.Sprint("/as student", i), nil)
		if i%2 == 0 {
			p.stage.do(fmt.Sprintf("/press Design\nSecret%d\n%s\n2\n3\n", i, food), nil)
		} else {
			p.stage.do(fmt.Sprintf("species Secret%d eats=%s", i, food), nil)
		}
	}
	for i := first; i <= last; i++ {
		want := reply{only: fmt.Sprint("student", i), has: []string{"Your design is in", fmt.Sprint("Secret", i)}}
		p.await(exchange{where: "designs"}, want, func(_ int, m fake.Message) bool { return want.matches(m) })
	}
}

func TestThirtyMembersHoldAContest(t *testing.T) {
	t.Parallel()
	for _, adapter := range []string{"terminal", "discord", "slack"} {
		t.Run(adapter, func(t *testing.T) {
			fake.Simulate(t, func(t *testing.T) {
				p := newPlayer(t, adapter, simulated)
				p.play("opening", contestOpens)
				p.designAtOnce(1, 30)
				p.play("restart", "> /restart\n> vote\n30 designs in")
				p.designAtOnce(1, 10)
				for _, m := range p.stage.log().Since(0) {
					if m.Only == "" && m.Form == nil && pattern("Secret").MatchString(m.Text) {
						t.Errorf("a design was shown to all:\n%s", m.Text)
					}
				}
				p.play("ending", contestIsSpoiltAndEnds)
			})
		})
	}
}
