package coverage

import (
	"fmt"
	"strings"
	"testing"
)

// describe gives "form first-last" for each site, with a letter for each flag.
func describe(sites []Site) string {
	var all []string
	for _, s := range sites {
		text := fmt.Sprintf("%s %d-%d", s.form, s.extent.from.line, s.extent.to.line)
		for _, flag := range []struct {
			set  bool
			name string
		}{{s.holder > 0, "string"}, {s.indirect, "indirect"}, {s.doubtful, "doubtful"}, {s.switchedOff, "off"}} {
			if flag.set {
				text += " " + flag.name
			}
		}
		all = append(all, text)
	}
	return strings.Join(all, "; ")
}

var scanCases = []struct{ why, name, text, want string }{
	{"a list at its key's indentation", "a.yaml", "tolerations:\n- key: a\n\n  value: b\nother: 1\n", "tolerations 1-4"},
	{"flow style over lines", "a.yaml", "nodeSelector: {\n  a: b\n}\nx: 1\n", "node selector 1-3"},
	{"two settings on a line", "a.yaml", "spec: {nodeSelector: {a: b}, tolerations: [{key: a}]}\n", "node selector 1-1; tolerations 1-1"},
	{"an affinity is one site", "a.yaml", "affinity:\n  nodeAffinity:\n    required:\n      nodeSelectorTerms: [{a: b}]\n", "node affinity 2-4"},
	{"other spellings", "a.yaml", "node_selector: {a: b}\nextraTolerations: [{key: a}]\nnode-taint: [a=b:NoSchedule]\n", "node selector 1-1; tolerations 2-2; taints 3-3"},
	{"a suffix that says how it is written", "a.yaml", "tolerationsJson: '[{\"key\": \"a\"}]'\nnode_taints_list: [a:NoSchedule]\nnodeSelectorLabels: {a: b}\n", "tolerations 1-1; taints 2-2; node selector 3-3"},
	{"a component called status", "a.yaml", "spec:\n  status:\n    nodeSelector: {a: b}\nstatus:\n  nodeSelector: {a: b}\n", "node selector 3-3"},
	{"a label called type is no schema", "a.yaml", "nodeSelector:\n  type: gpu\n", "node selector 1-2"},
	{"an annotation", "a.yaml", "annotations:\n  openshift.io/node-selector: pool=db\n", "node selector 2-2"},
	{"a later document", "a.yaml", "a: 1\n---\nb: 2\n---\ntolerations: [{key: a}]\n", "tolerations 5-5"},
	{"switched off, before or after", "a.yaml", "a:\n  nodeSelector: {a: b}\n  enabled: false\nb:\n  nodeSelector: {a: b}\n", "node selector 2-2 off; node selector 5-5"},
	{"an alias stands for its anchor's lines", "a.yaml", "x: &t\n- key: a\ne: &e []\ntolerations: *t\nextraTolerations: *e\n", "tolerations 1-2"},
	{"a template's action", "a.yaml", "tolerations:\n{{ toYaml .t | indent 2 }}\nnodeSelector: ${S}\n", "tolerations 1-2 indirect; node selector 3-3 indirect"},
	{"a label selector", "a.yaml", "nodeSelector:\n  matchLabels: {a: b}\n", "node selector 1-2 doubtful"},
	{"JSON", "a.json", "{\n \"tolerations\": [\n  {\"key\": \"a\"}\n ],\n \"nodeSelector\": {}\n}\n", "tolerations 2-4"},
	{"a JSON patch", "a.yaml", "- op: add\n  path: /spec/tolerations/-\n  value: {key: a}\n- op: remove\n  path: /spec/nodeSelector\n", "tolerations 2-3"},
	{"an environment variable", "a.yaml", "- name: NODE_SELECTOR\n  value: a=b\n- name: tolerations\n  value: x\n", "node selector 1-2"},
	{"a flag", "a.yaml", "args: --max-pods=3 --register-with-taints=a=b:NoSchedule\n", "taints 1-1"},
	{"--set", "a.yaml", "run: helm install --set nodeSelector.pool=db x\n", "node selector 1-1"},
	{"Spark's properties", "a.yaml", "conf:\n  spark.kubernetes.node.selector.pool: db\n", "node selector 2-2"},

	{"YAML in a string", "a.yaml", "data:\n  c: |\n    nodeSelector:\n      a: b\nx: 1\n", "node selector 3-4 string"},
	{"YAML in a quoted string", "a.yaml", `c: "a: 1\nnodeSelector:\n  a: b\ntolerations:\nb: 2\n# taints: [a:NoSchedule]"` + "\n", "node selector 1-1 string"},
	{"JSON in a quoted string", "a.yaml", `c: "{\"tolerations\":[{\"key\":\"a\"}],\"nodeSelector\":{}}"` + "\n", "tolerations 1-1 string"},
	{"TOML's tables", "a.yaml", "c: |\n  [k.node_selector]\n  a = 'b'\n  [k.node_affinity]\n  [[k.node_affinity.terms]]\n  key = 'a'\n  [k.other]\n  x = 1\n", "node selector 2-3 string; node affinity 4-6 string"},
	{"a comment or a space after a TOML header", "a.toml", "[k.node_selector] # where\na = 'b'\n[k.node_tolerations] \na = 'b'\n", "node selector 1-2; tolerations 3-4"},
	{"TOML's inline table", "a.toml", "node_selector = { a = 'b' }\n", "node selector 1-1"},

	{"empty values", "a.yaml", "tolerations: []\nnodeSelector: {}\nnodeAffinity:\n  # a: b\ntaints: null\nnode_selector: \"\"\nremoveNodeTaints: true\n", ""},
	{"an unused preset", "a.yaml", "nodeAffinityPreset:\n  type: \"\"\n  key: \"\"\n", ""},
	{"comments", "a.yaml", "# tolerations: [{key: a}]\na: 1 # nodeSelector: {a: b}\n{{/*\ntolerations: [{key: a}]\n*/}}\n", ""},
	{"prose", "a.yaml", "c: |\n  Set its tolerations: [{key: a}]\n  nodeSelector: must name the pool\n", ""},
	{"a schema", "a.json", `{"properties": {"tolerations": {"type": "array"}, "nodeSelector": {"description": "x"}}}`, ""},
	{"a policy that only checks", "a.yaml", "validate:\n  pattern:\n    tolerations: [{key: a}]\n", ""},
	{"a chart's unit test", "a.yaml", "tests:\n- it: works\n  set:\n    tolerations: [{key: a}]\n", ""},
	{"words that only look alike", "a.yaml", "maintainers: [a]\nconstraints: [a]\nselector: {a: b}\ntolerationSeconds: 3\nrunner-taint: x\n", ""},

	{"a release", "a.yaml", "kind: HelmRelease\nspec: {}\n", "release 1-1"},
	{"a pool of any kind", "a.yaml", "kind: RiverNodePool\nspec:\n  ref:\n    kind: NodePool\n", "node pool 1-1"},
	{"a remote base", "kustomization.yaml", "resources:\n- ../base\n- https://example.com/a.yaml\n", "remote base 3-3"},
	{"a workload in a template", "a.yaml.j2", "kind: Job\nspec:\n  containers: []\n", "workload 1-1"},
	{"a workload in an array", "a.yaml", "- kind: Service\n- kind: Pod\n  spec: {containers: []}\n", "workload 2-2"},

	{"HCL's blocks", "a.tf", "resource \"x_node_pool\" \"a\" {\n  taint {\n    key = \"a\"\n  }\n}\n", "taints 2-4; node pool 1-1"},
	{"worker pools", "a.tf", "resource \"ibm_container_vpc_worker_pool\" \"a\" {\n}\nresource \"google_cloudbuild_worker_pool\" \"a\" {\n}\n", "node pool 1-1"},
	{"a dynamic block", "a.tf", "resource \"x\" \"a\" {\n  dynamic \"taint\" {\n    for_each = var.taints\n  }\n}\n", "taints 2-4 indirect"},
	{"a variable's default", "a.tf", "variable \"taints\" {\n  type = list(string)\n  default = [\"a:NoSchedule\"]\n}\n", "taints 3-3"},
	{"HCL's types, comments and outputs", "a.tf", "variable \"p\" {\n  type = object({\n    taints = optional(list(string), [])\n  })\n}\n// taints = [\"a\"]\n/*\ntaints = [\"a\"]\n*/\noutput \"o\" {\n  value = { taints = [\"a\"] }\n}\n", ""},
	{"the parts of one Helm value", "a.tf", "set {\n  name  = \"tolerations[0].key\"\n  value = \"a\"\n}\nset {\n  name  = \"tolerations[0].value\"\n  value = \"b\"\n}\n", "tolerations 2-7"},
	{"a remote module with pools", "a.tf", "module \"k\" {\n  source = \"x/y/z\"\n  node_pools = var.pools\n}\nmodule \"l\" {\n  source = \"./l\"\n  node_pools = var.pools\n}\n", "node pool 1-1"},
	{"Jsonnet", "a.jsonnet", "{\n  // taints: ['a']\n  nodeSelector+: { a: 'b' },\n  tolerations:: $.t,\n} + d.withTolerations([{ key: 'a' }])\n", "node selector 3-3; tolerations 4-4 indirect; tolerations 5-5"},
}

func TestScan(t *testing.T) {
	for _, c := range scanCases {
		if got := describe(Scan(c.name, c.text)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
	}
}

func TestScanTellsObjectsOnOneLongLineApart(t *testing.T) {
	item := `{"nodeSelector":{"a":"b"},"padding":"` + strings.Repeat("é", maxLookAround) + `"}`
	sites := Scan("a.json", `{"items":[`+item+","+item+"]}")
	if len(sites) != 2 || sites[0].extent.to.compare(sites[1].extent.from) >= 0 || int(sites[1].at.column-sites[0].at.column) != len([]rune(item))+1 {
		t.Errorf("got %+v", sites)
	}
}

// Every site lies in the text, and a blank first line changes none.
func FuzzScan(f *testing.F) {
	names := []string{"a.yaml", "a.tf", "a.jsonnet", "kustomization.yaml", "helmfile.yaml", "a.yaml.j2"}
	for _, c := range scanCases {
		f.Add(c.text)
	}
	f.Add("nodeselec-tor{0")
	f.Fuzz(func(t *testing.T, text string) {
		count := int32(strings.Count(text, "\n") + 1)
		for _, name := range names {
			sites := Scan(name, text)
			for _, s := range sites {
				if s.at.line < 1 || s.at.line > count || s.at.column < 1 || s.extent.to.line > count || s.extent.from.compare(s.extent.to) > 0 {
					t.Fatalf("%s: %+v is not within %d lines", name, s, count)
				}
			}
			if moved := Scan(name, "\n"+text); len(moved) != len(sites) && !strings.Contains(text, "---") && !strings.Contains(text, "...") {
				t.Fatalf("%s: a blank first line turns %q into %q", name, describe(sites), describe(moved))
			}
		}
	})
}

func BenchmarkScan(b *testing.B) {
	manifest := "apiVersion: apps/v1\nkind: Deployment\nspec:\n  template:\n    spec:\n      nodeSelector:\n        pool: db\n      containers:\n" +
		strings.Repeat("      - name: app\n        image: registry.example.com/app:1.2.3\n", 20)
	for name, text := range map[string]string{
		"manifest":     manifest,
		"one line":     strings.Repeat(`{"tolerations":[{"key":"a"}],"nodeSelector":"a b"},`, 20_000),
		"never closed": strings.Repeat("tolerations: [\n", 20_000),
		"many paths":   strings.Repeat("name: tolerations.a\n", 20_000),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Scan("a.yaml", text)
			}
		})
	}
}

func TestKeysAreFoundAtEveryOffsetAndInEveryCase(t *testing.T) {
	words := []string{"kind: HelmRelease", `"kind": "NodePool"`}
	for _, ending := range endings {
		words = append(words, ending.text, strings.ToUpper(ending.text))
	}
	for _, word := range words {
		for _, before := range []string{"", " ", "select ", "select  "} {
			if keys := appendKeys(nil, before+word); len(keys) != 1 {
				t.Errorf("%q has %d keys", before+word, len(keys))
			}
		}
	}
}
