package facts

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/lists"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/placement"
)

// Subject gathers the facts about one workload.
type Subject struct {
	*Cluster
	w            *model.Workload
	roles        []role
	neighbours   *neighbours
	outcomes     []placement.Outcome
	verdicts     []model.Verdict
	requirements map[*model.Requirement]*Requirement
	tolerations  map[*model.Toleration]*Toleration
}

var spareSubjects = sync.Pool{New: func() any {
	return &Subject{requirements: map[*model.Requirement]*Requirement{}, tolerations: map[*model.Toleration]*Toleration{}}
}}

// alone is for a workload to which no other means anything.
var alone = &neighbours{}

// Subject judges a workload against every pool.
func (c *Cluster) Subject(w *model.Workload, survey Survey) *Subject {
	s, _ := spareSubjects.Get().(*Subject)
	s.Cluster, s.w, s.roles, s.neighbours = c, w, c.reservations.roles(w), cmp.Or(survey[w], alone)
	s.outcomes = c.nodes.PlaceInto(s.outcomes, w)
	s.verdicts = c.nodes.Verdicts(s.outcomes)
	return s
}

// Release lets the next Subject use this one's memory. What it has given stays valid.
func (s *Subject) Release() {
	clear(s.requirements)
	clear(s.tolerations)
	spareSubjects.Put(s)
}

// Verdicts gives the workload's verdict for each pool.
func (s *Subject) Verdicts() []model.Verdict { return s.verdicts }

// Input gives what rules about the workload see.
func (s *Subject) Input() *Input { return s.Complete(s.Sketch()) }

// Sketch gives the Input without the workload's steering, its identity, the texts of its fields, and the pools that are closed
// to it. That is enough to tell that no rule has anything to say, as for most workloads.
func (s *Subject) Sketch() *Input {
	workload := s.describeWorkload() // first, as the others point to its parts
	return &Input{Cluster: s.fact, Workload: workload, Placement: s.describePlacement()}
}

// Complete turns the subject's last Sketch into its Input.
func (s *Subject) Complete(in *Input) *Input {
	for toleration, fact := range s.tolerations {
		fact.Text = toleration.String()
	}
	for requirement, fact := range s.requirements {
		fact.Text = requirement.String()
	}
	s.addClosedPools(in.Placement)
	in.Workload.Steering = s.steering()
	in.Workload = in.Workload.IdentifiedAs(s.w)
	return in
}

func (s *Subject) describeWorkload() *Workload {
	w := s.w
	fact := &Workload{
		Daemon: w.Daemon, FromValues: w.FromValues, DeviceClaim: !w.DeviceClaim.IsZero(), Delivered: w.Delivered(),
		Surges: w.Surges, Accelerator: acceleratorOf(w), NodeName: w.NodeName, OS: w.OS,
	}
	for r := range w.Requirements() {
		described := &Requirement{Key: r.Key, Operator: r.Operator, Values: r.Values, Via: r.Via, At: indexed("requirement", len(fact.Requirements))}
		s.requirements[r], fact.Requirements = described, append(fact.Requirements, described)
	}
	for i := range w.Tolerations {
		described := describeToleration(&w.Tolerations[i], indexed("toleration", i))
		s.tolerations[&w.Tolerations[i]], fact.Tolerations = described, append(fact.Tolerations, described)
	}
	return fact
}

// IdentifiedAs gives a copy with the fields that differ between workloads of one signature.
func (f Workload) IdentifiedAs(w *model.Workload) *Workload {
	f.ID, f.Kind, f.Namespace, f.Name, f.Replicas = w.ID, w.Kind, w.Namespace, w.Name, w.Replicas
	f.Labels, f.PodLabels = maps.Collect(w.Labels.All()), maps.Collect(w.PodLabels.All())
	f.Requests = make(map[string]string, len(w.Requests))
	for name, amount := range w.Requests {
		f.Requests[name] = model.Quantity(name, amount)
	}
	return &f
}

func describeToleration(t *model.Toleration, at Ref) *Toleration {
	fact := &Toleration{Key: t.Key, Operator: t.Operator, Value: t.Value, Effect: t.Effect, Seconds: t.Seconds, Via: t.Via, At: at}
	if t.UnknownKey && t.Key == "" { // an empty key would read as "every key"
		fact.Key = "<unknown>"
	}
	return fact
}

// steering picks the field that best explains where the workload runs. From best to worst: nodeName, a required
// label, a request for an extended resource, an exclusion, an OS or an architecture.
func (s *Subject) steering() *Steering {
	if s.w.NodeName != "" {
		return &Steering{Text: "nodeName " + s.w.NodeName, Particular: true, At: nodeNameRef}
	}
	var best *Steering
	bestRank := 0
	for r := range s.w.Requirements() {
		rank := 1
		if !isPlatform(r) {
			if rank = 2; !isExclusion(r) {
				rank = 4
			}
		}
		if fact := s.requirements[r]; rank > bestRank {
			best, bestRank = &Steering{Text: phrase(*r), Via: fact.Via, Particular: rank == 4, At: fact.At}, rank
		}
	}
	if bestRank < 3 && !s.w.DeviceClaim.IsZero() {
		return &Steering{Text: "its device claim", Particular: true, At: requestsRef}
	}
	for _, name := range slices.Sorted(maps.Keys(s.w.Requests)) {
		if bestRank < 3 && model.IsExtended(name) && s.w.Requests[name] > 0 {
			return &Steering{Text: "the request for " + name, Particular: true, At: requestsRef}
		}
	}
	return best
}

// phrase gives a requirement for a sentence, where a bare key or "!key" would not read.
func phrase(r model.Requirement) string {
	switch {
	case r.Operator == model.Exists:
		return "the label " + r.Key
	case r.Operator == model.DoesNotExist:
		return "the absence of the label " + r.Key
	case slices.Equal(r.Values, []string{""}):
		return r.String() + `""`
	default:
		return r.String()
	}
}

func isPlatform(r *model.Requirement) bool {
	key := config.Successor(r.Key)
	return key == placement.OSLabel || key == placement.ArchLabel
}

func isExclusion(r *model.Requirement) bool {
	return r.Operator == model.NotIn || r.Operator == model.DoesNotExist
}

func (s *Subject) describePlacement() *Placement {
	open := 0
	for i := range s.outcomes {
		if s.outcomes[i].Verdict == model.Yes {
			open++
		}
	}
	p := &Placement{Reachable: make([]*Pool, 0, open), Unfenced: make([]*Pool, 0, open)}
	var byKey []*placement.Group
	selected := false
	for i, o := range s.outcomes {
		pool := s.fact.Pools[i]
		selected = selected || o.Selected != model.No
		switch o.Verdict {
		case model.Yes:
			entries := s.entries(o)
			p.Reachable, p.Entered = append(p.Reachable, pool), append(p.Entered, entries...)
			if !pool.Fenced {
				if !s.keptOff(o.Group) {
					p.Unfenced = append(p.Unfenced, pool)
				}
			} else if slices.ContainsFunc(entries, func(e *Entry) bool { return e.By == "value" || e.By == "key" }) {
				byKey = append(byKey, o.Group)
			}
			if s.roleOn(o) == stranger {
				p.Intruded = append(p.Intruded, pool)
			}
		case model.Unknown:
			p.Undecided = append(p.Undecided, pool)
		}
		if o.Stuck != nil {
			p.Stuck = append(p.Stuck, s.stuck(o))
		}
	}
	if !selected && len(s.outcomes) > 0 {
		if p.MissingKeys = s.missingKeys(); p.MissingKeys == nil {
			p.Unmatched = s.unmatched()
		}
	}
	p.NearMisses, p.HalfTolerated = s.idleTolerations()
	p.Preferences, p.Exclusions, p.Spreads = s.preferences(), s.exclusions(), s.spreads()
	p.Everywhere, p.Unannounced = s.everywhere(), s.unannounced()
	p.UnmetAffinity, p.SplitClaims, p.PortClashes = s.neighbours.affinity, s.neighbours.claims, s.neighbours.ports
	var homes []*placement.Group
	if p.Tenancy, homes = s.tenancy(); homes != nil {
		p.Pin = s.pin(homes)
	} else if len(byKey) > 0 && len(p.Unfenced) > 0 {
		p.Pin = s.pin(byKey)
	}
	return p
}

// addClosedPools adds the pools that the workload selects, and that a taint or their size closes to it.
func (s *Subject) addClosedPools(p *Placement) {
	for i, o := range s.outcomes {
		switch {
		case o.Verdict != model.No:
		case o.Fits != model.No && o.Tolerated == model.No:
			p.Blocked = append(p.Blocked, s.block(o))
		case o.Selected != model.No && o.Fits == model.No:
			p.TooSmall = append(p.TooSmall, &Obstacle{
				Pool: s.fact.Pools[i], Reason: strings.Join(placement.Shortages(s.w, o.Shape), ", "), Meant: s.missedResource(o.Shape), At: requestsRef,
			})
		}
	}
}

// keptOff reports whether something that verdicts leave out keeps the pod off a group, or may. The pod counts as pinned by it.
func (s *Subject) keptOff(group *placement.Group) bool { return s.neighbours.keptOff[group] }

func (s *Subject) roleOn(o placement.Outcome) role { return s.reservations.roleOn(o.Pool, s.roles) }

// entries tells what lets the pod past each hard taint of a reachable group.
func (s *Subject) entries(o placement.Outcome) (entries []*Entry) {
	for _, match := range s.nodes.MatchTaints(s.w, o.Group) {
		if !match.Taint.Hard() || match.Taint.Unsure {
			continue
		}
		entry := &Entry{Pool: s.pools[o.Group], Taint: s.taints[match.Taint], By: "nodeName"}
		if match.By != nil {
			entry.By, entry.Toleration = s.narrowest(match.Taint)
			if match.Taint.Effect == model.NoExecute && match.By.Seconds != nil && !match.By.Default {
				entry.Seconds, entry.Toleration = match.By.Seconds, s.tolerations[match.By]
			}
			if s.w.Requests[match.Taint.Key] > 0 {
				entry.By = "request"
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

// narrowest gives the toleration that names a tolerated taint most exactly, and its value for Entry.By.
func (s *Subject) narrowest(taint *model.Taint) (string, *Toleration) {
	ways := []string{"platform", "keyless", "key", "value"}
	best, by := 0, (*Toleration)(nil)
	for i := range s.w.Tolerations {
		t := &s.w.Tolerations[i]
		way := 3
		if t.Key == "" {
			way = 1
		} else if t.Operator == model.Exists {
			way = 2
		}
		if way > best && !t.Default && placement.Tolerates(t, taint) == model.Yes {
			best, by = way, s.tolerations[t]
		}
	}
	return ways[best], by
}

// block describes a group that at least one taint closes.
func (s *Subject) block(o placement.Outcome) *Block {
	selected, denied := o.Fits == model.Yes, s.roleOn(o) == stranger
	if blocked := s.blockedByAllTaints[o.Group]; selected && !denied && (len(blocked.Taints) == 1 || s.countClosing(o) == len(blocked.Taints)) {
		return blocked
	}
	return &Block{Pool: s.pools[o.Group], Taints: s.closing(o), Selected: selected, Denied: denied}
}

func (s *Subject) countClosing(o placement.Outcome) (count int) {
	for i := range o.Taints {
		if s.nodes.MatchTaint(s.w, o.Group, &o.Taints[i]).Verdict == model.No {
			count++
		}
	}
	return count
}

// closing gives the taints that surely keep the pod out of a group.
func (s *Subject) closing(o placement.Outcome) (taints []*Taint) {
	for _, match := range s.nodes.MatchTaints(s.w, o.Group) {
		if match.Verdict == model.No {
			taints = append(taints, s.taints[match.Taint])
		}
	}
	return taints
}

// stuck says why a DaemonSet's pod cannot start on a node that its controller chose.
func (s *Subject) stuck(o placement.Outcome) *Obstacle {
	for r := range s.w.Requirements() {
		if r.AddedToPod() && placement.Meets(o.Stuck, *r) == model.No {
			return &Obstacle{Pool: s.pools[o.Group], Reason: r.Via + " then requires " + phrase(*r), At: s.requirements[r].At}
		}
	}
	for i, key := range s.w.SpreadKeys {
		if placement.HasSpreadKey(o.Stuck, key) == model.No {
			return &Obstacle{Pool: s.pools[o.Group], Reason: "its topology spread needs " + phrase(key), At: indexed("spreadKey", i)}
		}
	}
	if shortages := placement.Shortages(s.w, o.Stuck); len(shortages) > 0 {
		return &Obstacle{Pool: s.pools[o.Group], Reason: "its requests exceed a node's (" + strings.Join(shortages, ", ") + ")", At: requestsRef}
	}
	return &Obstacle{Pool: s.pools[o.Group], Reason: "the selector that is added to its pods matches no node there", At: SpecRef}
}

func (s *Subject) preferences() (facts []*Preference) {
	for i, term := range s.w.Preferred {
		if len(term.Requirements) == 0 {
			continue
		}
		fact := &Preference{Text: strings.Join(lists.Map(term.Requirements, phrase), " and "), At: indexed("preferred", i)}
		fact.Malformed = slices.ContainsFunc(term.Requirements, placement.IsMalformed)
		fenced, unfenced := false, false
		for _, o := range s.outcomes {
			if slices.ContainsFunc(o.Shapes, func(shape *model.Shape) bool { return placement.MatchesTerm(shape, term) != model.No }) {
				fact.Pools = append(fact.Pools, s.pools[o.Group])
				fact.Reachable = fact.Reachable || o.Verdict != model.No
				if o.Verdict == model.Yes {
					fenced, unfenced = fenced || s.pools[o.Group].Fenced, unfenced || !s.pools[o.Group].Fenced
				}
			}
		}
		fact.Tolerated = fenced && !unfenced
		facts = append(facts, fact)
	}
	return facts
}
