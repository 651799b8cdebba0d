package facts

import (
	"cmp"
	"slices"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/model"
)

// agents are a cluster's `everywhere:` entries.
type agents struct {
	entries []config.Agent
	// byKey holds the entries' indexes, so that a workload is tried against only a few.
	byKey map[matchKey][]int
}

func newAgents(entries []config.Agent) agents {
	a := agents{entries, map[matchKey][]int{}}
	for i, entry := range entries {
		key := keyOfMatch(entry.Match)
		a.byKey[key] = append(a.byKey[key], i)
	}
	return a
}

// about gives the indexes of the entries that are about a workload, in order.
func (a agents) about(w *model.Workload) (indexes []int) {
	if !w.Daemon {
		return nil
	}
	for _, key := range keysOfWorkload(w) {
		for _, i := range a.byKey[key] {
			if a.entries[i].Picks(w) {
				indexes = append(indexes, i)
			}
		}
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}

// everywhere lists the pools that `everywhere:` wants the workload on, and that are surely closed to it.
func (s *Subject) everywhere() *Everywhere {
	var entries []config.Agent
	for _, i := range s.agents.about(s.w) {
		entries = append(entries, s.agents.entries[i])
	}
	if len(entries) == 0 {
		return nil
	}
	fact := &Everywhere{}
	for _, o := range s.outcomes {
		i := slices.IndexFunc(entries, func(entry config.Agent) bool { return entry.Needs(o.Pool.Name) })
		if pool := s.pools[o.Group]; i >= 0 && o.Verdict == model.No && !pool.Serverless && s.roleOn(o) != stranger {
			fact.At = cmp.Or(fact.At, entries[i].At)
			fact.Gaps = append(fact.Gaps, &Block{Pool: pool, Taints: s.closing(o), Selected: o.Fits != model.No})
		}
	}
	fact.At = cmp.Or(fact.At, entries[0].At)
	return fact
}
