package ecosystem

import (
	"bytes"
	"testing"

	"ecobot/sim"
)

func TestAWorldThatIsCutShortIsRefused(t *testing.T) {
	data := marshal(t, open(t, "ecosystem size=4 / species grass eats=sun / species voles eats=grass evolves=size / disease flu infects=voles / gene fur in=voles"))
	for n := range data {
		if _, err := kind.Decode(data[:n], sim.ChatLimits()); err == nil {
			t.Fatalf("%d bytes of %d make a world", n, len(data))
		}
	}
}

func TestAWorldFromANewerEcoSaysSo(t *testing.T) {
	data := marshal(t, create(t, "size=3"))
	data[0] = geneVersion + 1
	_, err := kind.Decode(data, sim.ChatLimits())
	expectRefusal(t, err, "Upgrade eco")
}

// Whatever decodes must be a world that can be played, shown and stored again.
func FuzzDecode(f *testing.F) {
	f.Add(marshal(f, advance(f, open(f, "%s", sample), 5)))
	f.Add(marshal(f, open(f, "ecosystem / species grass eats=sun / species voles eats=grass / #,v / v.,")))
	f.Add(marshal(f, advance(f, open(f, "%s", geneSample), 5)))
	f.Fuzz(func(t *testing.T, data []byte) {
		decoded, err := kind.Decode(data, sim.ChatLimits())
		if err != nil {
			return
		}
		w := advance(t, decoded.(*world), 3)
		w.Standings()
		w.Readings()
		describe(t, w)
		again, err := kind.Decode(marshal(t, w), sim.ChatLimits())
		if err != nil || !bytes.Equal(marshal(t, again), marshal(t, w)) {
			t.Fatalf("it does not come back the same: %v", err)
		}
	})
}
