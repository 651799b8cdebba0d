package podspec

import (
	"fmt"
	"slices"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
)

var (
	podTermKeys    = []string{"labelSelector", "topologyKey", "namespaces", "namespaceSelector", "matchLabelKeys", "mismatchLabelKeys"}
	constraintKeys = []string{
		"maxSkew", "topologyKey", "whenUnsatisfiable", "labelSelector", "minDomains",
		"nodeAffinityPolicy", "nodeTaintsPolicy", "matchLabelKeys",
	}
)

// readPodAffinity validates pod affinity or anti-affinity, and keeps its required terms.
func (p *Pod) readPodAffinity(n *source.Node, name string) {
	if !p.structure(n, name, Required, Preferred).readable() {
		return
	}
	p.expect(n.Get(Required), source.List, Required)
	for _, item := range n.Get(Required).Items() {
		term, self := p.podTerm(item)
		if name == "podAffinity" {
			p.Seeks = append(p.Seeks, term)
			continue
		}
		p.Avoids = append(p.Avoids, term)
		if self {
			perRevision := !item.Get("matchLabelKeys").Empty()
			p.Spreads = append(p.Spreads, model.Spread{TopologyKey: term.TopologyKey, AntiAffinity: true, PerRevision: perRevision, At: item.At})
		}
	}
	p.expect(n.Get(Preferred), source.List, Preferred)
	for _, item := range n.Get(Preferred).Items() {
		of := p.item(item, "a preferred term", "weight", "podAffinityTerm")
		if !of.readable() {
			continue
		}
		p.bounded(item, of, "weight", maxWeight)
		if term := item.Get("podAffinityTerm"); term.Absent() {
			p.lacks(of, missing(item, "podAffinityTerm", "a labelSelector and a topologyKey"))
		} else {
			p.podTerm(term)
		}
	}
}

// podTerm reads a term, and reports whether it surely selects the workload's own pods.
func (p *Pod) podTerm(n *source.Node) (term model.PodTerm, self bool) {
	term = model.PodTerm{Selector: []model.Requirement{UnknownRequirement(n.At)}, Unsure: true, At: n.At}
	of := p.item(n, "a pod affinity term", podTermKeys...)
	if !of.readable() {
		return term, false
	}
	key, s := p.topologyKey(n, of, labelKey)
	selector, self := p.podSelector(n)
	if term.TopologyKey = key; s == good && n.Get("labelSelector").Is(source.Map) { // an operator may add a missing selector
		term.Selector, term.Unsure = selector, !n.Get("matchLabelKeys").Empty() || !n.Get("mismatchLabelKeys").Empty()
	}

	list, namespaceSelector := n.Get("namespaces"), n.Get("namespaceSelector")
	namespaces := p.texts(list, "namespaces", namespaceName)
	everywhere := len(p.labelSelector(namespaceSelector, "namespaceSelector")) == 0 && namespaceSelector.Is(source.Map)
	atHome := list.Empty() && namespaceSelector.Absent()
	switch {
	case atHome:
		term.Namespaces = []string{p.Namespace}
	case namespaceSelector.Absent() && len(namespaces) > 0 && len(namespaces) == len(list.Items()):
		term.Namespaces = namespaces
	case !everywhere: // the namespaces' labels are not read
		term.Unsure = true
	}
	return term, self && s == good && (atHome || everywhere || slices.Contains(namespaces, p.Namespace))
}

func (p *Pod) topologyKey(n *source.Node, of state, rule syntax) (string, state) {
	key, s := p.optional(n.Get("topologyKey"), "topologyKey", rule)
	if s == absent {
		p.lacks(of, missing(n, "topologyKey", "a node label such as kubernetes.io/hostname"))
	}
	return key, s
}

// podSelector reads the labelSelector of a term or constraint, and reports whether it surely selects the workload's own pods.
func (p *Pod) podSelector(n *source.Node) (requirements []model.Requirement, self bool) {
	selector := n.Get("labelSelector")
	requirements = p.labelSelector(selector, "labelSelector")
	same := p.texts(n.Get("matchLabelKeys"), "matchLabelKeys", labelKey)
	other := p.texts(n.Get("mismatchLabelKeys"), "mismatchLabelKeys", labelKey)
	if len(same)+len(other) > 0 && selector.Absent() && p.Strictness == Native { // an operator may add the selector
		p.invalid(missing(n, "labelSelector", "the pods' labels; matchLabelKeys and mismatchLabelKeys need it"))
	}
	for _, key := range same {
		_, labelled := p.PodLabels.Lookup(key)
		twice := ""
		if slices.Contains(other, key) {
			twice = "mismatchLabelKeys"
		} else if labelled && slices.ContainsFunc(requirements, func(r model.Requirement) bool { return r.Key == key }) {
			twice = "labelSelector"
		}
		if twice != "" {
			p.invalid(Fault{
				At: n.Get("matchLabelKeys").At, Says: fmt.Sprintf("has %q in both matchLabelKeys and %s", key, twice),
				Label: "also in " + twice, Fix: "remove it from one of them",
			})
		}
	}
	return requirements, selector.Is(source.Map) && n.Get("mismatchLabelKeys").Empty() &&
		!slices.ContainsFunc(requirements, func(r model.Requirement) bool { return !meets(p.PodLabels, r) })
}

// meets reports whether a pod surely meets a requirement. Controllers add labels, so an absent one proves little.
func meets(labels model.Labels, r model.Requirement) bool {
	value, present := labels.Lookup(r.Key)
	switch r.Operator {
	case model.In: // one placeholder has one value
		return present && slices.Contains(r.Values, value)
	case model.NotIn:
		return !r.Unknown && present && !source.HasPlaceholder(value) && !slices.Contains(r.Values, value)
	default:
		return r.Operator == model.Exists && present
	}
}

// texts reads a list of strings, and gives the valid ones.
func (p *Pod) texts(list *source.Node, name string, rule syntax) []string {
	p.expect(list, source.List, name)
	var texts []string
	for _, item := range list.Items() {
		if text, s := p.text(item, "an item of "+name, rule); s == good {
			texts = append(texts, text)
		}
	}
	return texts
}

func (p *Pod) readConstraints(list *source.Node) {
	if p.Strictness == Values || p.expect(list, source.List, "topologySpreadConstraints") != good {
		return
	}
	seen := map[[2]string]model.Location{}
	for _, item := range list.Children {
		of := p.item(item, "a topology spread constraint", constraintKeys...)
		if !of.readable() {
			continue
		}
		pair, settled := p.constraint(item, of)
		if earlier, repeated := seen[pair]; repeated && settled {
			p.invalid(Fault{
				At: item.At, Says: fmt.Sprintf("has two topology spread constraints on %q with %s", pair[0], pair[1]),
				Label: "a repeat", Fix: "remove one of them", Related: []model.Related{{Location: earlier, Message: "the first"}},
			})
		}
		seen[pair] = item.At
	}
}

// constraint reads one constraint, and gives its topologyKey and whenUnsatisfiable, which must be a unique pair.
func (p *Pod) constraint(n *source.Node, of state) (pair [2]string, settled bool) {
	key, keyState := p.topologyKey(n, of, anyText)
	skew, skewState := p.bounded(n, of, "maxSkew", maxInt32)
	action, actionState := p.choice(n.Get("whenUnsatisfiable"), "whenUnsatisfiable", "DoNotSchedule", "ScheduleAnyway")
	if actionState == absent {
		p.lacks(of, missing(n, "whenUnsatisfiable", "DoNotSchedule or ScheduleAnyway"))
	}
	spread := model.Spread{TopologyKey: key, MaxSkew: skew, At: n.At}
	if minimum := n.Get("minDomains"); !minimum.Absent() {
		spread.MinDomains, _ = p.bounded(n, of, "minDomains", maxInt32)
		if action == "ScheduleAnyway" {
			p.invalid(Fault{
				At: minimum.At, Says: "has minDomains in a constraint with ScheduleAnyway",
				Label: "needs DoNotSchedule", Fix: "remove minDomains, or use whenUnsatisfiable: DoNotSchedule",
			})
		}
	}
	affinity, affinityState := p.choice(n.Get("nodeAffinityPolicy"), "nodeAffinityPolicy", "Honor", "Ignore")
	taints, taintsState := p.choice(n.Get("nodeTaintsPolicy"), "nodeTaintsPolicy", "Honor", "Ignore")
	spread.IgnoreAffinity, spread.HonorTaints = affinity == "Ignore", taints == "Honor"

	known := keyState == good && skewState == good && affinityState <= absent && taintsState <= absent
	// The scheduler counts no pod for an empty selector.
	counts := slices.ContainsFunc(n.Get("labelSelector").Fields(), func(field *source.Node) bool { return !field.Empty() })
	if _, self := p.podSelector(n); self && counts && known && action == "DoNotSchedule" {
		p.Spreads = append(p.Spreads, spread)
	}
	if keyState == good && action == "DoNotSchedule" {
		p.SpreadKeys = append(p.SpreadKeys, model.Requirement{Key: key, Operator: model.Exists, Origin: model.Origin{At: n.At}})
	}
	return [2]string{key, action}, keyState == good && actionState == good
}
