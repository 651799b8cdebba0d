package facts

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/placement"
)

// Setup is all that a cluster adds to the facts about its workloads, except its name.
type Setup struct {
	Pools     []*model.Pool
	Complete  bool
	Closed    bool
	Agents    []config.Agent
	Dedicated []config.Dedication
	WellKnown config.WellKnown
	// ResourceTolerations is nil unless the settings say whether ExtendedResourceToleration is on.
	ResourceTolerations *bool
}

// SetupOf gives a cluster's setup.
func SetupOf(cluster *model.Cluster, settings config.Cluster) Setup {
	setup := Setup{
		Pools: cluster.Pools, Complete: cluster.Partial == "", Closed: cluster.Closed,
		Agents: settings.Everywhere, Dedicated: settings.Dedicated, WellKnown: settings.WellKnown,
	}
	if on, set := settings.Admission[config.ExtendedResourceToleration]; set {
		setup.ResourceTolerations = &on
	}
	return setup
}

// Nodes prepares the pools for verdicts.
func (s Setup) Nodes() *placement.Cluster {
	return placement.NewCluster(s.Pools, s.ResourceTolerations)
}

// Moves maps the locations in one setup to those in an equal one that is written elsewhere.
type Moves map[model.Location]model.Location

// Of gives the counterpart of a location, or the location itself if it is no part of the setup.
func (m Moves) Of(at model.Location) model.Location { return cmp.Or(m[at], at) }

// MovesTo reports whether two setups differ only in where they are written, and if so, how.
// The rules then find the same in both.
func (s Setup) MovesTo(other Setup) (Moves, bool) {
	if !slices.EqualFunc(s.Pools, other.Pools, haveEqualLabels) {
		return nil, false
	}
	moves := Moves{}
	if !moves.equal(reflect.ValueOf(s), reflect.ValueOf(other)) {
		return nil, false
	}
	// Rego sorts sets by their contents, locations included, so the locations must also be in the same order.
	from := slices.SortedFunc(maps.Keys(moves), compareAsRego)
	for i := 1; i < len(from); i++ {
		if compareAsRego(moves[from[i-1]], moves[from[i]]) >= 0 {
			return nil, false
		}
	}
	return moves, true
}

// haveEqualLabels rules out most unequal setups before reflection does, which is slow on a pool's many instance types.
// The pools of a fleet often differ only in a label with the cluster's name.
func haveEqualLabels(a, b *model.Pool) bool {
	return slices.EqualFunc(a.Shapes, b.Shapes, func(a, b model.Shape) bool {
		return maps.EqualFunc(a.Labels, b.Labels, func(a, b model.Label) bool { return slices.Equal(a.Values, b.Values) })
	})
}

// compareAsRego orders locations as Rego orders objects: by their fields in alphabetical order.
func compareAsRego(a, b model.Location) int {
	return cmp.Or(cmp.Compare(a.Column, b.Column), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
}

// equal is reflect.DeepEqual, except that it pairs locations up instead of comparing them.
// It uses reflection so that it cannot miss a field that the model gains.
func (m Moves) equal(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Pointer:
		if a.Type() == reflect.TypeFor[*model.Machines]() { // it holds no location, and DeepEqual skips the many parts that pools share
			return reflect.DeepEqual(a.Interface(), b.Interface())
		}
		return a.IsNil() == b.IsNil() && (a.IsNil() || m.equal(a.Elem(), b.Elem()))
	case reflect.Struct:
		if a.Type() == reflect.TypeFor[model.Location]() && a.CanInterface() {
			from, _ := reflect.TypeAssert[model.Location](a)
			to, _ := reflect.TypeAssert[model.Location](b)
			return m.pair(from, to)
		}
		return m.allEqual(a.NumField(), a.Field, b.Field)
	case reflect.Slice:
		return a.Len() == b.Len() && m.allEqual(a.Len(), a.Index, b.Index)
	case reflect.Map:
		for key, value := range a.Seq2() {
			if other := b.MapIndex(key); !other.IsValid() || !m.equal(value, other) {
				return false
			}
		}
		return a.Len() == b.Len() && a.IsNil() == b.IsNil()
	default:
		return a.Comparable() && a.Equal(b)
	}
}

func (m Moves) allEqual(count int, a, b func(int) reflect.Value) bool {
	for i := range count {
		if !m.equal(a(i), b(i)) {
			return false
		}
	}
	return true
}

func (m Moves) pair(from, to model.Location) bool {
	if earlier, seen := m[from]; seen {
		return earlier == to
	}
	m[from] = to
	return from.IsZero() == to.IsZero()
}
