package pacing

import "testing"

func TestTheHeapMayGrowToTheFloorOrToTwiceWhatIsLive(t *testing.T) {
	const ballast = 64 << 20
	for used, want := range map[int64]int64{0: floor, 10 << 20: floor, 39 << 20: 78 << 20, 1 << 30: 2<<30 + ballast} {
		live := used + ballast
		if got := used + live*int64(percentFor(live, ballast))/100; got > want || got < want*98/100 {
			t.Errorf("with %d MiB in use the heap may grow to %d MiB, want %d", used>>20, got>>20, want>>20)
		}
	}
}
