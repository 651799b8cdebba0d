package workload

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/catalog"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/workload/podspec"
)

// Prow's configuration is spread over files that have no kind.
// Source: kubernetes-sigs/prow a61940897, pkg/config/jobs.go and pkg/pod-utils/decorate/podspec.go.

const prowKind = "ProwJob"

// prowKeys stand at the top of Prow's files, and of no others.
var prowKeys = []string{"periodics", "presubmits", "postsubmits", "presets", "prowjob_namespace", "plank"}

func mayBeProw(text string) bool {
	return slices.ContainsFunc(prowKeys, func(key string) bool { return strings.HasPrefix(text, key+":") || strings.Contains(text, "\n"+key+":") })
}

// IsProwConfig reports whether a document that has no kind is part of Prow's configuration, and so no chart's values.
func IsProwConfig(d source.Document) bool {
	return d.Kind == "" && (len(prowJobs(d.Root)) > 0 || d.Root.Get("prowjob_namespace") != nil || d.Root.Get("plank", "default_decoration_configs") != nil ||
		slices.ContainsFunc(d.Root.Get("presets").Items(), func(preset *source.Node) bool { return preset.Get("labels") != nil }))
}

// prowJobs gives the jobs that run as pods.
func prowJobs(root *source.Node) []*source.Node {
	jobs := slices.Clone(root.Get("periodics").Items())
	for _, repository := range slices.Concat(root.Get("presubmits").Fields(), root.Get("postsubmits").Fields()) {
		jobs = append(jobs, repository.Items()...)
	}
	jobs = slices.Concat(jobs, root.Get("presubmits").Items(), root.Get("postsubmits").Items()) // a repository's own .prow.yaml
	return slices.DeleteFunc(jobs, func(job *source.Node) bool { return job.Get("spec", "containers") == nil })
}

// prowConfig is what any of Prow's files sets for the jobs in all of them.
type prowConfig struct {
	namespace string
	presets   []*source.Node // those with tolerations
	// presetLabels are the keys that some preset asks for.
	presetLabels map[string]bool
	// defaults holds the fields that Plank's decoration gives to some jobs that lack them.
	defaults map[string]bool
}

func readProw(documents []source.Document, into *Objects) {
	config := prowConfig{presetLabels: map[string]bool{}, defaults: map[string]bool{}}
	for _, d := range documents {
		config.namespace = cmp.Or(d.Root.Get("pod_namespace").Text(), config.namespace)
		for _, preset := range d.Root.Get("presets").Items() {
			for _, label := range preset.Get("labels").Fields() {
				config.presetLabels[label.Key] = true
			}
			if !preset.Get("tolerations").Empty() {
				config.presets = append(config.presets, preset)
			}
		}
		d.Root.Get("plank").Walk(func(n *source.Node) {
			for _, option := range n.Get("scheduling_options").Fields() {
				config.defaults[option.Key] = true
			}
		})
	}
	for _, d := range documents {
		for _, job := range prowJobs(d.Root) {
			into.add(config.read(job, d))
		}
	}
}

func (c prowConfig) read(job *source.Node, d source.Document) *podspec.Pod {
	name := job.Get("name")
	w := identify(prowKind, cmp.Or(job.Get("namespace").Text(), c.namespace, "default"), cmp.Or(name.Text(), "unnamed"), "")
	w.At, w.Labels = source.First(name, job).At, podspec.LabelsOf(job.Get("labels"))
	w.PodLabels = w.Labels
	inherit(w, d)

	spec := job.Get("spec")
	for _, preset := range c.presets {
		lacks := func(label *source.Node) bool { return w.Labels.Get(label.Key) != label.Text() }
		if spec.Is(source.Map) && !slices.ContainsFunc(preset.Get("labels").Fields(), lacks) {
			spec = spec.With(joined("tolerations", spec.Get("tolerations"), preset.Get("tolerations")))
		}
	}
	spec = lay(catalog.Replace, job.Get("decoration_config", "scheduling_options"), spec)
	p := &podspec.Pod{Workload: w, Strictness: podspec.Native}
	p.Read(spec)

	w.UnknownSelector = w.UnknownSelector || c.defaults["affinity"] && spec.Get("affinity").Absent()
	w.UnknownTolerations = w.UnknownTolerations || c.defaults["tolerations"] && spec.Get("tolerations").Absent()
	for key := range w.Labels.All() { // by convention, such a label asks for a preset
		w.UnknownTolerations = w.UnknownTolerations || strings.HasPrefix(key, "preset-") && !c.presetLabels[key]
	}
	if cluster := job.Get("cluster").Text(); cluster != "" && cluster != "default" {
		// It is validated, but these pools may not be its cluster's.
		markSelectorUnknown(w)
		markTolerationsUnknown(w)
		w.Requests, w.Preferred = nil, nil
	}
	return p
}
