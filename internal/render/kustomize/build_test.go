package kustomize

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/store"
	"github.com/placelint/placelint/internal/vfs"
	"github.com/placelint/placelint/internal/workspace"
)

const deployment = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  template:
    spec:
      containers:
      - name: main
        image: app:1
      nodeSelector:
        pool: batch
      tolerations:
      - key: a
        effect: NoSchedule
`

const patchHead = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: app
spec:
  template:
    spec:
`

type tree = map[string]string

// overlay makes a tree with a base and the folder "top", whose kustomization starts with two lines that take the base in.
func overlay(rest string, more tree) vfs.FS {
	files := tree{
		"base/kustomization.yaml": "resources: [app.yaml]",
		"base/app.yaml":           deployment,
		"top/kustomization.yaml":  "resources:\n- ../base\n" + rest,
	}
	maps.Copy(files, more)
	return vfs.Memory(files)
}

func build(files vfs.FS) Result {
	return builderOf(files).Build(context.Background(), Target{Dir: "top"})
}

// show gives "value@file:line:column" for a dotted path, in which "pod" stands for the pod spec.
func show(root *source.Node, dotted string) string {
	for step := range strings.SplitSeq(strings.Replace(dotted, "pod", "spec.template.spec", 1), ".") {
		if i, err := strconv.Atoi(step); err == nil && i < len(root.Items()) {
			root = root.Items()[i]
		} else {
			root = root.Get(step)
		}
	}
	return root.Text() + "@" + root.Location().String()
}

func TestFieldsPointAtTheLineThatSetThem(t *testing.T) {
	tests := map[string]struct {
		rest  string
		files tree
		want  map[string]string
	}{
		"a prefix leaves every field in the base": {"namePrefix: x-", nil, tree{
			"metadata.name": "x-app@base/app.yaml:4:3", "pod": "@base/app.yaml:7:5", "pod.tolerations.0.key": "a@base/app.yaml:14:9",
		}},
		"a strategic merge adds to a mapping and replaces a list": {"patches: [{path: p.yaml}]", tree{
			"top/p.yaml": patchHead + "      nodeSelector: {disk: ssd}\n      tolerations:\n      - {key: b, effect: NoSchedule}",
		}, tree{
			"metadata.name": "app@base/app.yaml:4:3", "pod": "@base/app.yaml:7:5",
			"pod.nodeSelector.pool": "batch@base/app.yaml:12:9", "pod.nodeSelector.disk": "ssd@top/p.yaml:8:22",
			"pod.tolerations": "@top/p.yaml:9:7", "pod.tolerations.0.effect": "NoSchedule@top/p.yaml:10:18", "pod.tolerations.1": "@",
		}},
		"containers merge by name": {"patchesStrategicMerge: [p.yaml]", tree{
			"top/p.yaml": patchHead + "      containers:\n      - {name: main, resources: {requests: {cpu: 2}}}",
		}, tree{"pod.containers.0.image": "app:1@base/app.yaml:10:9", "pod.containers.0.resources.requests.cpu": "2@top/p.yaml:9:45"}},
		"a JSON patch appends an item like the base's": {"patchesJson6902: [{path: p.yaml, target: {kind: Deployment, name: app}}]", tree{
			"top/p.yaml": "- op: add\n  path: /spec/template/spec/tolerations/-\n  value:\n    key: b\n    effect: NoSchedule",
		}, tree{
			"pod.tolerations": "@base/app.yaml:13:7", "pod.tolerations.0.effect": "NoSchedule@base/app.yaml:15:9",
			"pod.tolerations.1.effect": "NoSchedule@top/p.yaml:5:5",
		}},
		"an inline JSON patch edits one field of an item": {
			"patches:\n- target: {kind: Deployment}\n  patch: |-\n    - op: replace\n      path: /spec/template/spec/tolerations/0/key\n      value: c", nil,
			tree{"pod.tolerations.0.key": "c@top/kustomization.yaml:8:7", "pod.tolerations.0.effect": "NoSchedule@base/app.yaml:15:9"},
		},
		"a patch for another object is not blamed": {"patches: [{path: p.yaml, target: {name: other}}]", tree{
			"top/p.yaml": patchHead + "      nodeSelector: {pool: batch}",
		}, tree{"pod.nodeSelector.pool": "batch@base/app.yaml:12:9"}},
		"an overlay's patch comes after its component's": {"components: [../c]\npatches: [{path: p.yaml}]", tree{
			"c/kustomization.yaml": "kind: Component\npatches: [{path: p.yaml}]",
			"c/p.yaml":             patchHead + "      nodeSelector: {pool: db, zone: a}",
			"top/p.yaml":           patchHead + "      nodeSelector: {pool: db}",
		}, tree{"pod.nodeSelector.pool": "db@top/p.yaml:8:22", "pod.nodeSelector.zone": "a@c/p.yaml:8:32"}},
		"a built-in transformer is applied": {"transformers: [t.yaml]", tree{
			"top/t.yaml": "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: t}\npath: p.yaml\n---\n" +
				"apiVersion: builtin\nkind: NamespaceTransformer\nmetadata: {name: n1, namespace: shop}",
			"top/p.yaml": patchHead + "      nodeName: n1",
		}, tree{"pod.nodeName": "n1@top/p.yaml:8:7", "metadata.namespace": "shop@base/app.yaml:3:1"}},
		"a replacement reads a Service": {
			"- s.yaml\nreplacements:\n- source: {kind: Service}\n  targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.nodeSelector.pool]}]",
			tree{"top/s.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: db}"}, tree{"pod.nodeSelector.pool": "db@base/app.yaml:12:9"},
		},
		"a patch of a kind that is left out does no harm": {"- s.yaml\npatches: [{path: s.yaml}]", tree{
			"top/s.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: db}",
		}, tree{"metadata.name": "app@base/app.yaml:4:3"}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			result := build(overlay(test.rest, test.files))
			if len(result.Documents) != 1 || len(result.Skipped) > 0 {
				t.Fatalf("got %d documents and %v", len(result.Documents), result.Skipped)
			}
			for path, want := range test.want {
				if got := show(result.Documents[0].Root, path); got != want {
					t.Errorf("%s is %s, want %s", path, got, want)
				}
			}
			if text := encode(result.Documents[0].Root.Data()); strings.Contains(text, markerPrefix) {
				t.Errorf("a marker is left in %s", text)
			}
		})
	}
}

func TestJSONPatchesApplyBeforeReplicasImagesAndReplacements(t *testing.T) {
	const fields = `
namespace: shop
patchesJson6902:
- target: {kind: Deployment, name: app}
  patch: '[{op: add, path: /spec/replicas, value: 1}, {op: add, path: /spec/template/spec/nodeSelector, value: {pool: patched}},
    {op: add, path: /spec/template/spec/containers/0/image, value: "other:1"}, {op: add, path: /spec/template/spec/nodeName, value: patched}]'
replicas: [{name: app, count: 3}]
images: [{name: other, newTag: "2"}]
replacements:
- source: {kind: Deployment, fieldPath: metadata.namespace}
  targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.nodeSelector.pool, spec.template.spec.nodeName]}]
- source: {kind: Deployment, fieldPath: spec.template.spec.containers.0.image}
  targets: [{select: {kind: Deployment}, fieldPaths: [metadata.annotations.runs], options: {create: true}}]
transformers:
- '{apiVersion: builtin, kind: PatchTransformer, metadata: {name: t}, target: {name: app}, patch: "[{op: add, path: /spec/template/spec/nodeName, value: last}]"}'
`
	for name, files := range map[string]vfs.FS{
		"in an overlay":  overlay(fields, nil),
		"in a component": overlay("components: [../c]", tree{"c/kustomization.yaml": "kind: Component" + fields}),
	} {
		result := build(files)
		if len(result.Documents) != 1 {
			t.Fatalf("%s: got %d documents and %v", name, len(result.Documents), result.Skipped)
		}
		for path, want := range (tree{"spec.replicas": "3", "metadata.annotations.runs": "other:2", "pod.nodeSelector.pool": "shop", "pod.nodeName": "last"}) {
			if got := show(result.Documents[0].Root, path); !strings.HasPrefix(got, want+"@") {
				t.Errorf("%s: %s is %s, want %s", name, path, got, want)
			}
		}
	}
}

func TestAGeneratorAltersItsConfigMapDespiteAGap(t *testing.T) {
	const generated, replace = "configMapGenerator: [{name: v, literals: [pool=base]}]", "configMapGenerator: [{name: v, behavior: replace, literals: [pool=top]}]"
	const gap = "- absent.yaml\n"
	for name, test := range map[string]struct{ base, rest, want string }{
		"a generated one":         {generated, gap + replace, "top"},
		"a written one":           {"resources: [v.yaml]", gap + strings.Replace(replace, "replace", "merge", 1), "top"},
		"one with a prefix":       {generated + "\nnamePrefix: x-", gap + strings.Replace(replace, "name: v", "name: x-v", 1), "top"},
		"beside helmCharts":       {generated, "helmCharts: [{name: x}]\n" + replace, "top"},
		"from a component":        {generated, gap + "components: [../c]", "top"},
		"not one that is missing": {generated, gap + strings.Replace(replace, "name: v", "name: other", 1), "base"},
		"nor another base's":      {generated, "- ../sibling", "base"},
	} {
		result := build(overlay(test.rest, tree{
			"base/kustomization.yaml": test.base, "base/v.yaml": "{apiVersion: v1, kind: ConfigMap, metadata: {name: v}, data: {pool: base}}",
			"c/kustomization.yaml": "kind: Component\n" + replace, "sibling/kustomization.yaml": "resources:\n" + gap + replace,
		}))
		if len(result.Documents) != 1 {
			t.Errorf("%s: got %d documents and %v", name, len(result.Documents), result.Skipped)
		} else if got := result.Documents[0].Root.Get("data", "pool").Text(); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestScalarsAndDuplicateKeysAreAsKubectlKustomizeTakesThem(t *testing.T) {
	for _, rest := range []string{"", "namespace: shop"} {
		result := build(overlay(rest, tree{"base/app.yaml": patchHead + "      nodeSelector: {a: yes, b: true, c: one, c: two}"}))
		selector := result.Documents[0].Root.Get("spec", "template", "spec", "nodeSelector")
		if !selector.Get("a").Is(source.String) || !selector.Get("b").Is(source.Bool) || len(selector.Children) != 4 || selector.Get("c").Text() != "two" {
			t.Errorf("with %q the selector is %v, in %d fields", rest, selector.Data(), len(selector.Children))
		}
	}
}

func TestATreeThatChangesNothingGivesWhatTheLibraryGives(t *testing.T) {
	files := overlay("- more.yaml", tree{"top/more.yaml": `
{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {priority: 0x10, a: [null, {}, 1.5, "<\u00e9>"]}}]}
---
{apiVersion: v1, kind: Pod, metadata: {name: local, annotations: {config.kubernetes.io/local-config: "true"}}}`})
	s, _ := builderOf(files).stage(t.Context(), Target{Dir: "top"})
	short, _ := s.build()
	long, err := s.kustomize(s.batches(batchSize))
	if s.transforms || err != nil || len(short) != 2 || len(long) != 2 {
		t.Fatalf("got %d and %d documents, and %v", len(short), len(long), err)
	}
	for i := range short {
		if a, b := encode(short[i].Root.Data()), encode(long[i].Root.Data()); a != b {
			t.Errorf("without the library: %s\nwith it: %s", a, b)
		}
	}
}

func TestNothingRemoteIsFetched(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	url := strings.Replace(server.URL, "//", "//me:hunter2@", 1) + "/org/repo"
	const builtin = "transformers:\n- '{apiVersion: builtin, metadata: {name: t}, "
	for rest, stillBuilt := range map[string]bool{
		"- URL//base?ref=v1\npatches: [{path: absent.yaml}]": true,
		"bases: [git::URL]":    true,
		"openapi: {path: URL}": true,
		"generators: [URL]":    true,
		"configMapGenerator: [{name: c, files: [URL], envs: [URL]}]": true,
		"components: [URL]":                                              false,
		"patches: [{path: URL}]":                                         false,
		"patchesStrategicMerge: [URL]":                                   false,
		"patchesJson6902: [{path: URL, target: {name: app}}]":            false,
		"replacements: [{path: URL}]":                                    false,
		"configurations: [URL]":                                          false,
		"transformers: [URL]":                                            false,
		builtin + "kind: PatchTransformer, path: URL}'":                  false,
		builtin + "kind: PatchStrategicMergeTransformer, paths: [URL]}'": false,
	} {
		text := strings.ReplaceAll(rest, "URL", `"`+url+`"`)
		text = strings.NewReplacer(`"//base?ref=v1`, `//base?ref=v1"`, `git::"`, `"git::`).Replace(text)
		result := build(overlay(text+"\nnamespace: shop\ncrds: ['"+url+"']\nvalidators: ['"+url+"']", tree{
			"top/absent.yaml": strings.Replace(patchHead, "app\n", "remote\n", 1) + "      nodeName: n1",
		}))
		listed := fmt.Sprint(result.Skipped)
		if len(result.Documents) > 0 != stillBuilt || len(result.Skipped) == 0 || strings.Contains(listed, "hunter2") || strings.Contains(listed, "line ") {
			t.Errorf("%s: got %d documents and %s", rest, len(result.Documents), listed)
		}
	}
	if requests.Load() > 0 {
		t.Errorf("the server saw %d requests", requests.Load())
	}
}

func TestAPatchGivenByURLIsAskedFor(t *testing.T) {
	const url = "https://example.invalid/p.yaml"
	for _, rest := range []string{"patches: [{path: URL}]", "patchesStrategicMerge: [URL]", "patchesJson6902: [{path: URL, target: {name: app}}]"} {
		result := build(overlay(strings.Replace(rest, "URL", "'"+url+"'", 1), nil))
		if len(result.Missing) != 1 || result.Missing[0].URL != url || result.Missing[0].At.Line != 3 {
			t.Errorf("%s: got %v", rest, result.Missing)
		}
	}
}

func TestAFetchedPatchAppliesAndLeadsBackToItsEntry(t *testing.T) {
	const url = "https://example.invalid/p.yaml"
	cache := store.Cache(t.TempDir())
	blob, err := cache.Add([]byte(patchHead + "      nodeName: n1"))
	if err = errors.Join(err, cache.Record(model.Remote{Kind: model.RemoteFile, URL: url}, store.Entry{Digest: "sha256:" + blob, Blob: blob})); err != nil {
		t.Fatal(err)
	}
	result := build(store.Mount(overlay("patches: [{path: '"+url+"'}]", nil), store.Sources{Cache: cache}))
	if len(result.Documents) != 1 {
		t.Fatalf("got %d documents and %v", len(result.Documents), result.Skipped)
	}
	d := result.Documents[0]
	if name := d.Root.Get("spec", "template", "spec", "nodeName"); name.Text() != "n1" || !d.Upstream.Holds(name.At) || d.Upstream.At.Line != 3 {
		t.Errorf("got %s from %v", show(d.Root, "pod.nodeName"), d.Upstream)
	}
}

func TestAFailedBuildSaysWhyAndStillClaimsItsFiles(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	fanOut := tree{"d30/kustomization.yaml": ""}
	for i := range 30 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
		fanOut[fmt.Sprintf("d%d/kustomization.yaml", i)] = fmt.Sprintf("resources: [../d%d, ../d%[1]d]", i+1)
	}
	copies, replacements := "", "replacements:\n"
	for i := range 60 {
		copies += fmt.Sprintf("- {op: copy, from: /spec, path: /spec/c%d}\n", i)
		replacements += fmt.Sprintf("- {source: {fieldPath: spec}, targets: [{select: {}, fieldPaths: [spec.c%d], options: {create: true}}]}\n", i)
	}
	const patched = "patches: [{path: p.yaml, target: {name: app}}]"
	tests := map[string]struct {
		rest  string
		files tree
		want  string
	}{
		"a cycle":                     {"- ../loop", tree{"loop/kustomization.yaml": "resources: [../top]"}, "it includes itself"},
		"bases that double":           {"- ../d0", fanOut, "more than 100000 folders"},
		"an alias bomb":               {patched, tree{"top/p.yaml": bomb}, "aliases expand"},
		"copies that double":          {patched, tree{"top/p.yaml": copies}, "exceeding the limit"},
		"replacements that double":    {replacements, nil, "copy one another"},
		"deep nesting":                {patched, tree{"top/p.yaml": strings.Repeat("[", 300) + strings.Repeat("]", 300)}, "nested more than"},
		"a missing patch":             {patched, nil, "p.yaml cannot be read"},
		"a patch that fits nothing":   {"patches: [{path: p.yaml}]", tree{"top/p.yaml": "{apiVersion: v1, kind: Pod, metadata: {name: x}}"}, "no resource matches"},
		"a patch with no name":        {"patches: [{path: p.yaml}]", tree{"top/p.yaml": "{apiVersion: v1, kind: Pod}"}, "top/p.yaml"},
		"a kustomization with a slip": {"patches: [", nil, "it cannot be read: line"},
		"a plugin": {"transformers: [t.yaml]", tree{
			"top/t.yaml": "{apiVersion: x/v1, kind: Fn, metadata: {name: t, annotations: {config.kubernetes.io/function: 'exec: {path: ./fn}'}}}",
		}, "is a plugin"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			result := build(overlay(test.rest, test.files))
			if len(result.Documents) > 0 || !strings.Contains(fmt.Sprint(result.Remarks), test.want) || !slices.Contains(result.Files, "base/app.yaml") {
				t.Errorf("got %d documents, %v and the files %v", len(result.Documents), result.Remarks, result.Files)
			}
		})
	}
}

func TestABrokenWorkloadIsAFindingAndATemplateIsNot(t *testing.T) {
	result := build(overlay("- broken.yaml\n- template.yaml", tree{
		"top/broken.yaml":   patchHead + "      nodeSelector: [\n",
		"top/template.yaml": patchHead + "      {{ if .x }}\n      nodeName: a\n      {{ end }}\n",
	}))
	if len(result.Documents) != 1 || len(result.Findings) != 1 || result.Findings[0].Location.File != "top/broken.yaml" ||
		fmt.Sprint(result.Skipped) != "[{top/template.yaml it is a template}]" {
		t.Errorf("got %d documents, %v and %v", len(result.Documents), result.Findings, result.Skipped)
	}
}

func TestASecretsDataGoesNowhere(t *testing.T) {
	for _, secret := range []string{"- s.yaml", "secretGenerator: [{name: s, literals: [key=hunter2]}]"} {
		result := build(overlay(secret+`
replacements:
- source: {kind: Secret, fieldPath: data.key}
  targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.nodeSelector.pool]}]`,
			tree{"top/s.yaml": "{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {key: hunter2}}"}))
		if len(result.Documents) != 1 || !result.Documents[0].Root.Get("spec", "template", "spec", "nodeSelector", "pool").Unsettled() {
			t.Errorf("%s: got %d documents and %v", secret, len(result.Documents), result.Skipped)
		}
	}
}

func TestDeprecatedFieldsWriteNothingToStderr(t *testing.T) {
	captured, err := os.Create(t.TempDir() + "/stderr")
	if err != nil {
		t.Fatal(err)
	}
	defer captured.Close()
	defer func(original *os.File) { os.Stderr = original }(os.Stderr)
	os.Stderr = captured
	result := build(overlay("bases: []\ncommonLabels: {a: b}\nimageTags: []\npatchesJson6902: []\npatchesStrategicMerge: []\n"+
		"vars: [{name: V, objref: {apiVersion: apps/v1, kind: Deployment, name: app}}]", nil))
	written, _ := os.ReadFile(captured.Name())
	if len(written) > 0 || len(result.Documents) != 1 || result.Documents[0].Root.Get("metadata", "labels", "a").Text() != "b" {
		t.Errorf("got %d documents, %v and the output %q", len(result.Documents), result.Skipped, written)
	}
}

func TestABuildThatIsCutShortIsAFindingAndClaimsItsFiles(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result := builderOf(overlay("namespace: shop", nil)).Build(ctx, Target{Dir: "top"})
	if len(result.Documents) > 0 || !strings.Contains(fmt.Sprint(result.Findings), "canceled") || !slices.Contains(result.Files, "base/app.yaml") {
		t.Errorf("got %d documents, %v and the files %v", len(result.Documents), result.Remarks, result.Files)
	}
}

func TestBuildsRunSideBySide(t *testing.T) {
	builder := builderOf(overlay("patches: [{path: p.yaml}]", tree{
		"top/p.yaml": patchHead + "      nodeName: n1", "other/kustomization.yaml": "resources: [../base]\nnamespace: shop",
	}))
	var builds sync.WaitGroup
	for _, dir := range slices.Repeat([]string{"top", "other"}, 8) {
		builds.Go(func() {
			if result := builder.Build(t.Context(), Target{Dir: dir}); len(result.Documents) != 1 {
				t.Errorf("%s gave %v", dir, result.Skipped)
			}
		})
	}
	builds.Wait()
}

func TestRootsAreWhatNothingElseUses(t *testing.T) {
	files := tree{
		"a/kustomization.yaml": "resources: [../b]", "b/kustomization.yaml": "bases: [../a]",
		"base/kustomization.yaml": "", "c/kustomization.yml": "kind: Component",
		"top/kustomization.yaml": "resources: [../base]\ncomponents: [../c]",
	}
	got := builderOf(vfs.Memory(files)).Roots(slices.Sorted(maps.Keys(files)))
	if want := []string{"top/kustomization.yaml", "a/kustomization.yaml"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzBuild(f *testing.F) {
	f.Add("patches: [{path: p.yaml}]", patchHead+"      nodeName: n1")
	f.Add("patches: [{path: p.yaml, target: {name: app}}]", "[{op: add, path: /spec/a, value: [1]}]")
	f.Add("configMapGenerator: [{name: c, envs: [p.yaml], files: [p.yaml], literals: [a=b]}]", "a=b")
	f.Add("transformers: [p.yaml]", "{apiVersion: builtin, kind: PrefixTransformer, metadata: {name: t}, prefix: a, fieldSpecs: [{path: metadata/name}]}")
	f.Fuzz(func(t *testing.T, rest, file string) {
		for _, d := range build(overlay(rest, tree{"top/p.yaml": file})).Documents {
			d.Root.Walk(func(n *source.Node) {
				if n.At.IsZero() {
					t.Errorf("the field %q has no place", n.Key)
				}
			})
		}
	})
}

func builderOf(files vfs.FS) *Builder { return NewBuilder(workspace.Of(files), source.Everything, "") }
