package workload

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/placelint/placelint/internal/catalog"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/render/release"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/workload/podspec"
)

// installation is the reading of one release's values.
type installation struct {
	*resolver
	release.Release
	top *source.Node
	// taken holds the blocks that rows have read, which the general reading then leaves out. A true value takes all below the block too.
	taken map[*source.Node]bool
	// rowPods are the workloads that rows have given.
	rowPods []rowPod
}

// A rowPod is a workload that a row gave, with the mapping at which the row found it.
type rowPod struct {
	*model.Workload
	node *source.Node
}

// readRelease applies the rows for a release's chart. If the chart is not on disk, the rest of the values is read block by block.
func (r *resolver) readRelease(rel release.Release, merged *source.Node) {
	in := &installation{resolver: r, Release: rel, top: merged, taken: map[*source.Node]bool{}}
	in.applyRows(in.top, nil, path.Base(rel.ChartName))
	if rel.Chart == "" || len(in.rowPods) > 0 {
		in.readBlocks()
	}
}

// applyRows looks for charts that rows describe: the release's own, and those that an unseen chart takes in under a key.
func (in *installation) applyRows(values *source.Node, keys []string, name string) {
	if values.Get("enabled").False() && keys != nil {
		return
	}
	if rows, certain := in.rowsForChart(name, values, keys == nil); rows != nil {
		in.readChart(values, keys, rows, certain)
	}
	if in.Chart != "" || len(keys) == maxSubchartDepth { // a rendered chart's dependencies are releases of their own
		return
	}
	for _, field := range values.Fields() {
		if field.Is(source.Map) && !in.taken[field] {
			in.applyRows(field, append(slices.Clip(keys), field.Key), field.Key)
		}
	}
}

const maxSubchartDepth = 3

// rowsForChart knows a chart by its name, or by values that no other chart has. A key that merely bears a chart's name is not certain.
func (in *installation) rowsForChart(name string, values *source.Node, isTop bool) (rows []catalog.PodRow, certain bool) {
	if rows := in.ownCharts[name]; rows != nil {
		return rows, isTop
	}
	if in.Kind == addonKind {
		return slices.Clip(catalog.Addons()[name]), isTop
	}
	has := func(path string) bool { return values.Follow(path) != nil && !values.Unsettled() }
	charts := catalog.Charts()
	if rows := charts[name]; rows != nil {
		shown := slices.ContainsFunc(rows[0].Signs, has)
		// Bitnami has namesakes of many charts.
		if !shown && (slices.ContainsFunc(rows[0].Unlike, has) || strings.Contains(in.Source.URL, "bitnami")) {
			return nil, false
		}
		return rows, isTop || shown
	}
	for _, chart := range chartNames() {
		if rows := charts[chart]; slices.ContainsFunc(rows[0].Signs, has) && !slices.ContainsFunc(rows[0].Unlike, has) {
			return rows, false
		}
	}
	return nil, false
}

var chartNames = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(catalog.Charts())) })

// readChart adds the pods of one chart, whose values stand under some keys.
func (in *installation) readChart(values *source.Node, keys []string, rows []catalog.PodRow, certain bool) {
	if in.Chart != "" {
		rows = slices.DeleteFunc(slices.Clone(rows), func(row catalog.PodRow) bool { return row.Templated })
	}
	for _, row := range rows {
		for _, path := range row.Reads {
			if read := values.Follow(row.Root).Follow(path); read != nil {
				in.taken[read] = true
			}
		}
	}
	found := findComponents(values, rows, in.texts)
	perRow := map[*catalog.PodRow]int{}
	for _, c := range found {
		perRow[c.row]++
	}
	var distinct distinctPods
	for _, c := range found {
		part := c.path
		if c.row.Part != "" {
			if part = []string{c.row.Part}; perRow[c.row] > 1 {
				part = append(part, c.items...)
			}
		}
		p := podspec.Pod{Workload: in.newWorkload(slices.Concat(keys, part), c.node)}
		c.read(&p, nil)
		// A pod for which nothing is written is judged only if it surely exists.
		exists := c.row.Always || c.row.Syntax != catalog.NoSyntax || c.row.IsUsers()
		if len(writtenPlaces(p.Workload))+len(p.Problems) == 0 && (!certain || !exists) {
			continue
		}
		in.allowForUnreadValues(p.Workload, c)
		in.taken[c.node] = c.node != values
		in.described[in.Origin] = in.described[in.Origin] || in.Chart != ""
		if distinct.isNew(p.Workload) {
			in.into.add(&p)
			in.rowPods = append(in.rowPods, rowPod{p.Workload, c.node})
		}
	}
}

// allowForUnreadValues marks what values that could not be read may change. Only Flux lays the values that were read
// over the others, and then a string or a list is replaced whole.
func (in *installation) allowForUnreadValues(w *model.Workload, c component) {
	onTop := in.Kind == "HelmRelease"
	if !in.UnknownValues || onTop && c.row.Syntax != catalog.NoSyntax {
		return
	}
	w.UnknownSelector = true
	w.UnknownTolerations = w.UnknownTolerations || !onTop || c.node.Get("tolerations") == nil
}

// newWorkload makes the workload for the values at a path. Its id names what declares the release.
func (in *installation) newWorkload(keys []string, values *source.Node) *model.Workload {
	w := identify(cmp.Or(in.Kind, "Release"), cmp.Or(in.ObjectNamespace, in.Namespace, "default"),
		cmp.Or(in.ObjectName, in.Name, in.ChartName), strings.Join(keys, "."))
	// The pods run in the release's namespace, wherever it is declared.
	w.Namespace = strings.Clone(cmp.Or(in.Namespace, w.Namespace))
	w.Origin, w.At = in.Origin, cmp.Or(values.At, in.At)
	w.Routes, w.Assumptions = in.Routes, in.Assumptions
	if values == in.top && !in.At.IsZero() {
		w.At = in.At
	}
	return w
}
