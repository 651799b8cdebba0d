// Package pacing tells the garbage collector when to run: once the heap is twice what is live, as by default, but not before it
// reaches a floor. Reading files makes garbage quickly, so a run of ordinary size would otherwise collect many times.
package pacing

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/placelint/placelint/internal/startup/ballast"
)

const (
	// floor is a little more than 10,000 plain workloads allocate in all.
	floor = 60 << 20
	// large is the live heap from which time counts for more than a few megabytes, as in a fleet with many renders.
	large = 40 << 20
)

// Start sets the pace now and after each collection, unless the user has set GOGC.
func Start() {
	if os.Getenv("GOGC") == "" {
		adjust()
	}
}

func adjust() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percentFor(int64(live[0].Value.Uint64()), int64(len(ballast.Block))))
	runtime.AddCleanup(new(*int), func(struct{}) { adjust() }, struct{}{}) // the next collection frees this; one without a pointer might share its block
}

// percentFor gives the GOGC for a live heap that includes some ballast. The ballast takes no memory, so in a heap that is not
// large it earns no room.
func percentFor(live, ballast int64) int {
	used := max(live-ballast, 0)
	if used >= large {
		return 100
	}
	return int(100 * max(floor-used, used) / (used + ballast))
}
