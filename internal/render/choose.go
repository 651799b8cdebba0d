package render

import (
	"slices"

	"github.com/placelint/placelint/internal/model"
)

// A root is a place where rendering starts, such as an overlay or a chart found on disk. A root that another root
// delivers is dropped, so that a chart which a HelmRelease installs is not also checked with its defaults.
type root struct {
	*unit
	index int // among the expansion's roots
	// name is the file or folder by which another root would deliver it. A root without one is never dropped.
	name string
	// deliversItself is set if its declarations lead back to its own file, as those of `flux bootstrap` do.
	// Its objects are then taken from that delivery, which may patch them.
	deliversItself bool
	// start is the route of its own objects, as far as the root alone shows it.
	start model.Route
	// bootstrap is the route of the one folder that Flux fills its cluster from, if the root leads to such a folder.
	bootstrap model.Route
	delivered map[deliveryKey]*unit
}

// covers gives, for each root by its index, the other roots that it delivers, directly or not. It also sets deliversItself and bootstrap.
func (e *expansion) covers() [][]*root {
	covers := make([][]*root, len(e.roots))
	var units []*unit
	for _, s := range e.roots {
		s.deliversItself = false
		from := &walk{units[:0]}
		from.reach(s.unit)
		units = from.units
		for _, u := range units {
			for _, other := range e.rootsUsedBy(u) {
				if other != s {
					covers[s.index] = append(covers[s.index], other)
				} else if u != s.unit {
					s.deliversItself = true
				}
			}
		}
		s.bootstrap = s.findBootstrap(units)
	}
	return covers
}

// rootsUsedBy gives the roots among a unit's uses. A render can have thousands of files, so those are looked up only once.
func (e *expansion) rootsUsedBy(u *unit) []*root {
	named := func(names []string) (roots []*root) {
		for _, name := range names {
			roots = append(roots, e.rootsNamed[name]...)
		}
		return roots
	}
	used, known := e.rootsUsed[u.rendered]
	if !known && u.rendered != nil {
		used = named(u.files)
		e.rootsUsed[u.rendered] = used
	}
	if declared := named(u.declaredUses()); declared != nil {
		return append(declared, used...)
	}
	return used
}

// choose settles which roots count, and so which units are live. A root counts if no root that counts delivers it.
// Where roots deliver one another in a cycle, the one that delivers the most counts.
func (e *expansion) choose() {
	covers := e.covers()
	counts, settled, covered := make([]bool, len(e.roots)), make([]bool, len(e.roots)), make([]bool, len(e.roots))
	for open := slices.Clone(e.roots); len(open) > 0; {
		clear(covered)
		for _, s := range open {
			for _, other := range covers[s.index] {
				covered[other.index] = true
			}
		}
		free := slices.DeleteFunc(slices.Clone(open), func(s *root) bool { return covered[s.index] })
		if len(free) == 0 {
			free = []*root{slices.MaxFunc(open, func(a, b *root) int { return len(covers[a.index]) - len(covers[b.index]) })}
		}
		for _, s := range free {
			counts[s.index], settled[s.index] = true, true
			for _, other := range covers[s.index] {
				settled[other.index] = true
			}
		}
		open = slices.DeleteFunc(open, func(s *root) bool { return settled[s.index] })
	}
	e.counted = nil
	live := &walk{make([]*unit, 0, len(e.live))}
	for _, s := range e.roots {
		if counts[s.index] {
			e.counted = append(e.counted, s)
			live.reach(s.unit)
		}
	}
	e.live = live.units
}
