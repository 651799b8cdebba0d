package helm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/render/release"
	"github.com/placelint/placelint/internal/render/sandbox"
	"github.com/placelint/placelint/internal/source"
)

// defaultKubeVersion is what `helm template` assumes: the version of the client library that it is built with.
const defaultKubeVersion = "v1.37.0"

// CheckKubeVersion refuses a text that Helm does not take for a Kubernetes version. An empty one means the default.
func CheckKubeVersion(text string) error {
	if _, err := common.ParseKubeVersion(cmp.Or(text, defaultKubeVersion)); err != nil {
		return fmt.Errorf("%q is not a Kubernetes version; write it as 1.33 or v1.33.2", text)
	}
	return nil
}

// installation is the render of one release.
type installation struct {
	*Renderer
	release     release.Release
	top         *part
	origins     origins                  // of the release's own values
	dropped     map[*tracedTemplate]bool // templates that fail for want of a dependency or of secret values
	only        map[*tracedTemplate]bool // unless nil, the templates whose output is needed
	candidates  []schedulingValue
	overwritten []*overwritten
}

// maxRetries bounds the templates that are left out for want of a dependency.
const maxRetries = 20

func (in *installation) run(ctx context.Context) (Output, error) {
	limited, cancel := context.WithTimeout(ctx, in.Timeout)
	defer cancel()
	var out Output
	in.dropped, in.overwritten = map[*tracedTemplate]bool{}, in.findOverwritten()
	texts, t, err := in.execute(limited)
	for err != nil && t != nil && t.failedIn != nil && in.excuse() != "" && len(in.dropped) < maxRetries {
		if in.dropped[t.failedIn] = true; !t.failedIn.makesOnlySecrets() {
			out.Skip(t.failedIn.file, "it does not render while "+in.excuse()+": "+model.Cause(err))
		}
		texts, t, err = in.execute(limited)
	}
	if err != nil {
		return Output{}, cmp.Or(ctx.Err(), err)
	}
	upstream := map[string][]madeBy{}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		objects, err := in.objectsIn(t, name, texts[name], &out.Remarks)
		if err != nil {
			return Output{}, err
		}
		for _, object := range objects {
			// The tests of an upstream chart are left out: few users run them, and few charts let values place them.
			if !in.partOf(name).upstream {
				out.Documents = append(out.Documents, object.Document)
			} else if !release.IsTest(object.Document) {
				upstream[name] = append(upstream[name], object)
			}
		}
	}
	if len(upstream) > 0 {
		out.Documents = append(out.Documents, in.describeUpstream(limited, upstream)...)
	}
	for _, p := range in.top.missing() {
		rel := p.asRelease(in.release)
		if in.upstreamFiles().Holds(rel.At) && in.release.At.IsZero() {
			rel.At = in.namedAt(p)
		}
		out.Unrendered = append(out.Unrendered, rel)
		rel.At = in.namedAt(p)
		out.Missing = append(out.Missing, rel.Lacks()...)
		out.Skipped = append(out.Skipped, p.gap())
	}
	for _, p := range in.present() {
		out.Skipped = append(out.Skipped, p.sealed...)
		out.Rendered = append(out.Rendered, p.asRelease(in.release))
	}
	out.Findings = append(in.unusedValues(t), in.overwrittenValues()...)
	in.bringHome(&out.Remarks)
	return out, nil
}

// excuse says what could make a sound template fail, or gives "". Such a template is left out, and the rest is rendered.
func (in *installation) excuse() string {
	switch {
	case len(in.top.missing()) > 0:
		return "a dependency is missing"
	case in.hasHiddenValues():
		return "some values are not read"
	default:
		return ""
	}
}

// execute runs Helm's engine in a goroutine, which the trace ends if it breaks a limit.
func (in *installation) execute(ctx context.Context) (map[string]string, *trace, error) {
	p, err := in.prepare()
	if err != nil {
		return nil, nil, &model.Error{At: in.top.file("Chart.yaml"), Cause: in.redact(err.Error())}
	}
	t, err := in.newTrace(ctx)
	if err != nil {
		return nil, nil, err
	}
	var texts map[string]string
	key, done := in.templatesKey(), make(chan struct{})
	go func() {
		defer close(done)
		texts, err = idle.render(ctx, key, t, p)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	switch {
	case ctx.Err() != nil:
		return nil, nil, &sandbox.LimitError{Err: model.Errorf(in.top.file("Chart.yaml"), "rendering takes more than %s", in.Timeout)}
	case t.refusal != nil:
		return nil, nil, t.refusal
	case err != nil:
		return nil, t, in.explain(t, err)
	}
	return texts, t, nil
}

// objectsIn gives the wanted documents of one rendered file.
func (in *installation) objectsIn(t *trace, name, text string, remarks *model.Remarks) (objects []madeBy, _ error) {
	number, text, _ := strings.Cut(text, fileMark)
	index, err := strconv.Atoi(number)
	if err != nil || path.Base(name) == "NOTES.txt" || strings.TrimSpace(text) == "" {
		return nil, nil //nolint:nilerr // without a number, the file printed nothing
	}
	file := t.files[index]
	file.text = text
	template := file.children[0].span.template.file
	if file.unknown {
		text = patchUnknown(text)
	}
	docs, broken := source.Documents(template, text, in.want)
	if file.unknown && (len(broken) > 0 || len(docs) > 0 && (file.steered || hidesScheduling(file.text))) {
		remarks.Skip(template, "it needs the helpers of a dependency that is not on disk")
		return nil, nil
	}
	places := in.newLocator(file)
	if len(broken) > 0 {
		at := model.Location{File: template, Line: 1, Column: 1}
		if placed, ok := errors.AsType[*model.Error](broken[0].Err); ok {
			at = places.find(placed.At).at
		}
		return nil, model.Errorf(at, "the rendered %s is not valid YAML: %s", cmp.Or(broken[0].Kind, "document"), in.redact(model.Cause(broken[0].Err)))
	}
	for _, doc := range docs {
		doc.Root = doc.Root.Clone()
		places.place(doc.Root)
		in.restoreOverwritten(doc.Root)
		if file.unknown {
			markUnknown(doc.Root)
			nameAfter(in.release, doc.Root.Get("metadata"))
		}
		doc.Origin, doc.DefaultNamespace = in.release.Origin, in.release.Namespace
		objects = append(objects, madeBy{doc, file})
	}
	return objects, nil
}

// prepare does what `helm template` does before it renders, less the check against values.schema.json, which can name a URL.
func (in *installation) prepare() (prepared, error) {
	built := in.build(in.top)
	if in.release.ReplaceDefaults {
		built.Values = map[string]any{}
	}
	built.Templates = append(built.Templates, &common.File{Name: "templates/_placelint.tpl", Data: []byte(unknownFile)})
	in.origins = origins{}
	given := in.origins.fields(in.release.Merged(), nil)
	if err := chartutil.ProcessDependencies(built, given); err != nil {
		return prepared{}, err
	}
	in.top.markDisabled(built)

	version, err := common.ParseKubeVersion(cmp.Or(in.release.KubeVersion, defaultKubeVersion))
	if err != nil {
		return prepared{}, err
	}
	capabilities := common.DefaultCapabilities.Copy()
	capabilities.KubeVersion = *version
	capabilities.APIVersions = slices.Concat(capabilities.APIVersions, in.release.APIVersions)
	options := common.ReleaseOptions{Name: in.release.Name, Namespace: in.release.Namespace, Revision: 1, IsInstall: true}
	values, err := util.ToRenderValuesWithSchemaValidation(built, given, options, capabilities, true)
	return prepared{built, values}, err
}

// build makes a chart that Helm may change. Each use of a dependency gets a copy under its alias,
// whose version is the one asked for, so that Helm takes it.
func (in *installation) build(p *part) *chart.Chart {
	metadata := *p.helm.Metadata
	metadata.Dependencies = nil
	built := &chart.Chart{Metadata: &metadata, Values: p.data, Files: p.helm.Files}
	p.compiled.Do(func() { p.templates, p.invalid = compileAll(p.loadedChart) })
	for i, s := range p.templates {
		text := s.text
		if in.leavesOut(s) { // an empty file takes its place, as others may include it for a checksum
			text = ""
		}
		built.Templates = append(built.Templates, &common.File{Name: p.helm.Templates[i].Name, Data: []byte(text)})
	}
	for _, child := range p.children {
		var wanted chart.Dependency
		if child.wanted != nil {
			wanted = *child.wanted
			wanted.Name, wanted.Alias = child.key(), ""
			metadata.Dependencies = append(metadata.Dependencies, &wanted)
		}
		if child.loadedChart != nil {
			subchart := in.build(child)
			subchart.Metadata.Name, wanted.Version = child.key(), subchart.Metadata.Version
			built.AddDependency(subchart)
		}
	}
	return built
}

func (in *installation) leavesOut(s *tracedTemplate) bool {
	return in.dropped[s] || in.only != nil && !in.only[s] && len(s.defines) <= 1 && !isPartial(s.file)
}
