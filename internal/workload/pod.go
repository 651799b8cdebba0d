package workload

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/catalog"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/workload/podspec"
)

var strictnessOf = map[catalog.Shape]podspec.Strictness{
	catalog.FlatShape: podspec.Flat, catalog.PodSpecShape: podspec.Embedded, catalog.LooseShape: podspec.Foreign,
}

// read fills a pod from a component. The metadata is that of the whole object, whose labels are not its pods'.
func (c component) read(p *podspec.Pod, objectMetadata *source.Node) {
	row := c.row
	p.Strictness, p.TolerationsAdvice = strictnessOf[row.Shape], row.Advice
	p.Daemon, p.Replicas = row.Daemon || c.holds(row.DaemonIf), c.replicas()
	metadata := c.metadata
	if row.Spec != "" {
		metadata = c.lookup(strings.TrimSuffix(row.Spec, "spec") + "metadata")
	}
	if metadata != objectMetadata {
		p.PodLabels = podspec.LabelsOf(metadata.Get("labels"))
	}
	if namespace := c.lookup(row.Namespace); namespace.Text() != "" && !namespace.Unsettled() {
		p.Namespace = strings.Clone(namespace.Text())
	}
	spec, faults := c.layers()
	p.Read(c.withContainers(spec))
	p.SpecAt = cmp.Or(c.lookup(row.Spec), c.node).At
	if c.spec != nil {
		ownLabelsFirst(p.Selector, c.node)
	}
	markDefaults(p.Workload, row.Defaults)
	for _, fault := range faults {
		p.Ignored(fault)
	}
	for _, path := range row.Patches {
		markPatched(p, c.lookup(path))
	}
	markPatched(p, c.patch)
	if finish := hooks[row.Hook].finish; finish != nil {
		finish(p, c)
	}
}

// ownSpec gives the component's own scheduling fields, under the names that a pod spec has for them.
func (c component) ownSpec() (*source.Node, []podspec.Fault) {
	own := c.lookup(c.row.Spec)
	switch {
	case c.row.Fields != nil:
		return renameFields(own, c.row.Fields)
	case c.row.Shape == catalog.LooseShape && c.row.Syntax != catalog.NoSyntax:
		return camelCased(own), nil
	default:
		return onlyFields(own, c.row.Only), nil
	}
}

// layers lays the component's own fields over those that it inherits.
func (c component) layers() (*source.Node, []podspec.Fault) {
	spec, faults := c.spec, c.faults
	if spec == nil {
		spec, faults = c.ownSpec()
		for _, path := range slices.Backward(c.row.Under) {
			if base := c.lookup(path); base != nil {
				spec = lay(c.row.Combine, onlyFields(base, c.row.UnderOnly), spec)
			}
		}
	}
	if c.row.Only != nil || c.row.Shape == catalog.LooseShape {
		spec = withAffinityNested(spec)
	}
	return lay(c.row.Combine, c.row.Defaults, spec), faults
}

// onlyFields gives a mapping without the fields that the application does not read. With no list, it reads all.
func onlyFields(n *source.Node, only []string) *source.Node {
	if only == nil || !n.Is(source.Map) {
		return n
	}
	return mappingOf(n, slices.DeleteFunc(slices.Clone(n.Children), func(field *source.Node) bool { return !slices.Contains(only, field.Key) })...)
}

var affinityParts = []string{"nodeAffinity", "podAffinity", "podAntiAffinity"}

// withAffinityNested moves the parts of an affinity under `affinity`, for the many operators that put them beside tolerations.
func withAffinityNested(spec *source.Node) *source.Node {
	parts := onlyFields(spec, affinityParts)
	if len(parts.Fields()) == 0 || !spec.Get("affinity").Empty() {
		return spec
	}
	return spec.Without(affinityParts...).With(mappingOf(parts.Children[0], parts.Children...).Named("affinity"))
}

// ownLabelsFirst moves the labels that a component sets itself before those that it inherits. A finding points at the first.
func ownLabelsFirst(selector []model.Requirement, component *source.Node) {
	if len(selector) < 2 {
		return
	}
	rank := map[model.Location]int{}
	component.Walk(func(n *source.Node) { rank[n.At] = -1 })
	slices.SortStableFunc(selector, func(a, b model.Requirement) int { return rank[a.At] - rank[b.At] })
}

// markDefaults marks the fields that came from a row's defaults, and places them at the pod spec. A toleration that only
// repeats a default is marked too, as in a copy of a chart's values.yaml.
func markDefaults(w *model.Workload, defaults *source.Node) {
	if defaults == nil {
		return
	}
	mark := func(from *model.Origin, repeats bool) {
		from.Default = from.At.IsZero() || repeats
		from.At = cmp.Or(from.At, w.SpecAt)
	}
	for requirement := range w.Requirements() {
		mark(&requirement.Origin, false)
	}
	for i, problem := range w.Problems { // a user's row can have faulty defaults
		if problem.Location.IsZero() {
			w.Problems[i].Location, w.Problems[i].Label, w.Problems[i].Repairs = w.SpecAt, "it has that from the defaults under `kinds:`", nil
		}
	}
	for i := range w.Affinities {
		mark(&w.Affinities[i].Origin, false)
	}
	for i, t := range w.Tolerations {
		mark(&w.Tolerations[i].Origin, slices.ContainsFunc(defaults.Get("tolerations").Items(), func(item *source.Node) bool {
			return item.Get("key").Text() == t.Key && item.Get("value").Text() == t.Value && item.Get("effect").Text() == string(t.Effect)
		}))
	}
}

// withContainers counts as containers the mappings in which a kind states resources.
func (c component) withContainers(spec *source.Node) *source.Node {
	if c.row.Shape == catalog.PodSpecShape || !spec.Is(source.Map) {
		return spec
	}
	all := slices.Clone(spec.Get("containers").Items())
	if c.row.Shape == catalog.FlatShape || len(all) == 0 {
		all = append(all, spec)
	}
	for _, key := range c.row.Containers {
		if container := spec.Get(key); container != nil {
			all = append(all, container)
		}
	}
	return spec.With(&source.Node{Kind: source.List, Key: "containers", Children: all})
}
