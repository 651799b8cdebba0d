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

func TestBatchesGiveWhatOneBuildGives(t *testing.T) {
	const seeds = 30
	split := 0
	for seed := range uint64(seeds) {
		s, _ := builderOf(randomTree(rand.New(rand.NewPCG(seed, 0)), 9)).stage(t.Context(), Target{Dir: "top"})
		describe := func(batches []*batch) []string {
			documents, err := s.kustomize(batches)
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			var lines []string
			for _, d := range documents {
				lines = append(lines, leaves([]source.Document{d})...)
				lines = append(lines, encode(d.Root.Data()))
			}
			return slices.Sorted(slices.Values(lines))
		}
		parts, whole := describe(s.batches(2)), describe(s.batches(100))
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
