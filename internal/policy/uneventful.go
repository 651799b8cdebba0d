package policy

import (
	"reflect"
	"slices"

	"github.com/placelint/placelint/internal/facts"
)

// isUneventful reports whether no built-in rule can have a finding about a workload, so that OPA need not be asked.
// Most workloads are so: they can run somewhere, and either tolerate no taint, or name the taints of the only pools
// that they can reach. A seeded test holds this and the rules together.
func isUneventful(in *facts.Input) bool {
	p := in.Placement
	switch {
	case len(p.Reachable) == 0, p.Tenancy != nil, len(p.Intruded) > 0, mayMeetFurtherRule(in):
		return false
	case len(p.Entered) > 0 && len(p.Unfenced) > 0: // not-pinned
		return false
	}
	return !slices.ContainsFunc(p.Entered, func(e *facts.Entry) bool { return e.By != "value" }) && // leak
		!slices.ContainsFunc(in.Workload.Tolerations, func(t *facts.Toleration) bool { return t.Key == "" }) // ignores-cordon
}

// mayMeetFurtherRule reports whether a built-in rule that is not among basicRules can have a finding about a workload.
// It must be true wherever such a rule fires.
func mayMeetFurtherRule(in *facts.Input) bool {
	p := in.Placement
	return in.Workload.Daemon || hasRemarks(*p) ||
		slices.ContainsFunc(p.Reachable, func(pool *facts.Pool) bool { return pool.OS == "windows" }) || // wrong-platform
		slices.ContainsFunc(p.Entered, func(e *facts.Entry) bool { return e.Seconds != nil }) // evicted
}

// hasRemarks reports whether a placement says more than how the workload fares with each pool's taints and reservation.
// A new fact counts as a remark.
func hasRemarks(p facts.Placement) bool {
	p.Reachable, p.Undecided, p.Unfenced, p.Entered, p.Blocked, p.Intruded, p.Tenancy, p.Pin = nil, nil, nil, nil, nil, nil, nil, nil
	return !reflect.ValueOf(p).IsZero()
}
