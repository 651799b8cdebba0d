package render

import "testing"

func TestHelmfileEnvironments(t *testing.T) {
	const pooled = "releases: [{name: a, chart: repo/x, values: [v.yaml.gotmpl]}]"
	const fromValues = "nodeSelector:\n  pool: {{ .Values.pool }}"
	const two = "environments:\n  default: {}\n  prod: {values: [{pool: db}]}\n  test: {values: [{pool: web}], kubeContext: lab}\n---\n"
	release := func(pool string) string { return "HelmfileRelease/default/a of x " + pool + "@v.yaml.gotmpl:2" }
	with := func(helmfile string, more tree) tree {
		more["helmfile.yaml"], more["v.yaml.gotmpl"] = helmfile+pooled, fromValues
		return more
	}
	const unknown = "$(UNKNOWN)"
	run(t, map[string]scenario{
		"each environment is read, but not an idle default": {files: with(two, tree{}), want: []string{release("db"), release("web")}},
		"a cluster's name picks its environment":            {files: with(two, tree{}), in: Input{Cluster: "prod"}, want: []string{release("db")}},
		"or its context":                                    {files: with(two, tree{}), in: Input{Cluster: "lab"}, want: []string{release("web")}},
		"a part that is read once serves each environment anew": {files: tree{
			"helmfile.yaml": "environments:\n  prod: {values: [{pool: db, a: {enabled: true}}]}\n  dev: {values: [{pool: lab, a: {enabled: false}}]}\n" +
				"  test: {values: [{pool: web, a: {enabled: true}}]}\n---\nreleases: [{name: a, chart: repo/x, values: [v.yaml.gotmpl], condition: a.enabled}]",
			"v.yaml.gotmpl": fromValues,
		}, want: []string{release("db"), release("web")}},
		"one environment's limit is not the next one's": {files: tree{
			"helmfile.yaml.gotmpl": "environments: {a: {}, b: {values: [{pool: db}]}}\n---\n" +
				`{{ if eq .Environment.Name "a" }}{{ range until 900 }}{{ repeat 1000000 "x" }}{{ end }}{{ end }}` + "\n---\n" + pooled,
			"v.yaml.gotmpl": fromValues,
		}, want: []string{release("db"), "unreadable-input helmfile.yaml.gotmpl"}},
		"an environment's values beat the helmfile's": {
			files: with("environments: {default: {values: [e.yaml]}}\nvalues: [{pool: web}]\n", tree{"e.yaml": "pool: db"}), want: []string{release("db")},
		},
		"a base declares the environment": {
			files: with("bases: [b.yaml]\n---\n", tree{"b.yaml": "environments: {prod: {values: [{pool: db}]}}"}), want: []string{release("db")},
		},
		"a missing file may override what is below it": {
			files: with("environments: {default: {values: [{pool: db}, absent.yaml]}}\n", tree{}), want: []string{release(unknown), "skipped helmfile.yaml"},
		},
		"unless it may be missing": {
			files: with("environments: {default: {values: [{pool: db}, absent.yaml], missingFileHandler: Warn}}\n", tree{}), want: []string{release("db")},
		},
		"an environment's secret is unknown": {
			files: with("environments: {default: {values: [{pool: db}], secrets: [s.yaml]}}\n", tree{"s.yaml": "pool: hunter2"}), want: []string{release(unknown)},
		},
		"a nested helmfile takes the values and the selectors of its entry": {files: tree{
			"helmfile.yaml":   "helmfiles: [{path: 'sub/h*.yaml', values: [{pool: db}], selectors: ['name!=b']}]",
			"sub/hidden.yaml": "releases:\n- {name: a, chart: repo/x, values: [../v.yaml.gotmpl]}\n- {name: b, chart: repo/x}", "v.yaml.gotmpl": fromValues,
		}, want: []string{release("db")}},
		"a nested helmfile that lacks an environment is passed over there": {files: tree{
			"helmfile.yaml": "environments: {prod: {}, test: {}}\nhelmfiles: [{path: sub.yaml, values: [{pool: db}]}]",
			"sub.yaml":      "environments: {prod: {}}\n" + pooled, "v.yaml.gotmpl": fromValues,
		}, want: []string{release("db")}},
		"a helmfile that includes itself is listed": {files: tree{"helmfile.yaml": "helmfiles: [helmfile.yaml]"}, want: []string{"skipped helmfile.yaml"}},
	})
}

func TestHelmfileReleases(t *testing.T) {
	local := func(fields string) tree {
		return withChart(tree{"helmfile.yaml": "releases:\n- {name: a, chart: ./chart, values: [{nodeSelector: {pool: web}}], " + fields + "}"})
	}
	run(t, map[string]scenario{
		"local and remote releases are read, but not one that is switched off": {files: withChart(tree{
			"helmfile.yaml": `templates:
  default: {namespace: shop, values: ["env/{{` + "`{{ .Release.Name }}`" + `}}.yaml"]}
releases:
- {name: a, chart: ./chart, inherit: [{template: default}]}
- {name: b, chart: repo/x, values: [{nodeSelector: {pool: web}}], set: [{name: nodeSelector.pool, value: gpu}]}
- {name: c, chart: repo/x, installed: false}`, "env/a.yaml": poolDB,
		}), want: []string{"shop/a db", "HelmfileRelease/default/b of x gpu@helmfile.yaml:5"}},
		"since v1 a plain helmfile needs no escape": {files: tree{
			"helmfile.yaml": "defaultInherit: t\ntemplates: {t: {values: ['{{ .Release.Name }}.yaml']}}\nreleases: [{name: a, chart: repo/x}]", "a.yaml": poolDB,
		}, want: []string{"HelmfileRelease/default/a of x db@a.yaml:2"}},
		"a condition, or installedTemplate, switches a release off": {files: tree{"helmfile.yaml": `values: [{a: {enabled: false}, b: {}, c: {enabled: true}}]
releases:
- {name: a, chart: r/x, condition: a.enabled}
- {name: b, chart: r/x, condition: b.enabled}
- {name: c, chart: r/x, condition: c.enabled}
- {name: d, chart: r/x, installedTemplate: '{{ eq .Release.Name "c" }}'}`}, want: []string{"HelmfileRelease/default/c of x @:0"}},
		"a release that the environment may switch on is judged": {
			files: tree{"helmfile.yaml.gotmpl": "releases:\n{{ if env \"A\" }}\n- {name: a, chart: r/x}\n{{ end }}\n- {name: b, chart: r/x}"},
			want:  []string{"HelmfileRelease/default/a of x @:0", "HelmfileRelease/default/b of x @:0"},
		},
		"a values file that the environment may add is unknown": {files: tree{
			"helmfile.yaml.gotmpl": "releases:\n- name: a\n  chart: r/x\n  values:\n  - {}\n{{ if env \"A\" }}\n  - {a: b}\n{{ end }}",
		}, want: []string{"HelmfileRelease/default/a of x @:0 and more", "skipped helmfile.yaml.gotmpl"}},
		"releases from an unknown list are listed": {
			files: tree{"helmfile.yaml.gotmpl": "releases:\n{{ range .Values.all }}\n- name: {{ . }}\n{{ end }}"}, want: []string{"skipped helmfile.yaml.gotmpl"},
		},
		"a template without end is a finding": {
			files: tree{"helmfile.yaml.gotmpl": "{{ until 2000000000 }}"}, want: []string{"unreadable-input helmfile.yaml.gotmpl"},
		},
		"a reference is a placeholder": {
			files: tree{"helmfile.yaml": "releases: [{name: a, chart: r/x, values: [{nodeSelector: {pool: 'ref+vault://a#b'}}]}]"},
			want:  []string{"HelmfileRelease/default/a of x ${UNKNOWN}@helmfile.yaml:1"},
		},
		"a merge patch beats the values": {files: local("strategicMergePatches: [" + patchToDB("a") + "]"), want: []string{"default/a db"}},
		"so does a JSON patch": {
			files: local("jsonPatches: [{target: {kind: Deployment, name: a}, patch: [{op: replace, path: /spec/template/spec/nodeSelector/pool, value: db}]}]"),
			want:  []string{"default/a db"},
		},
		"and a transformer": {
			files: local("transformers: [{apiVersion: builtin, kind: PatchTransformer, metadata: {name: t}, patch: '" + patchToDB("a") + "'}]"), want: []string{"default/a db"},
		},
		"a missing patch leaves the placement unknown": {files: local("jsonPatches: [absent.yaml]"), want: []string{"default/a ", "skipped helmfile.yaml"}},
		"as does a post-renderer":                      {files: local("postRenderer: ./p"), want: []string{"default/a ", "skipped helmfile.yaml"}},
		"a folder of manifests stands for a chart": {
			files: tree{"helmfile.yaml": "releases: [{name: a, chart: ./m, namespace: shop}]", "m/a.yaml": deployment("a", "db")}, want: []string{"shop/a db@m/a.yaml:10"},
		},
	})
}
