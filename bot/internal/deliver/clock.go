package deliver

import (
	"time"

	"ecobot/bot/chat"
	"ecobot/bot/internal/channel/record"
)

// watchClock looks for alarms that were set while the machine's clock ran ahead:
// at the start, and whenever that clock is put back. Left alone, a round of one
// minute would stay open for as long as the clock had been wrong.
func (d *Courier) watchClock() {
	for tasks := d.channels.Tasks; !tasks.IsClosing(); {
		d.mendAlarms()
		for since := time.Now(); !tasks.IsClosing() && !wentBack(since); {
			since = time.Now()
			tasks.Sleep(longestSleep)
		}
	}
}

// wentBack says whether the wall clock has fallen behind the monotonic one since t.
func wentBack(t time.Time) bool {
	now := time.Now()
	return now.Sub(t)-now.Round(0).Sub(t.Round(0)) > 5*time.Second
}

func (d *Courier) mendAlarms() {
	for alarm, err := range d.channels.Store.Alarms(d.channels.Platform) {
		if err != nil || d.channels.Tasks.IsClosing() {
			return // WatchAlarms reports an index that cannot be read
		}
		id := chat.ChannelID(alarm.Channel.ID)
		if ch, err := d.channels.Load(id); err != nil || !ch.Mended {
			continue
		}
		// Loading mends the times, so it is enough to commit.
		if err := d.channels.Update(id, func(*record.Channel) error { return nil }); err != nil {
			d.channels.Log.Warn("could not mend a deadline", "channel", id, "error", err)
		}
	}
}
