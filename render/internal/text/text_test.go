package text

import "testing"

func TestPercentKeepsAllAndNoneExact(t *testing.T) {
	for share, want := range map[float64]string{0: "0%", 0.001: "1%", 0.815: "82%", 0.999: "99%", 1: "100%"} {
		if got := Percent(share); got != want {
			t.Errorf("Percent(%v) = %s, want %s", share, got, want)
		}
	}
}

func TestShort(t *testing.T) {
	for n, want := range map[float64]string{
		0: "0", 2.54: "2.5", 9.96: "10", 548.4: "548", 9999: "9999", 9999.6: "10k",
		12_345: "12.3k", 999_600: "1M", 2.5e9: "2.5B", 1 << 60: "1.15e18",
	} {
		if got := Short(n); got != want {
			t.Errorf("Short(%v) = %s, want %s", n, got, want)
		}
	}
}
