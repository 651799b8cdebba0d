package coverage

import (
	"slices"
	"strconv"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/vfs"
)

// used is what took part in verdicts. It is taken from the positions in workloads and pools, so a new reader needs to
// report nothing.
type used struct {
	// settings marks each toleration, requirement and taint.
	settings marks
	// specs marks the pod specs that may hold more than their workload shows, because it is unknown or invalid.
	specs marks
	// computed marks each pod spec in Terraform with the forms of its settings. Those stand where their values are
	// written, which may be in a local or a variable.
	computed marks
	// pools marks where each pool is declared, and poolSites has a site for each.
	pools     marks
	poolSites []model.Site
	// nodes holds the outcome of each existing node's pool. A node that joins a declared pool has no position in it.
	nodes map[string]*outcome
}

// usedBy marks what the clusters' pools and workloads hold. The number of files with sites only sizes a map.
func usedBy(clusters []*model.Cluster, files int) used {
	u := used{settings: make(marks, files), specs: marks{}, computed: marks{}, pools: marks{}, nodes: map[string]*outcome{}}
	type judgement struct {
		*model.Workload
		*outcome
	}
	seen := map[judgement]bool{}
	for _, cluster := range clusters {
		for _, p := range cluster.Pools {
			u.addPool(p)
		}
		for i, w := range cluster.Workloads {
			o := outcomeOfWorkload(w, cluster, i)
			if len(clusters) == 1 || !seen[judgement{w, o}] {
				u.addWorkload(w, o)
			}
			if len(clusters) > 1 { // they share most of their workloads
				seen[judgement{w, o}] = true
			}
		}
	}
	u.settings.sort()
	u.specs.sort()
	u.computed.sort()
	u.pools.sort()
	return u
}

func outcomeOfWorkload(w *model.Workload, cluster *model.Cluster, row int) *outcome {
	switch {
	case len(cluster.Pools) == 0:
		return &clusterHasNoPools
	case w.FromValues:
		return &onlyValues
	case w.UnknownSelector || w.UnknownTolerations || hasPlaceholder(w):
		return &workloadUnknown
	case cluster.Undecided(row):
		return &verdictsUnknown
	default:
		return &judged
	}
}

func hasPlaceholder(w *model.Workload) bool {
	for requirement := range w.Requirements() {
		if requirement.Unknown {
			return true
		}
	}
	return slices.ContainsFunc(w.Tolerations, func(t model.Toleration) bool { return t.UnknownKey || t.UnknownValue || t.UnknownEffect })
}

func (u *used) addWorkload(w *model.Workload, o *outcome) {
	addSettingsOf(w, u.settings, o)
	if syntaxOf(w.SpecAt.File) == hcl {
		if len(w.Tolerations) > 0 {
			u.computed.add(w.SpecAt, tolerations, o)
		}
		if len(w.Selector)+len(w.Affinities)+len(w.Preferred) > 0 {
			u.computed.add(w.SpecAt, nodeSelector, o)
		}
	}
	if w.UnknownTolerations || w.Rejected {
		u.specs.add(w.SpecAt, tolerations, o)
	}
	if w.UnknownSelector || w.Rejected {
		u.specs.add(w.SpecAt, nodeSelector, o)
	}
}

func addSettingsOf(w *model.Workload, into marks, o *outcome) {
	for i := range w.Tolerations {
		into.add(w.Tolerations[i].At, tolerations, o)
	}
	for requirement := range w.Requirements() {
		into.add(requirement.At, nodeSelector, o)
	}
	for _, affinity := range w.Affinities {
		for _, term := range affinity.Terms { // an empty term has no requirement to mark
			into.add(term.At, nodeAffinity, o)
		}
	}
	for _, term := range w.Preferred {
		into.add(term.At, nodeAffinity, o)
		for _, requirement := range term.Requirements {
			into.add(requirement.At, nodeAffinity, o)
		}
	}
	for i := range w.Problems { // a setting that is invalid or misplaced is judged by that finding
		into.add(w.Problems[i].Location, noForm, o)
	}
}

func (u *used) addPool(p *model.Pool) {
	o := &judged
	if len(p.Unknowns) > 0 {
		o = &outcome{model.Partial, "not known: " + p.Unknowns[0], hintPools}
		if syntaxOf(p.At.File) == hcl || vfs.IsTerraformJSON(p.At.File) {
			o.hint = hintVariables
		}
	}
	u.pools.add(p.At, noForm, o)
	u.poolSites = append(u.poolSites, newSite(p.At, pool.String()+" "+strconv.Quote(model.WithoutOrigin(p.Name)), o))
	for i := range p.Shapes {
		if name := p.Shapes[i].NodeName; name != "" {
			u.nodes[name] = o
		}
		for _, taint := range p.Shapes[i].Taints {
			u.settings.add(taint.At, taints, o)
		}
	}
}
