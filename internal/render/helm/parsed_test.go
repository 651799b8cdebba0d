package helm

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/placelint/placelint/internal/render/release"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
	"github.com/placelint/placelint/internal/workspace"
)

// showsItsScope prints all that the engine gives a template, and changes what it can for the files that follow.
var showsItsScope = pod("{{ .Release.Name }}-{{ .Template.Name | base }}", selector+`
  scope: {{ omit . "Capabilities" | toJson | quote }}
  types: {{ printf "%T %T %T %T" . .Values .Files .Subcharts | quote }}
  version: {{ .Capabilities.KubeVersion.Version }}{{ .Values.absent }}
  text: {{ tpl (.Values.text | default "") . | quote }}
  {{- $_ := set .Values "ran" (print .Values.ran .Template.Name) }}{{ $_ := set .Chart "Changed" true }}{{ $_ := set . "Own" 1 }}`)

var family = files{
	"app/Chart.yaml":                      header("app", `dependencies: [{name: db, alias: one, condition: one.enabled}, {name: db, alias: two, condition: two.enabled}, {name: lib}]`),
	"app/values.yaml":                     "one: {enabled: true}\nglobal: {a: 1}",
	"app/note.txt":                        "of the app",
	"app/templates/a.yaml":                showsItsScope,
	"app/templates/b.yaml":                showsItsScope + `{{ if .Values.fail }}{{ fail "asked to" }}{{ end }}{{ if .Values.deref }}{{ .Values.no.such }}{{ end }}`,
	"app/templates/deep/er/c.yaml":        showsItsScope + "\n  shared: {{ include \"shared\" . }}",
	"app/templates/NOTES.txt":             "{{ .Values.nodeSelector }}",
	"app/charts/db/Chart.yaml":            header("db", ""),
	"app/charts/db/note.txt":              "of the database",
	"app/charts/db/templates/a.yaml":      showsItsScope,
	"app/charts/lib/Chart.yaml":           header("lib", "type: library"),
	"app/charts/lib/templates/_lib.tpl":   `{{ define "shared" }}lib{{ end }}`,
	"app/charts/lib/templates/never.yaml": showsItsScope,
}

func TestAParsedChartRendersWhatHelmsEngineDoesAlone(t *testing.T) {
	choices := []string{
		"nodeSelector: {pool: db}", "one: {enabled: false}", "two: {enabled: false, nodeSelector: {a: b}}", "global: {a: 2}",
		`text: '{{ define "shared" }}mine{{ end }}{{ include "shared" . }}'`,
	}
	troubles := []string{
		"fail: true", "deref: true", `text: '{{ include "none" . }}'`, `text: '{{ template "none" }}'`, `text: '{{ nosuch }}'`,
		`text: '{{ repeat 1000000000 "x" }}'`, `text: '{{ tpl .Values.text . }}'`,
	}
	random, disk := rand.New(rand.NewPCG(1, 1)), vfs.Memory(family)
	shared, failures := NewRenderer(workspace.Of(disk), nil, pods), 0
	for i := range 80 {
		lines := []string{"unread: 1"}
		for _, choice := range choices {
			if random.IntN(2) == 0 {
				lines = append(lines, choice)
			}
		}
		if i%4 == 3 {
			lines = append(lines, troubles[i/4%len(troubles)])
		}
		values, err := parseValues("prod.yaml", strings.Join(lines, "\n"))
		if err != nil {
			t.Fatal(err)
		}
		rel := release.Release{Chart: "app", Name: fmt.Sprint("r", i), KubeVersion: fmt.Sprint("1.", 30+i%3), Values: []*source.Node{values}}
		got, err := shared.Render(t.Context(), rel)
		want, wantErr := NewRenderer(workspace.Of(disk), nil, pods).Render(t.Context(), rel) // a chart that is loaded anew is parsed anew
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || !reflect.DeepEqual(got, want) {
			t.Fatalf("with %q:\ngot  %v, %v\nwant %v, %v", lines, dataOf(got), err, dataOf(want), wantErr)
		}
		if err != nil {
			failures++
		}
	}
	if failures != 20 {
		t.Errorf("%d releases failed, want the 20 that have a trouble", failures)
	}
}

func dataOf(out Output) (all []any) {
	for _, doc := range out.Documents {
		all = append(all, doc.Root.Data())
	}
	return all
}

func TestAChartIsKeptParsedFromItsSecondReleaseUntilOthersPushItOut(t *testing.T) {
	r := NewRenderer(workspace.Of(vfs.Memory(family)), nil, pods)
	waitingAfterRelease := func() []*parsedChart {
		top, err := r.plan("app", false)
		if err != nil {
			t.Fatal(err)
		}
		in := &installation{Renderer: r, release: release.Release{Chart: "app", Name: "a"}, top: top}
		if _, err := in.run(t.Context()); err != nil {
			t.Fatal(err)
		}
		waiting, _ := idle.entries.Get(in.templatesKey())
		return *waiting.(*[]*parsedChart)
	}
	first, second, third := waitingAfterRelease(), waitingAfterRelease(), waitingAfterRelease()
	if len(first) != 0 || len(second) != 1 || len(third) != 1 || second[0] != third[0] {
		t.Fatalf("after each release there wait %v, %v and %v", first, second, third)
	}
	for i := range 2 * cacheSize() {
		idle.take(fmt.Sprint(i))
	}
	if _, runs := <-third[0].rendered; runs {
		t.Error("its engine still runs")
	}
}

func TestSubchartsOfOneNameKeepTheirOwnFiles(t *testing.T) {
	all := files{"app/Chart.yaml": header("app", "")}
	for _, folder := range []string{"a", "b"} {
		all["app/charts/"+folder+"/Chart.yaml"], all["app/charts/"+folder+"/name"] = header("db", ""), folder
		all["app/charts/"+folder+"/templates/"+folder+".yaml"] = pod(`{{ .Files.Get "name" }}`, "  containers: []")
	}
	r := NewRenderer(workspace.Of(vfs.Memory(all)), nil, pods)
	for range 3 {
		if out, err := r.Render(t.Context(), release.Release{Chart: "app"}); err != nil || fmt.Sprint(names(out)) != "[a b]" {
			t.Fatalf("got %v, %v", names(out), err)
		}
	}
}
