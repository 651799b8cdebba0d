package placement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
)

// Explain gives every check behind a verdict, for the pool's shape that comes closest to taking the pod.
func (c *Cluster) Explain(w *model.Workload, pool *model.Pool) []model.Reason {
	one := &Cluster{Groups: c.byPool[pool], shapeCount: len(pool.Shapes), profiles: c.profiles, resourceTolerations: c.resourceTolerations}
	outcomes := one.Place(w)
	if len(outcomes) == 0 {
		return nil
	}
	best := outcomes[0]
	for _, o := range outcomes {
		if o.Verdict > best.Verdict || o.Verdict == best.Verdict && o.Selected > best.Selected {
			best = o
		}
	}
	e := explanation{w: w, pool: pool, shape: best.Shape}
	if w.Rejected {
		at := w.At
		if len(w.Problems) > 0 {
			at = w.Problems[0].Location
		}
		e.add("admission", model.No, model.Origin{At: at}, model.Location{}, "the API server rejects its scheduling fields")
	}
	if pool.Fargate != nil {
		e.explainProfile()
		e.resources()
		return e.reasons
	}
	e.explainDiversion(c.takingProfile(w))
	if best.mayBeEmpty {
		why := map[bool]string{true: "the pool may not exist", false: "the pool has no node, and cannot grow by itself"}[pool.Unsure]
		e.add("resources", model.Unknown, model.Origin{}, pool.At, why)
	}
	e.mutations(best.Verdict)
	for _, match := range c.MatchTaints(w, best.Group) {
		e.taint(match)
	}
	if best.UnknownTaints && !toleratesAll(w) {
		e.add("taint", model.Unknown, model.Origin{}, pool.At, "the pool may have taints that could not be read")
	}
	e.selection(best.selectedByItself)
	e.resources()
	return e.reasons
}

type explanation struct {
	w       *model.Workload
	pool    *model.Pool
	shape   *model.Shape
	reasons []model.Reason
}

func (e *explanation) add(check string, verdict model.Verdict, from model.Origin, poolAt model.Location, text string) {
	e.reasons = append(e.reasons, model.Reason{Check: check, Verdict: verdict, Text: text, Via: from.Via, Workload: from.At, Pool: poolAt})
}

// mutations tells what policies do that the pod's fields do not show. A removed toleration is told with its taint,
// and a doubt only where the verdict is in doubt.
func (e *explanation) mutations(verdict model.Verdict) {
	for _, m := range e.w.Mutations {
		switch {
		case m.Sure && m.Removed == nil:
			e.add("admission", model.Yes, m.Origin, model.Location{}, "admission "+m.Text)
		case !m.Sure && verdict == model.Unknown:
			e.add("admission", model.Unknown, m.Origin, model.Location{}, "admission "+m.Text)
		}
	}
}

func (e *explanation) taint(p TaintMatch) {
	text, from := "taint "+p.Taint.String(), model.Origin{}
	if p.Taint.Implied {
		text = "implied " + text
	}
	switch {
	case p.By != nil && p.Verdict == model.Yes:
		text, from = text+" is tolerated by "+p.By.String(), p.By.Origin
	case p.By != nil:
		text, from = text+" may be tolerated by "+p.By.String(), p.By.Origin
	case !p.Taint.Hard():
		text += " is not tolerated, but only steers pods away"
	case p.Verdict == model.Yes:
		text, from = text+" is not tolerated, but nodeName skips the scheduler", model.Origin{At: e.w.NodeNameAt}
	case p.Taint.Unsure:
		text += " is not tolerated, but the nodes may lack it"
	case p.Verdict == model.Unknown:
		text += " may be tolerated: not all tolerations are known"
	default:
		text += " is not tolerated"
		if i := slices.IndexFunc(e.w.Mutations, func(m model.Mutation) bool { return m.Removed != nil && Tolerates(m.Removed, p.Taint) != model.No }); i >= 0 {
			e.add("admission", model.No, e.w.Mutations[i].Origin, model.Location{}, "admission "+e.w.Mutations[i].Text)
		}
		if added := AddedTooLate(e.w, p.Taint); added != nil {
			text, from = text+" when the DaemonSet controller picks nodes; the toleration is added later", added.Origin
		}
	}
	e.add("taint", p.Verdict, from, p.Taint.At, text)
}

// AddedTooLate gives the toleration of a taint that admission adds to a DaemonSet's pods, after their nodes are chosen.
func AddedTooLate(w *model.Workload, taint *model.Taint) *model.Toleration {
	for i := range w.Tolerations {
		if t := &w.Tolerations[i]; w.Daemon && t.AddedToPod() && Tolerates(t, taint) == model.Yes {
			return t
		}
	}
	return nil
}

func (e *explanation) selection(selected model.Verdict) {
	first := len(e.reasons)
	if e.w.NodeName != "" {
		e.requirement("nodeName", "", nodeNameRequirement(e.w))
	}
	for _, r := range e.w.Selector {
		if e.pool.Separates && separates(e.w, r) {
			e.add("selector", model.Yes, r.Origin, e.pool.At, "nodeSelector "+r.String()+" matches: GKE makes such nodes for a pod that tolerates the same pair")
		} else {
			e.requirement("selector", "nodeSelector ", r)
		}
	}
	for _, affinity := range e.w.Affinities {
		e.affinity(affinity)
	}
	for _, key := range e.w.SpreadKeys {
		if verdict := HasSpreadKey(e.shape, key); verdict != model.Yes && e.w.NodeName == "" {
			e.add("spread", verdict, key.Origin, e.labelAt(key), "a topology spread needs the label "+key.Key+", which is "+e.shape.Domain(key.Key).String())
		}
	}
	if e.w.UnknownSelector {
		e.add("selector", model.Unknown, model.Origin{At: e.w.SpecAt}, model.Location{}, "it may have a selector or affinity that is not known")
	}
	apart := model.Yes
	for _, reason := range e.reasons[first:] {
		apart = min(apart, reason.Verdict)
	}
	if selected < apart {
		e.add("affinity", selected, model.Origin{At: e.w.SpecAt}, model.Location{}, "no one node meets all of these together")
	}
}

func (e *explanation) requirement(check, prefix string, r model.Requirement) {
	verdict := Meets(e.shape, r)
	e.add(check, verdict, r.Origin, e.labelAt(r), prefix+e.describe(r, verdict))
}

// affinity gives one reason for each term. They are alternatives, so where one matches the others are left out.
func (e *explanation) affinity(affinity model.Affinity) {
	best := model.No
	for _, term := range affinity.Terms {
		best = max(best, MatchesTerm(e.shape, term))
	}
	for i, term := range affinity.Terms {
		if MatchesTerm(e.shape, term) != best {
			continue
		}
		prefix := "affinity "
		if len(affinity.Terms) > 1 {
			prefix = fmt.Sprintf("affinity term %d of %d: ", i+1, len(affinity.Terms))
		}
		if len(term.Requirements) == 0 {
			e.add("affinity", model.No, model.Origin{At: term.At, Via: affinity.Via}, model.Location{}, prefix+"is empty, and matches no node")
		}
		for _, r := range term.Requirements {
			r.Via = affinity.Via
			e.requirement("affinity", prefix, r)
		}
	}
}

func (e *explanation) describe(r model.Requirement, verdict model.Verdict) string {
	what, domain := "label", domainOf(e.shape, &r)
	if r.Field {
		what = "node's name"
	}
	switch _, single := domain.Single(); {
	case r.Unknown && r.Via != "" && r.Key == source.Placeholder:
		return "may require more of the node"
	case r.Unknown && verdict == model.Unknown:
		return r.String() + " holds a placeholder"
	case verdict == model.Yes && single && r.Operator == model.In:
		return r.String() + " matches"
	case verdict != model.Yes && e.shape.Machines != nil && satisfiable([]model.Requirement{r}, domain) == model.Yes:
		return r.String() + describeTypes(verdict)
	default:
		outcome := map[model.Verdict]string{model.Yes: "matches", model.No: "does not match", model.Unknown: "may match"}[verdict]
		return fmt.Sprintf("%s %s: the %s is %s", r, outcome, what, domain)
	}
}

func (e *explanation) labelAt(r model.Requirement) model.Location {
	if label := e.shape.Labels[r.Key]; !label.At.IsZero() {
		return label.At
	}
	return e.pool.At
}

func (e *explanation) resources() {
	from := model.Origin{At: e.w.RequestsAt}
	if shortages := Shortages(e.w, e.shape); len(shortages) > 0 {
		e.add("resources", model.No, from, e.pool.At, "requests exceed what a node offers: "+strings.Join(shortages, ", "))
	} else if unlisted := unlistedType(e.w, e.shape); unlisted != nil {
		e.add("resources", model.Unknown, from, e.pool.At, "requests may fit: the catalogue of instance types lacks "+unlisted.Name)
	} else if len(e.w.Requests) > 0 && (e.shape.Allocatable != nil || e.shape.Machines != nil) {
		e.add("resources", model.Yes, from, e.pool.At, "requests fit on a node")
	}
}
