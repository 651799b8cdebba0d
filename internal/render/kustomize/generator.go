package kustomize

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
)

// Chart is an entry of `helmCharts`, which a build leaves to its caller.
type Chart struct {
	Entry *source.Node
	// Dir is the kustomization's folder, and Home the one in which Kustomize looks for the chart.
	Dir, Home string
	// Namespace is the one that an overlay puts the chart's objects in.
	Namespace string
	// Patched is set if a patch or a replacement of its kustomization, or of one that uses it, may change the chart's scheduling fields.
	Patched bool
}

func (s *stage) charts(k kustomization) {
	home := path.Join(k.dir(), cmp.Or(k.root.Get("helmGlobals", "chartHome").Text(), "charts"))
	for _, entry := range k.entries("helmCharts") {
		s.Charts = append(s.Charts, Chart{Entry: entry, Dir: k.dir(), Home: home, Namespace: s.namespace})
		s.incomplete = true
	}
	if len(k.entries("helmChartInflationGenerator")) > 0 {
		s.gap(k.file, "helmChartInflationGenerator is not read; helmCharts is")
	}
}

func (s *stage) generators(f *folder, k kustomization) {
	for _, entry := range k.entries("configMapGenerator") {
		s.generator(f, entry)
	}
	for _, entry := range k.entries("secretGenerator") {
		s.secretGenerator(f, entry)
	}
	for _, entry := range k.entries("generators") {
		configs, problem := s.pluginConfigs(f.dir, entry)
		if problem != "" {
			s.gap(k.file, "the generator %s", problem)
		}
		for _, config := range configs {
			switch config.Type {
			case source.Type{APIVersion: "builtin", Kind: "ConfigMapGenerator"}:
				s.generator(f, config.Root)
			case source.Type{APIVersion: "builtin", Kind: "SecretGenerator"}:
				s.secretGenerator(f, config.Root)
			default:
				s.gap(k.file, "the generator %s is a plugin, which is never run", config.Kind)
			}
		}
	}
}

// generator stages a ConfigMap. Its name gets no hash, so that whatever refers to it finds it.
func (s *stage) generator(f *folder, entry *source.Node) {
	data, metadata := s.generatorData(f.dir, entry, false), cmp.Or(entry.Get("metadata"), entry)
	if s.incomplete && altersAnother(entry) && !s.hasConfigMap(metadata.Get("name").Text()) { // the library would refuse it
		return
	}
	s.configMaps = append(s.configMaps, metadata.Get("name").Text())
	var files []string
	for _, value := range data.Fields() {
		name := s.name(value.At.File)
		f.texts[name] = value.Value
		files = append(files, value.Key+"="+name)
	}
	layer := s.layer(&source.Node{Kind: source.Map, Children: []*source.Node{data}, At: entry.At})
	f.generators[layer] = object{
		"name": metadata.Get("name").Text(), "namespace": metadata.Get("namespace").Text(),
		"behavior": entry.Get("behavior").Text(), "files": files,
		"options": object{
			"disableNameSuffixHash": true, "labels": entry.Get("options", "labels").Data(),
			"annotations": object{marker(layer): "set"},
		},
	}
	s.transforms, s.generates = true, true
	if altersAnother(entry) {
		s.altering = append(s.altering, layer)
	}
}

// hasConfigMap reports whether the folder being staged has a ConfigMap of a name, which may include a prefix or a suffix.
func (s *stage) hasConfigMap(name string) bool {
	return slices.ContainsFunc(s.configMaps[s.firstConfigMap:], func(staged string) bool {
		return name == staged || s.renames.any() && strings.Contains(name, staged)
	})
}

// secretGenerator stages a Secret that has a placeholder under each key, in case a replacement reads it.
func (s *stage) secretGenerator(f *folder, entry *source.Node) {
	data, metadata := s.generatorData(f.dir, entry, true), cmp.Or(entry.Get("metadata"), entry)
	if altersAnother(entry) || metadata.Get("name").Text() == "" {
		return
	}
	secret := &source.Node{Kind: source.Map, At: entry.At, Children: []*source.Node{
		source.Text("apiVersion", "v1"),
		source.Text("kind", "Secret"),
		{Kind: source.Map, Key: "metadata", Children: slices.DeleteFunc(slices.Clone(metadata.Fields()), func(field *source.Node) bool {
			return field.Key != "name" && field.Key != "namespace"
		})},
		data,
	}}
	s.documents(f, entry.At.File, []source.Document{source.NewDocument(secret, entry.At.File)})
}

func altersAnother(generator *source.Node) bool {
	behavior := generator.Get("behavior").Text()
	return behavior == "merge" || behavior == "replace"
}

func (s *stage) generatorData(dir string, entry *source.Node, secret bool) *source.Node {
	var fields []*source.Node
	set := func(key, value string, at model.Location) {
		if secret {
			value = source.Placeholder
		}
		if key != "" && !strings.ContainsAny(key, "= \t") {
			fields = append(fields, &source.Node{Kind: source.String, Key: key, Value: value, At: at})
		}
	}
	read := func(written string) (name, text string) {
		name, problem := s.locate(dir, written)
		if problem == "" {
			var err error
			if text, err = vfs.ReadText(s.files, name); err == nil {
				return name, text
			}
			problem = written + " cannot be read: " + model.Cause(err)
		}
		if !secret {
			s.Skip(entry.At.File, "the generator's file "+problem)
		}
		return entry.At.File, source.Placeholder
	}
	for _, env := range append(entry.Get("envs").Texts(), entry.Get("env").Text()) {
		if env == "" {
			continue
		}
		name, text := read(env)
		for i, line := range strings.Split(text, "\n") {
			if key, value, found := strings.Cut(strings.TrimSpace(line), "="); found && !strings.HasPrefix(key, "#") {
				set(key, value, model.Location{File: name, Line: i + 1, Column: 1})
			}
		}
	}
	for _, literal := range entry.Get("literals").Items() {
		key, value, _ := strings.Cut(literal.Text(), "=")
		set(key, unquote(value), literal.At)
	}
	for _, file := range entry.Get("files").Texts() {
		key, written, found := strings.Cut(file, "=")
		if !found {
			key, written = path.Base(file), file
		}
		name, text := read(written)
		set(key, text, model.Location{File: name})
	}
	return &source.Node{Kind: source.Map, Key: "data", Children: fields, At: entry.At}
}

func unquote(text string) string {
	if n := len(text); n >= 2 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
		return text[1 : n-1]
	}
	return text
}
