package kustomize

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
)

// randomTree makes bases of a few objects each, under an overlay that patches some of them and ties some together.
func randomTree(random *rand.Rand, bases int) vfs.FS {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	other := func() string { return fmt.Sprint("app", random.IntN(bases)) }
	files := tree{"c/kustomization.yaml": "kind: Component\npatches: [{target: {kind: Deployment, name: 'app.*1'}, patch: '[{op: add, path: /spec/replicas, value: 3}]'}]"}
	fields := map[string][]string{}
	for i := range bases {
		name, prefix := fmt.Sprint("app", i), pick("", "", "", "x-")
		named := func(text, name string) string { return strings.Replace(text, "name: app\n", "name: "+name+"\n", 1) }
		mount := "      volumes: [{name: d, persistentVolumeClaim: {claimName: " + other() + "-data}}]\n"
		files[name+"/a.yaml"] = named(deployment, name) + pick("", "", mount) + "---\n{apiVersion: v1, kind: Service, metadata: {name: " + name + "}}" +
			pick("", "\n---\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: "+name+"-data}}")
		setting := pick("", "namespace: shop", "configMapGenerator: [{name: "+name+", literals: [a=b]}]")
		files[name+"/kustomization.yaml"] = "resources: [a.yaml]\nnamePrefix: " + prefix + "\n" + setting
		called := pick("", prefix) + name
		files["top/"+name+".yaml"] = named(patchHead, called) + pick("", "", mount) + "      nodeSelector: {disk: " + name + "}"
		add := func(field, entry string) { fields[field] = append(fields[field], entry) }
		add("resources", "../"+name)
		if !strings.Contains(setting, "shop") {
			add("patches", "{path: "+name+".yaml"+pick("}", ", target: {kind: Deployment, name: "+name+"}}"))
		}
		if strings.Contains(setting, "Generator") && random.IntN(2) == 0 {
			add("configMapGenerator", "{name: "+called+", behavior: "+pick("merge", "replace")+", literals: [c=d]}")
		}
		switch target := "{kind: Deployment, name: " + called + "}"; random.IntN(6) {
		case 0:
			add("patchesJson6902", "{target: "+target+", patch: '[{op: add, path: /spec/template/spec/nodeSelector/pool, value: "+name+"}]'}")
		case 1:
			add("replicas", "{name: "+called+", count: 4}")
		case 2, 3:
			const pool = "spec.template.spec.nodeSelector.pool"
			add("replacements", "{source: {kind: Deployment, name: "+other()+pick("", ", fieldPath: "+pool)+"}, targets: [{select: "+target+", fieldPaths: ["+pool+"]}]}")
		}
	}
	files["top/kustomization.yaml"] = pick("", "namespace: prod", "components: [../c]", "commonLabels: {a: b}", "nameSuffix: -z", "namePrefix: z-")
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		files["top/kustomization.yaml"] += "\n" + field + ": [" + strings.Join(fields[field], ", ") + "]"
	}
	return vfs.Memory(files)
}

// describe gives each object's value and the places of its nodes, whatever the order of the objects.
func describe(documents []source.Document) (lines []string) {
	for _, d := range documents {
		lines = append(append(lines, leaves([]source.Document{d})...), encode(d.Root.Data()))
	}
	return slices.Sorted(slices.Values(lines))
}

func TestBatchesGiveWhatOneBuildGives(t *testing.T) {
	const seeds = 16
	split := 0
	for seed := range uint64(seeds) {
		s, _ := builderOf(randomTree(rand.New(rand.NewPCG(seed, 0)), 9)).stage(t.Context(), Target{Dir: "top"})
		built := func(size int) []string {
			documents, err := s.kustomize(s.batches(size))
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			return describe(documents)
		}
		parts, whole := built(2), built(100)
		if !slices.Equal(parts, whole) {
			t.Errorf("seed %d: only in batches: %q\nonly at once: %q", seed, only(parts, whole), only(whole, parts))
		}
		if len(s.batches(2)) > 1 {
			split++
		}
	}
	if split < seeds*3/4 {
		t.Errorf("only %d of %d trees were built in batches", split, seeds)
	}
}

func TestBatchesFailAndSucceedWhereOneBuildDoes(t *testing.T) {
	const patchOf = "patches: [{patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: %s}, spec: {replicas: 7}}'}]"
	for name, c := range map[string]struct {
		base, top string
		fails     bool
	}{
		"a patch names an object as it was between two prefixes": {"", fmt.Sprintf(patchOf, "a-app1"), false},
		"replicas do":                    {"", "replicas: [{name: a-app1, count: 7}]", false},
		"a patch names nothing":          {"", fmt.Sprintf(patchOf, "none"), true},
		"or a name that it never had":    {"", fmt.Sprintf(patchOf, "b-app1"), true},
		"replicas name nothing":          {"", "replicas: [{name: none, count: 7}]", true},
		"a replacement has no source":    {"", "replacements: [{source: {name: none}, targets: [{select: {name: none}, fieldPaths: [spec.a]}]}]", true},
		"two bases give the same object": {"", "resources: [../middle, ../again]", true},
		"a generator merges into a ConfigMap that a patch renamed": {
			"patches: [{target: {kind: ConfigMap}, patch: '[{op: replace, path: /metadata/name, value: renamed}]'}]",
			"configMapGenerator: [{name: b-a-renamed, behavior: merge, literals: [c=d]}]", false,
		},
		"a replacement copies the volumes that name a claim": {"", "replacements: [{source: {name: app0, kind: Deployment, fieldPath: spec.template.spec.volumes}, " +
			"targets: [{select: {name: app7}, fieldPaths: [spec.template.spec.volumes], options: {create: true}}]}]", false},
	} {
		t.Run(name, func(t *testing.T) {
			objects := "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}\n---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {a: b}}"
			for i := range 12 {
				objects += "\n---\n" + strings.Replace(deployment, "name: app\n", fmt.Sprint("name: app", i, "\n"), 1)
				if i == 0 {
					objects += "      volumes: [{name: d, persistentVolumeClaim: {claimName: data}}]"
				}
			}
			if !strings.HasPrefix(c.top, "resources") {
				c.top += "\nresources: [../middle]"
			}
			s, _ := builderOf(vfs.Memory(tree{
				"base/all.yaml": objects, "base/kustomization.yaml": "resources: [all.yaml]\nnamePrefix: a-\n" + c.base,
				"middle/kustomization.yaml": "resources: [../base]\nnamePrefix: b-", "again/kustomization.yaml": "resources: [../base]\nnamePrefix: b-",
				"top/kustomization.yaml": c.top,
			})).stage(t.Context(), Target{Dir: "top"})
			parts, err := s.inBatches(2)
			whole, wholeErr := s.inBatches(100)
			if got, want := describe(parts), describe(whole); s.failure != nil || (err != nil) != c.fails || fmt.Sprint(err) != fmt.Sprint(wholeErr) || !slices.Equal(got, want) {
				t.Errorf("%v, %v, %v\nonly in batches: %q\nonly at once: %q", s.failure, err, wholeErr, only(got, want), only(want, got))
			}
		})
	}
}

func TestImagesApplyWhereSomethingReadsThem(t *testing.T) {
	for _, reader := range []string{
		"patchesJson6902: [{target: {kind: Deployment, name: app}, patch: '[{op: test, path: /spec/template/spec/containers/0/image, value: \"app:2\"}]'}]",
		"replacements: [{source: {kind: Deployment, fieldPath: 'spec.template.spec.containers.[image=app:2].name'}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.nodeSelector.pool]}]}]",
	} {
		files := tree{"base/a.yaml": deployment, "base/kustomization.yaml": "resources: [a.yaml]\nimages: [{name: app, newTag: '2'}]", "top/kustomization.yaml": "resources: [../base]\n" + reader}
		if result := build(vfs.Memory(files)); len(result.Documents) != 1 {
			t.Errorf("%s: %v", reader, result.Skipped)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, bases := range []int{100, 1000} {
		b.Run(fmt.Sprint(bases), func(b *testing.B) {
			files := randomTree(rand.New(rand.NewPCG(1, 0)), bases)
			for b.Loop() {
				if result := build(files); len(result.Documents) < bases {
					b.Fatal(result.Skipped)
				}
			}
		})
	}
}
