package record

import (
	"slices"
	"time"

	"ecobot/persist"
)

var requests = Impersonal[[]byte]("seen/")

// Request ids are filed by the hour. This hour's and the last's are kept, so
// each lasts at least an hour, and the old ones go in one sweep.
func seenHour(hoursAgo int64) string {
	return requests.Name(Group(uint64(time.Now().Unix()/3600 - hoursAgo)))
}

// Done says whether a request was carried out within the last hour.
func (c *Channel) Done(request string) (bool, error) {
	_, found, err := c.store.Read(c.key, seenHour(0)+request, seenHour(1)+request)
	return slices.ContainsFunc(found, func(r persist.Record) bool { return r.Value != nil || r.Err != nil }), err
}

// MarkDone records a request, so that a redelivery changes nothing.
func (c *Channel) MarkDone(request string) {
	c.batch.DeleteRange(requests.name, seenHour(1))
	c.batch.Put(seenHour(0)+request, []byte{1})
}
