package helm

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	anychart "helm.sh/helm/v4/pkg/chart"
	"helm.sh/helm/v4/pkg/chart/common"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/engine"

	"github.com/placelint/placelint/internal/lists"
)

// A parsedChart renders release after release from one parse of a chart's templates. Its result must equal that of
// renderOnce.
//
// Helm's engine takes no parsed templates, and keeps its functions to itself. So the engine is started on the chart with
// one more template, which it runs first and which never ends: that includes the chart's files for each release in turn.
type parsedChart struct {
	// trace is the one to which the engine's functions are bound. It holds that of the release under way.
	trace    trace
	releases chan prepared
	// rendered gives the files of each release. It is closed once the engine has stopped, for the reason in err if any.
	rendered chan map[string]string
	err      error
}

// prepared is a release as the engine takes it.
type prepared struct {
	chart  *chart.Chart
	values common.Values
}

// renderOnce has Helm's engine parse and render a release.
func renderOnce(ctx context.Context, t *trace, p prepared) (map[string]string, error) {
	return engine.Engine{CustomTemplateFuncs: t.functions()}.RenderWithContext(ctx, p.chart, p.values)
}

// render reports whether the engine still runs. It stops at an error or a refusal.
func (c *parsedChart) render(t *trace, p prepared) (texts map[string]string, runs bool, err error) {
	c.trace = *t
	c.trace.startBudget()
	if c.releases == nil {
		c.releases, c.rendered = make(chan prepared, 1), make(chan map[string]string)
		go c.run(p)
	}
	c.releases <- p
	texts, runs = <-c.rendered
	*t, c.trace = c.trace, trace{}
	t.startBudget()
	return texts, runs, c.err
}

// stop ends an engine that has rendered.
func (c *parsedChart) stop() { close(c.releases) }

// run is the engine's goroutine.
func (c *parsedChart) run(first prepared) {
	defer close(c.rendered)
	functions, isServing := c.trace.functions(), false
	functions["_files"] = func(skeleton common.Values) iter.Seq[*scopedFile] {
		if isServing { // a chart has included the template by its name
			return func(func(*scopedFile) bool) {}
		}
		isServing = true
		return func(include func(*scopedFile) bool) { c.serve(skeleton, include) }
	}
	driven := *first.chart
	driven.Templates = append(slices.Clip(driven.Templates), &common.File{
		Name: strings.Repeat("_/", depthOf(first.chart)+1) + "placelint", // the deepest runs first
		Data: []byte(`{{range _files .}}{{.Keep (include .Name .Scope)}}{{end}}`),
	})
	_, c.err = engine.Engine{CustomTemplateFuncs: functions}.RenderWithContext(context.Background(), &driven, first.values)
}

// serve never returns, unless a template fails.
func (c *parsedChart) serve(skeleton common.Values, include func(*scopedFile) bool) {
	for p := range c.releases {
		files := map[string]*scopedFile{}
		addFiles(files, p.chart, skeleton, p.values)
		texts := make(map[string]string, len(files))
		for _, name := range slices.SortedFunc(maps.Keys(files), compareAsEngine) {
			file := files[name]
			file.Scope["Template"] = common.Values{"Name": name, "BasePath": file.basePath}
			include(file)
			texts[name] = strings.ReplaceAll(file.text, noValue, "")
		}
		c.rendered <- texts
	}
	runtime.Goexit()
}

// scopedFile is a template, and the dot that it gets. The engine's last template uses what is exported.
type scopedFile struct {
	Name     string
	Scope    common.Values
	basePath string
	text     string
}

// Keep takes what the file has printed.
func (f *scopedFile) Keep(text string) string {
	f.text = text
	return ""
}

// addFiles adds the files that a chart and those below it print, and gives the chart's scope. That is the skeleton, which
// the engine made for the first release, with all that a release can set or a template can change.
func addFiles(files map[string]*scopedFile, c *chart.Chart, skeleton map[string]any, above common.Values) map[string]any {
	described, _ := anychart.NewAccessor(c) // it knows this type
	metadata, subcharts := described.MetadataAsMap(), map[string]any{}
	metadata["IsRoot"] = c.IsRoot()
	scope := maps.Clone(skeleton)
	scope["Chart"], scope["Subcharts"] = metadata, subcharts
	scope["Release"], scope["Capabilities"], scope["Values"] = above["Release"], above["Capabilities"], common.Values{}
	if c.IsRoot() {
		scope["Values"] = above["Values"]
	} else if own, err := above.Table("Values." + c.Name()); err == nil {
		scope["Values"] = own
	}
	skeletons, _ := skeleton["Subcharts"].(map[string]any)
	for _, below := range c.Dependencies() {
		inner, _ := skeletons[below.Name()].(map[string]any)
		subcharts[below.Name()] = addFiles(files, below, inner, scope)
	}
	for _, template := range c.Templates {
		if name := path.Join(c.ChartFullPath(), template.Name); !isPartial(name) && !described.IsLibraryChart() {
			files[name] = &scopedFile{Name: name, Scope: scope, basePath: path.Join(c.ChartFullPath(), "templates")}
		}
	}
	return scope
}

// hasNamesakes reports whether two subcharts of some chart have one name. A skeleton has room for only one of them.
func hasNamesakes(c *chart.Chart) bool {
	names := lists.Map(c.Dependencies(), (*chart.Chart).Name)
	slices.Sort(names)
	return len(slices.Compact(names)) < len(c.Dependencies()) || slices.ContainsFunc(c.Dependencies(), hasNamesakes)
}

// compareAsEngine gives the order in which the engine runs files, which shows if one of them changes the values.
func compareAsEngine(a, b string) int {
	return cmp.Or(cmp.Compare(strings.Count(b, "/"), strings.Count(a, "/")), strings.Compare(b, a))
}

// depthOf gives the most slashes in the full name of any template.
func depthOf(c *chart.Chart) (depth int) {
	for _, template := range c.Templates {
		depth = max(depth, strings.Count(path.Join(c.ChartFullPath(), template.Name), "/"))
	}
	for _, below := range c.Dependencies() {
		depth = max(depth, depthOf(below))
	}
	return depth
}
