package recent

import "testing"

func TestItKeepsWhatIsInUseAndNoMoreThanTwiceItsSize(t *testing.T) {
	m := New[int, string](10)
	favourite, _ := m.Get(-1)
	for i := range 1000 {
		if _, known := m.Get(i); known {
			t.Fatalf("%d is known before it is used", i)
		}
		if again, known := m.Get(-1); !known || again != favourite {
			t.Fatalf("the favourite is lost after %d", i)
		}
		if n := len(m.young) + len(m.old); n > 20 {
			t.Fatalf("it holds %d", n)
		}
	}
}

func TestPutLeavesTheValueThatSomebodyHas(t *testing.T) {
	m := Of[int](1, func() *string { return new("fresh") })
	before, _ := m.Get(1)
	m.Put(1, "put")
	if after, known := m.Get(1); *before != "fresh" || *after != "put" || !known {
		t.Errorf("got %q, and then %q", *before, *after)
	}
}
