package record

import (
	"errors"
	"time"

	"ecobot/persist"
)

var requests = Impersonal[[]byte]("seen/")

// Request ids are filed by the hour. This hour's and the last's are kept, so
// each lasts at least an hour, and the old ones go in one sweep.
func thisHour() uint64 { return uint64(time.Now().Unix() / 3600) }

func seenName(hour uint64, request string) string { return requests.Name(Group(hour) + request) }

// RequestNames returns the names that [Channel.Done] reads.
func RequestNames(request string) []string {
	hour := thisHour()
	return []string{seenName(hour, request), seenName(hour-1, request)}
}

// Done says whether a request was carried out within the last hour.
func (c *Channel) Done(request string) (bool, error) {
	for _, name := range RequestNames(request) {
		if value, err := c.get(name); value != nil || errors.Is(err, persist.ErrDamaged) {
			return true, nil
		} else if err != nil {
			return false, err
		}
	}
	return false, nil
}

// MarkDone records a request, so that a redelivery changes nothing.
func (c *Channel) MarkDone(request string) {
	hour := thisHour()
	if c.SeenHour != hour {
		c.SeenHour = hour
		c.batch.DeleteRange(requests.name, seenName(hour-1, ""))
	}
	c.batch.Put(seenName(hour, request), []byte{1})
}
