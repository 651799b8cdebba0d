package render

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/render/gitops"
	"github.com/placelint/placelint/internal/render/helm"
	"github.com/placelint/placelint/internal/render/helmfile"
	"github.com/placelint/placelint/internal/render/kustomize"
	"github.com/placelint/placelint/internal/render/release"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/store"
	"github.com/placelint/placelint/internal/vfs"
)

func (r *Renderer) newExpansion(ctx context.Context, in Input) *expansion {
	e := &expansion{Renderer: r, Input: in, renders: map[deliveryKey]*rendered{}, rootsNamed: map[string][]*root{}, rootsUsed: map[*rendered][]*root{}}
	e.plainConfigMaps = sync.OnceValue(func() []source.Document { return e.readConfigMaps(ctx) })
	destinations := map[string]bool{}
	for _, d := range in.Documents {
		if d.Kind == "Application" {
			destinations[gitops.Destination(d)] = true
		}
	}
	e.checkout = &gitops.Checkout{
		Files: r.files, Root: r.repository, Found: in.Found, Excluded: vfs.Excluded(r.files, in.Exclude),
		Builder: r.builder(), ManyDestinations: len(destinations) > 1, Cluster: in.Cluster,
	}
	e.charts = helm.NewRenderer(r.files, in.Found.Charts, r.needs)
	return e
}

// findRoots makes a root of each overlay, chart and declaring file that the walk found or the configuration names.
func (e *expansion) findRoots() error {
	for _, file := range e.builder().Roots(e.Found.Kustomizations) {
		e.addRoot(file, startAt(path.Dir(file), file), e.newUnit(gitops.Delivery{Build: &kustomize.Target{Dir: path.Dir(file)}}))
	}
	e.switchedOff = e.builder().CommentedOut(e.Found.Kustomizations)
	e.addDocumentRoots()
	for _, file := range e.helmfiles() {
		e.addRoot(file, startAt(file, file), &unit{rendered: &rendered{}, read: func(r *gitops.Reader) { r.Helmfile(file) }})
	}
	for _, chart := range e.Charts {
		if err := e.addConfiguredRoots(chart); err != nil {
			return err
		}
	}
	for _, values := range e.Values {
		e.addValuesRoots(values)
	}
	return e.addChartRoots()
}

func (e *expansion) addRoot(name string, start model.Route, u *unit) {
	u.root = &root{unit: u, index: len(e.roots), name: name, start: start, delivered: map[deliveryKey]*unit{}}
	if e.roots = append(e.roots, u.root); name != "" {
		e.rootsNamed[name] = append(e.rootsNamed[name], u.root)
	}
}

// helmfiles gives the files that are helmfiles by their name or, as `helmfile --file` takes any, by their content.
func (e *expansion) helmfiles() []string {
	files := slices.Clone(e.Found.Helmfiles)
	for _, d := range e.Documents {
		if helmfile.Is(d) {
			files = append(files, d.Origin)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// addDocumentRoots makes a root of each plain file that declares something. Terraform's documents come with a route,
// and one file of them can serve several clusters.
func (e *expansion) addDocumentRoots() {
	type place struct {
		file  string
		start model.Route
	}
	byPlace := make(map[place]*rendered, len(e.Documents))
	for _, d := range e.Documents {
		if d.Kind == "" {
			continue
		}
		at := place{d.Origin, startAt(d.Origin, d.Root.At.File)}
		if len(d.Routes) > 0 {
			at.start = d.Routes[0]
		}
		objects := byPlace[at]
		if objects == nil {
			objects = &rendered{}
			byPlace[at] = objects
			e.addRoot(d.Origin, at.start, &unit{rendered: objects})
		}
		objects.keep(d)
	}
}

func (e *expansion) addReleaseRoot(name string, rel release.Release, used []string, named bool) *root {
	u := e.newUnit(gitops.Delivery{Release: &rel})
	u.named, u.read = named, func(r *gitops.Reader) { r.Used = slices.Clip(used) } // other charts share it
	start := startAt(rel.Chart, path.Join(rel.Chart, "Chart.yaml"))
	if name == "" && len(used) > 0 {
		start = startAt(used[len(used)-1], used[len(used)-1])
		start.Tool = model.Helm
	}
	e.addRoot(name, start, u)
	return u.root
}

func (e *expansion) addConfiguredRoots(chart config.Chart) error {
	charts := slices.DeleteFunc(e.checkout.Glob(chart.Path.Pattern), func(name string) bool { return !vfs.IsChart(e.files, name) })
	if len(charts) == 0 {
		e.missing = append(e.missing, model.Errorf(chart.Path.At, "there is no chart at %s", chart.Path.Pattern))
		return nil
	}
	used, complete := e.valuesFiles(chart.Values)
	if !complete {
		return nil
	}
	rel, err := e.releaseOf(chart, used)
	if err != nil {
		return err
	}
	for _, name := range charts {
		rel.Chart, rel.Origin, rel.At = name, name, chart.Path.At
		if len(used) > 0 {
			rel.Origin = used[len(used)-1]
		}
		if chart.Guessed {
			rel.Assumptions = append(slices.Clip(rel.Assumptions), rel.Origin+" is taken to hold values for "+name)
		}
		e.addReleaseRoot("", rel, used, !chart.Guessed).start.Cluster = chart.Cluster
	}
	return nil
}

// addChartRoots makes a root of each chart that the walk found, to be rendered with the defaults unless a release names it.
func (e *expansion) addChartRoots() error {
	used, _ := e.valuesFiles(e.Defaults.Values) // the charts are still rendered, with the files that there are
	rel, err := e.releaseOf(e.Defaults, used)
	if err != nil {
		return err
	}
	parts := e.includedCharts()
	for _, chart := range e.Found.Charts {
		named := e.Found.Named[chart] || e.Found.Named[path.Join(chart, "Chart.yaml")]
		if e.charts.IsLibrary(chart) || parts[chart] && !named {
			continue
		}
		rel.Chart, rel.Origin = chart, chart
		if named && len(rel.Values) > 0 {
			e.addReleaseRoot("", rel, used, true)
		} else {
			e.addReleaseRoot(chart, rel, used, named)
		}
	}
	return nil
}

// includedCharts gives the charts that another chart always takes in by a file:// path. They are checked through that
// chart, with its values. A chart that only happens to have the name of a remote dependency is not among them.
func (e *expansion) includedCharts() map[string]bool {
	parts := map[string]bool{}
	for _, chart := range e.Found.Charts {
		name := path.Join(chart, "Chart.yaml")
		text, err := vfs.ReadText(e.files, name)
		if err != nil || !strings.Contains(text, "file://") {
			continue
		}
		headers, _ := source.Parse(name, text, 1) // rendering reports a fault
		for _, header := range headers {
			for _, dependency := range header.Get("dependencies").Items() {
				relative, local := strings.CutPrefix(dependency.Get("repository").Text(), "file://")
				always := dependency.Get("condition").Absent() && dependency.Get("tags").Empty()
				if part := vfs.Shortest(e.files, path.Join(chart, relative)); local && always && part != chart && !parts[chart] {
					parts[part] = true
				}
			}
		}
	}
	return parts
}

// releaseOf makes the release that the user's settings for a chart describe. The files are those of its values.
func (e *expansion) releaseOf(chart config.Chart, files []string) (release.Release, error) {
	rel := release.Release{Name: chart.Release, Namespace: chart.Namespace, KubeVersion: chart.KubeVersion}
	if err := helm.CheckKubeVersion(chart.KubeVersion); err != nil {
		return rel, model.Errorf(chart.Path.At, "%s", err)
	}
	for _, name := range files {
		e.addValues(&rel, name)
	}
	for _, assignment := range chart.Set {
		if err := gitops.Assign(&rel, assignment, chart.Path.At); err != nil {
			return rel, model.Errorf(chart.Path.At, "--set: %s", model.Cause(err))
		}
	}
	return rel, nil
}

func (e *expansion) addValuesRoots(values config.Values) {
	files, complete := e.valuesFiles(values.Files)
	if !complete {
		return
	}
	perRelease := 1
	if values.Release != "" {
		perRelease = max(len(files), 1)
	}
	for some := range slices.Chunk(files, perRelease) {
		last := some[len(some)-1]
		name := cmp.Or(values.Release, strings.TrimSuffix(path.Base(last), path.Ext(last)))
		rel := release.Release{
			Kind: "Values", ChartName: values.Chart, Name: name, Namespace: values.Namespace, Origin: last,
			ObjectName: name, ObjectNamespace: cmp.Or(values.Namespace, "default"), At: model.Location{File: last, Line: 1, Column: 1},
		}
		for _, file := range some {
			e.addValues(&rel, file)
		}
		if values.Chart != "" { // a folder of charts may have it
			rel.Chart, rel.Upstream = store.Find(e.files, model.ChartIn("", values.Chart, ""))
		}
		e.addReleaseRoot("", rel, some, true).start.Cluster = values.Cluster
	}
}

// valuesFiles gives the files that some patterns match. It notes each pattern that matches none as missing.
func (e *expansion) valuesFiles(patterns []config.Path) (files []string, complete bool) {
	before := len(e.missing)
	for _, pattern := range patterns {
		names := slices.DeleteFunc(e.checkout.Glob(pattern.Pattern), func(name string) bool { return !vfs.IsFile(e.files, name) })
		first, rest, several := strings.Cut(pattern.Pattern, ",")
		switch _, err := e.files.Stat(pattern.Pattern); {
		case len(names) > 0:
		case several && pattern.At.IsZero(): // Helm's flag takes a list too
			names, _ = e.valuesFiles([]config.Path{{Pattern: path.Clean(first)}, {Pattern: path.Clean(rest)}})
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			e.missing = append(e.missing, model.Errorf(pattern.At, "the values file %s cannot be opened: %s", pattern.Pattern, model.Cause(err)))
		default:
			e.missing = append(e.missing, model.Errorf(pattern.At, "there is no values file at %s", pattern.Pattern))
		}
		files = append(files, names...)
	}
	return files, len(e.missing) == before
}

// addValues lays a file that the user named over a release's values.
func (e *expansion) addValues(rel *release.Release, name string) {
	values, hidden, err := gitops.ReadValues(e.files, name)
	switch {
	case err != nil:
		e.remarks.Unreadable(name, err)
	case hidden != "":
		e.remarks.Skip(name, hidden)
		if gitops.IsEncrypted(e.files, name) {
			rel.AssumeNoPlacement(name)
			return
		}
	}
	if values != nil {
		rel.AddValues(values)
	}
	rel.UnknownValues = rel.UnknownValues || err != nil || hidden != ""
}
