// Package parallel spreads a loop over the processors.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// In a long loop a processor takes several neighbours at once, since they tend to use the same memory. Each still takes many
// such shares, so that all finish together.
const (
	sharesForEach = 128
	maxShare      = 32
)

// Each calls do for 0 to n-1. It stops early on an error or a cancelled context,
// and returns the error with the lowest index, so that failures are repeatable.
func Each(ctx context.Context, n int, do func(i int) error) error {
	var (
		next    atomic.Int64
		failed  atomic.Bool
		workers sync.WaitGroup
	)
	errs := make([]error, n)
	processors := runtime.GOMAXPROCS(0)
	share := min(max(n/(processors*sharesForEach), 1), maxShare)
	for range min(n, processors) {
		workers.Go(func() {
			for !failed.Load() {
				end := int(next.Add(int64(share)))
				for i := end - share; i < end; i++ {
					if i >= n || ctx.Err() != nil {
						return
					}
					if errs[i] = do(i); errs[i] != nil {
						failed.Store(true)
						return
					}
				}
			}
		})
	}
	workers.Wait()
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// mapBatch is how many items a processor takes at once in Map, so that cheap items outweigh the cost of sharing them out.
const mapBatch = 32

// Map gives convert's result for each item, in order. It is for work that neither fails nor lasts long enough to be cancelled.
func Map[T, R any](items []T, convert func(T) R) []R {
	results := make([]R, len(items))
	_ = Each(context.Background(), (len(items)+mapBatch-1)/mapBatch, func(batch int) error {
		for i := batch * mapBatch; i < min(len(items), (batch+1)*mapBatch); i++ {
			results[i] = convert(items[i])
		}
		return nil
	})
	return results
}
