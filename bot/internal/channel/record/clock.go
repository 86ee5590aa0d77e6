package record

import "time"

// The longest waits, beside a round's own length, that a head can rightly hold.
const (
	CancelPause  = time.Minute // before members may open a round, once a host has cancelled one
	LongestRetry = time.Minute // between tries at an announcement
)

// mendTimes shortens any wait that is longer than it could have been when it was
// set. Such a wait was set while the machine's clock ran ahead, and would last
// for as long as that clock was wrong.
func (c *Channel) mendTimes() {
	const slack = 5 * time.Second // between the clocks of machines that share a store
	now := time.Now()
	mend := func(t *time.Time, longest, instead time.Duration) {
		if t.Sub(now) > longest+slack {
			*t, c.Mended = now.Add(instead), true
		}
	}
	mend(&c.PausedUntil, CancelPause, 0)
	mend(&c.TaughtUntil, LessonHold, LessonHold)
	mend(&c.RoundEnded, 0, -time.Hour)
	for name, t := range c.Timers {
		mend(&t.At, t.Longest, t.Longest)
		c.Timers[name] = t
	}
	for i := range c.Outbox {
		mend(&c.Outbox[i].Due, LongestRetry, 0)
	}
	if p := c.Play; p != nil {
		mend(&p.Next, p.Every+ResumeAfter, p.Every)
		mend(&p.Until, p.Length+ResumeAfter, p.Length)
		mend(&p.Posted, 0, 0)
		mend(&p.Census.At, 0, 0)
	}
	if r := c.Round; r != nil {
		mend(&r.Deadline, r.Length*3/2, r.Length) // a repeat may run half as long again
		mend(&r.ClosedAt, 0, 0)
	}
}
