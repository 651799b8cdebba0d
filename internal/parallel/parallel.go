// Package parallel spreads a loop over the processors.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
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
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for !failed.Load() && ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= n {
					return
				}
				if errs[i] = do(i); errs[i] != nil {
					failed.Store(true)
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

// maxShare is how many items a processor takes at once, so that cheap items outweigh the cost of sharing them out.
const maxShare = 32

// EachShare is Each for work that gains from taking neighbours together. It calls do for ranges that cover 0 to n-1.
// Each processor gets many of those, so that all finish together even if a few items are slow.
func EachShare(ctx context.Context, n int, do func(from, to int) error) error {
	const sharesForEach = 32
	return inShares(ctx, n, min(max(n/(runtime.GOMAXPROCS(0)*sharesForEach), 1), maxShare), do)
}

func inShares(ctx context.Context, n, share int, do func(from, to int) error) error {
	return Each(ctx, (n+share-1)/share, func(i int) error { return do(i*share, min(n, (i+1)*share)) })
}

// Shares is EachShare for work that neither fails nor lasts long enough to be cancelled.
func Shares(n int, do func(from, to int)) {
	_ = inShares(context.Background(), n, maxShare, func(from, to int) error {
		do(from, to)
		return nil
	})
}

// Map gives convert's result for each item, in order. Like Shares, it cannot fail or be cancelled.
func Map[T, R any](items []T, convert func(T) R) []R {
	results := make([]R, len(items))
	Shares(len(items), func(from, to int) {
		for i := from; i < to; i++ {
			results[i] = convert(items[i])
		}
	})
	return results
}
