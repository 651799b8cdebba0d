package facts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/catalog"
	"github.com/placelint/placelint/internal/lists"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/placement"
	"github.com/placelint/placelint/internal/source"
)

// partners are the workloads whose pods match all terms of a required pod affinity.
type partners struct {
	crowd      Crowd
	reaches    []*placement.Reach // without repeats, and without those that run nowhere
	particular bool               // each of them asks for nodes of its own
	// hidden is set if a workload whose pods' labels are not known may be one.
	hidden bool
}

// surveyAffinities finds the partners of each required pod affinity, and the pools on which a pod can be beside them.
func (c *Cluster) surveyAffinities(workloads []*model.Workload, survey Survey) {
	var index *podIndex
	found := map[string]*partners{}
	for _, w := range workloads {
		// The first pod of a group that seeks itself may start anywhere. nodeName skips the scheduler.
		if len(w.Seeks) == 0 || w.NodeName != "" || picksAll(w.Seeks, w) && !slices.ContainsFunc(w.Seeks, isUnreadable) {
			continue
		}
		if index == nil {
			index = newPodIndex(workloads)
		}
		wanted := strings.Join(lists.Map(w.Seeks, describeTerm), " and ")
		if found[wanted] == nil {
			found[wanted] = c.partnersOf(w.Seeks, index)
		}
		c.surveyAffinity(w, found[wanted], survey.of(w))
	}
}

func (c *Cluster) surveyAffinity(w *model.Workload, p *partners, into *neighbours) {
	reach := c.reach(w)
	own := reach.Groups()
	into.keptOff = map[*placement.Group]bool{}
	for i, term := range w.Seeks {
		beside := map[*placement.Group]bool{}
		for _, theirs := range p.reaches {
			for _, group := range reach.SameDomain(theirs, term.TopologyKey) {
				beside[group] = true
			}
		}
		if len(p.reaches) == 0 && placement.IsZonal(term.TopologyKey) { // wherever they are, a zone holds many pools
			continue
		}
		for _, group := range own {
			if !beside[group] {
				into.keptOff[group] = true
			}
		}
		if into.affinity == nil && len(p.reaches) > 0 && len(own) > 0 && len(into.keptOff) == len(own) {
			into.affinity = &Conflict{At: indexed("podAffinity", i), Text: term.TopologyKey, Others: p.crowd, Particular: p.particular}
			into.affinity.Pools = c.poolsOf(slices.DeleteFunc(slices.Clone(c.groups), func(group *placement.Group) bool {
				return !slices.ContainsFunc(p.reaches, func(theirs *placement.Reach) bool { return theirs.Includes(group) })
			}))
		}
	}
	if p.crowd.Count == 0 && !p.hidden && len(own) > 0 {
		into.affinity = &Conflict{At: indexed("podAffinity", 0), Text: strings.Join(lists.Map(w.Seeks, describeTerm), " and ")}
	}
}

func (c *Cluster) partnersOf(terms []model.PodTerm, index *podIndex) *partners {
	if slices.ContainsFunc(terms, isUnreadable) {
		return &partners{hidden: true}
	}
	p := &partners{particular: true, hidden: index.mayHide(terms[0].Namespaces)}
	seen := map[*placement.Reach]bool{}
	for _, w := range index.candidates(terms[0]) {
		if !picksAll(terms, w) {
			continue
		}
		p.crowd.add(0, []*model.Workload{w})
		p.particular = p.particular && isParticular(w)
		if reach := c.reach(w); !seen[reach] && len(reach.Groups()) > 0 {
			seen[reach], p.reaches = true, append(p.reaches, reach)
		}
	}
	return p
}

// isUnreadable reports whether the pod templates cannot tell which pods a term picks: it holds a placeholder, or asks
// for a label that a controller adds to each pod.
func isUnreadable(term model.PodTerm) bool {
	return slices.ContainsFunc(term.Selector, func(r model.Requirement) bool {
		return r.Unknown || model.Listed(catalog.WellKnown().ControllerLabels, r.Key)
	})
}

func describeTerm(term model.PodTerm) string {
	labels := "any labels"
	if len(term.Selector) > 0 {
		labels = strings.Join(lists.Map(term.Selector, phrase), ", ")
	}
	if term.Namespaces == nil {
		return labels
	}
	return fmt.Sprintf("%s in namespace %s", labels, strings.Join(term.Namespaces, " or "))
}

func picksAll(terms []model.PodTerm, w *model.Workload) bool {
	return !slices.ContainsFunc(terms, func(term model.PodTerm) bool { return !picks(term, w) })
}

func picks(term model.PodTerm, w *model.Workload) bool {
	return (term.Namespaces == nil || slices.Contains(term.Namespaces, w.Namespace)) && placement.LabelsMeet(w.PodLabels, term.Selector)
}

// podIndex finds workloads by their pods' labels.
type podIndex struct {
	all     []*model.Workload
	byLabel map[[3]string][]*model.Workload // by namespace, key and value; the namespace "" holds all
	// opaque are the namespaces that have pods whose labels are not known, such as those that an operator makes.
	opaque map[string]bool
}

func newPodIndex(workloads []*model.Workload) *podIndex {
	index := &podIndex{all: workloads, byLabel: map[[3]string][]*model.Workload{}, opaque: map[string]bool{}}
	asked := map[string]bool{}
	for _, w := range workloads {
		for _, term := range w.Seeks {
			for _, r := range term.Selector {
				asked[r.Key] = true
			}
		}
	}
	for _, w := range workloads {
		opaque := w.FromValues || w.PodLabels.IsEmpty() && w.Kind != "Pod" && !isBatch(w)
		for key, value := range w.PodLabels.All() {
			if asked[key] {
				opaque = opaque || source.HasPlaceholder(value)
				for _, namespace := range []string{w.Namespace, ""} {
					index.byLabel[[3]string{namespace, key, value}] = append(index.byLabel[[3]string{namespace, key, value}], w)
				}
			}
		}
		if opaque {
			index.opaque[w.Namespace] = true
		}
	}
	return index
}

// candidates gives the workloads that meet the term's narrowest In, or else all.
func (index *podIndex) candidates(term model.PodTerm) []*model.Workload {
	fewest, namespaces := index.all, term.Namespaces
	if namespaces == nil {
		namespaces = []string{""}
	}
	for _, r := range term.Selector {
		var meeting []*model.Workload
		for _, namespace := range namespaces {
			for _, value := range r.Values {
				meeting = append(meeting, index.byLabel[[3]string{namespace, r.Key, value}]...)
			}
		}
		if r.Operator == model.In && len(meeting) < len(fewest) {
			fewest = meeting
		}
	}
	return fewest
}

func (index *podIndex) mayHide(namespaces []string) bool {
	return namespaces == nil && len(index.opaque) > 0 || slices.ContainsFunc(namespaces, func(name string) bool { return index.opaque[name] })
}
