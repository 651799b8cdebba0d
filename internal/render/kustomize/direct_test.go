package kustomize

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
)

// randomOverlay makes a base, a component and two overlays, which use what a direct build can do and a little more.
func randomOverlay(random *rand.Rand) tree {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	sometimes := func(text string) string { return pick(text, "", "") }
	const release = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata:\n  name: rel\n"
	head := func(kind string) string {
		return kind + pick("", "", "", "  annotations: {a: b}\n", "  labels: {tier: web}\n", "  annotations: {}\n")
	}
	files := tree{
		"base/app.yaml": strings.Replace(deployment, "  name: app\n", head("  name: app\n"), 1) + sometimes("      affinity: null\n") + sometimes("      nodeSelector: {again: x}\n"),
		"base/rel.yaml": head(release) + "spec:\n  values:\n    nodeSelector: {pool: web}\n    tolerations: [{key: a}, {key: b}]\n    size: 1.0\n    none:\n    env: [{name: a}]\n",
		"base/more.yaml": "{apiVersion: v1, kind: Service, metadata: {name: app}}\n---\n{apiVersion: v1, kind: Namespace, metadata: {name: own}}\n---\n" +
			"{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: r}, handler: h}\n---\n" +
			"{apiVersion: v1, kind: ConfigMap, metadata: {name: source, annotations: {config.kubernetes.io/local-config: '" + pick("true", "false") + "'}}, data: {pool: gpu}}",
	}
	patch := func() (text, target string) {
		switch random.IntN(4) {
		case 0:
			return patchHead + "      " + pick(
				"nodeSelector: {disk: ssd}", "nodeSelector: {pool: null, b: c}", "nodeSelector: null", "tolerations: [{key: z}]", "tolerations: []", "nodeSelector: {}",
				"containers: [{name: main, resources: {requests: {cpu: 1}}}, {name: side}]", "nodeSelector: {$patch: replace, a: b}", "nodeSelector: [a]",
				"affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a}]}]}, x: null}}",
			), pick("", "", "{kind: Deployment}", "{group: apps, name: 'a.*'}", "{kind: Deployment, labelSelector: tier=web}", "{kind: Deployment, namespace: one}")
		case 1:
			return head(release) + pick(
				"spec: {values: {nodeSelector: {pool: db}}}", "spec: {values: {tolerations: [{key: b}], env: [{name: b}]}}", "spec: {values: {none: {a: b}, size: null}}",
				"spec: {values: {deep: {a: {b: null, c: [null]}}}}", "spec: {values: {size: text}}", "spec: {values: {nodeSelector: {pool: web}}}", "$patch: delete",
			), pick("", "", "{kind: HelmRelease, annotationSelector: 'a != b'}", "{version: v2}")
		case 2:
			return pick(
				"[{op: add, path: /spec/template/spec/tolerations/-, value: {key: j}}]", "[{op: replace, path: /spec/template/spec/nodeSelector/pool, value: db}]",
				"[{op: remove, path: /spec/template/spec/nodeSelector}]", "[{op: add, path: /metadata/namespace, value: moved}]",
			), "{kind: Deployment, name: app}"
		default:
			return "{apiVersion: v1, kind: Service, metadata: {name: app}, spec: {type: NodePort}}", ""
		}
	}
	for _, folder := range [][2]string{
		{"base", "resources: [app.yaml, rel.yaml, more.yaml]\nconfigMapGenerator: [{name: vars, literals: [a=b, c=d]}]"},
		{"c", "kind: Component"}, {"middle", "resources: [../base]\n" + sometimes("components: [../c]")}, {"top", "resources: [../middle]"},
	} {
		var entries []string
		for i := range random.IntN(3) {
			text, target := patch()
			files[fmt.Sprintf("%s/p%d.yaml", folder[0], i)] = text
			entries = append(entries, strings.TrimSuffix(fmt.Sprintf("{path: p%d.yaml, target: %s", i, target), ", target: ")+"}")
		}
		generator := "configMapGenerator: [{name: vars, behavior: merge, literals: [a=" + folder[0] + "]}]"
		if folder[0] == "base" {
			generator = ""
		}
		files[folder[0]+"/kustomization.yaml"] = strings.Join([]string{
			folder[1], "patches: [" + strings.Join(entries, ", ") + "]", sometimes("namespace: " + pick("one", "two")),
			pick("", "", "", generator, "labels: [{pairs: {tier: web}}]", "commonLabels: {team: db}", "commonAnnotations: {a: c}", "replicas: [{name: app, count: 3}]", "images: [{name: app, newTag: '2'}]",
				"replacements: [{source: {name: source, fieldPath: data.pool}, targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.nodeSelector.pool], options: {create: true}}]}]"),
		}, "\n")
	}
	return files
}

// leaves gives a line for each node of some objects, with its value and its place.
func leaves(documents []source.Document) []string {
	var lines []string
	var visit func(path string, n *source.Node)
	visit = func(path string, n *source.Node) {
		value := ""
		if len(n.Children) == 0 {
			value = encode(n.Data())
		}
		lines = append(lines, path+" "+value+" "+n.At.String())
		for i, child := range n.Children {
			if n.Is(source.List) {
				visit(fmt.Sprint(path, ".", i), child)
			} else {
				visit(path+"."+child.Key, child)
			}
		}
	}
	for i, d := range documents {
		visit(fmt.Sprint(i), d.Root)
	}
	return slices.Sorted(slices.Values(lines))
}

// only gives the lines of a that b lacks.
func only(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(line string) bool { return slices.Contains(b, line) })
}

func TestADirectBuildGivesWhatTheLibraryGives(t *testing.T) {
	const seeds = 150
	built := 0
	for seed := range uint64(seeds) {
		files := randomOverlay(rand.New(rand.NewPCG(seed, 0)))
		s, _ := builderOf(vfs.Memory(files)).stage(t.Context(), Target{Dir: "top"})
		direct, err := s.buildDirectly()
		if errors.Is(err, errNeedsLibrary) {
			continue
		}
		built++
		plain, plainErr := s.kustomize(s.batches(batchSize))
		got, want := leaves(direct), leaves(plain)
		if s.failure != nil || err != nil || plainErr != nil || !slices.Equal(got, want) {
			t.Errorf("seed %d: %v, %v, %v\nonly direct: %q\nonly the library: %q", seed, s.failure, err, plainErr, only(got, want), only(want, got))
		}
	}
	if built < seeds/2 {
		t.Errorf("only %d of %d trees were built directly", built, seeds)
	}
}
