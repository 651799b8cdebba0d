package facts

import (
	"slices"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/placement"
)

// role is what a `dedicated:` entry makes of a workload. Of several entries for one pool, the highest counts.
type role byte

const (
	unreserved role = iota // no entry names the pool
	stranger
	guest
	tenant
)

// reservations are a cluster's `dedicated:` entries.
type reservations struct {
	entries []config.Dedication
	byPool  map[*model.Pool][]int
	// grants holds the entries' matches, so that a workload is tried against only a few.
	grants map[matchKey][]grant
}

// grant is one of an entry's tenants or guests.
type grant struct {
	config.Match
	entry int
	role  role
}

func (r reservations) addGrants(entry int, matches []config.Match, as role) {
	for _, match := range matches {
		key := keyOfMatch(match)
		r.grants[key] = append(r.grants[key], grant{match, entry, as})
	}
}

func newReservations(entries []config.Dedication, pools []*model.Pool) reservations {
	r := reservations{entries: entries, byPool: map[*model.Pool][]int{}, grants: map[matchKey][]grant{}}
	for i, entry := range entries {
		r.addGrants(i, entry.Tenants, tenant)
		r.addGrants(i, entry.Guests, guest)
		for _, pool := range pools {
			if namesPool(entry, pool) {
				r.byPool[pool] = append(r.byPool[pool], i)
			}
		}
	}
	return r
}

func namesPool(entry config.Dedication, pool *model.Pool) bool {
	return slices.ContainsFunc(entry.Pools, func(name config.Path) bool { return config.NamesPool(name.Pattern, pool.Name) })
}

// roles gives the workload's role under each entry.
func (r reservations) roles(w *model.Workload) []role {
	if len(r.entries) == 0 {
		return nil
	}
	roles := make([]role, len(r.entries))
	for _, key := range keysOfWorkload(w) {
		for _, g := range r.grants[key] {
			if roles[g.entry] != guest && g.Picks(w) { // one that is both counts as a guest
				roles[g.entry] = g.role
			}
		}
	}
	for i := range roles {
		switch {
		case roles[i] != unreserved:
		case w.Daemon && !r.entries[i].NoDaemons:
			roles[i] = guest
		default:
			roles[i] = stranger
		}
	}
	return roles
}

func (r reservations) roleOn(pool *model.Pool, roles []role) role {
	best := unreserved
	for _, i := range r.byPool[pool] {
		best = max(best, roles[i])
	}
	return best
}

// Denies reports whether a pool is reserved, and the workload is neither its tenant nor its guest.
func Denies(entries []config.Dedication, w *model.Workload, pool *model.Pool) bool {
	r := newReservations(slices.DeleteFunc(slices.Clone(entries), func(e config.Dedication) bool { return !namesPool(e, pool) }), []*model.Pool{pool})
	return r.roleOn(pool, r.roles(w)) == stranger
}

// bindsDaemon reports whether an entry with `daemons: false` has the workload as a tenant.
func (r reservations) bindsDaemon(roles []role) bool {
	for i, entry := range r.entries {
		if entry.NoDaemons && roles[i] == tenant {
			return true
		}
	}
	return false
}

func (s *Subject) tenancy() (*Tenancy, []*placement.Group) {
	if !slices.Contains(s.roles, tenant) {
		return nil, nil
	}
	t := &Tenancy{}
	var homes []*placement.Group
	mustStay := !s.w.Daemon || s.reservations.bindsDaemon(s.roles)
	for _, o := range s.outcomes {
		pool, role := s.pools[o.Group], s.roleOn(o)
		switch {
		case role == tenant && o.Verdict != model.No:
			t.Open = append(t.Open, pool)
		case role == tenant:
			t.Closed = append(t.Closed, &Block{Pool: pool, Taints: s.closing(o), Selected: o.Fits != model.No})
		case o.Verdict == model.Yes && role != guest && mustStay && !s.keptOff(o.Group):
			t.Elsewhere = append(t.Elsewhere, pool)
		}
		if role == tenant {
			t.Homes, homes = append(t.Homes, pool), append(homes, o.Group)
		}
	}
	if homes == nil { // the entry's pools are in another cluster
		return nil, nil
	}
	entries := s.reservations.byPool[homes[0].Pool]
	t.At = s.reservations.entries[entries[slices.IndexFunc(entries, func(i int) bool { return s.roles[i] == tenant })]].At
	return t, homes
}
