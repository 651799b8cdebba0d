package kustomize

import (
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/source"
)

// copiedFields are the fields of a kustomization that name no file. Its vars are left out: they stay placeholders.
var copiedFields = []string{"namespace", "namePrefix", "nameSuffix", "commonAnnotations"}

// dropImages leaves `images` out, unless a replacement or a JSON patch may read an image. Placement depends on none.
func (s *stage) dropImages() {
	mentionsOne := func(r *copying) bool { return strings.Contains(encode(r), "image") }
	reads := func(operation *source.Node) bool {
		return operation.Get("op").Text() == "test" || operation.Get("from") != nil
	}
	if slices.ContainsFunc(s.replacing, mentionsOne) || slices.ContainsFunc(s.allPatches, func(p *patch) bool { return slices.ContainsFunc(p.operations.Items(), reads) }) {
		return
	}
	for _, f := range s.folders {
		delete(f.spec, "images")
	}
}

// settings copies the fields that change objects without a patch. Deprecated
// ones take their present form, as the library would warn of them on stderr.
func (s *stage) settings(f *folder, k kustomization) {
	for _, key := range copiedFields {
		if value := k.root.Get(key); !value.Absent() {
			f.spec[key], s.transforms = value.Data(), true
		}
	}
	s.renames.add(k.root.Get("namePrefix"), k.root.Get("nameSuffix"))
	for _, entry := range k.entries("replicas") {
		named := func(d source.Document) bool { return d.Name() == entry.Get("name").Text() }
		if !s.incomplete || slices.ContainsFunc(s.resources, named) { // the library refuses a name that it does not find
			f.add("replicas", entry.Data())
			s.transforms = true
		}
	}
	for _, entry := range k.entries("labels") {
		f.add("labels", entry.Data())
		s.transforms = true
	}
	if labels := k.root.Get("commonLabels"); !labels.Absent() {
		f.add("labels", object{"pairs": labels.Data(), "includeSelectors": true})
		s.transforms = true
	}
	for _, entry := range k.entries("images", "imageTags") {
		f.add("images", entry.Data()) // no cause for a build: placement does not hang on an image
	}
	for _, entry := range k.entries("configurations") {
		if original, text, ok := s.read(f.dir, entry); ok {
			name := s.name(original)
			f.texts[name] = encode(source.First(s.parse(original, text)...).Data())
			f.add("configurations", name)
		}
	}
	for _, entry := range k.entries("crds") {
		s.locate(f.dir, entry.Text()) // they tell only which fields name other objects
	}
	if schema := k.root.Get("openapi", "path"); !schema.Absent() {
		s.locate(f.dir, schema.Text())
		s.Skip(k.file, "its openapi schema is not used, so a patch replaces a custom resource's lists whole")
	}
}
