package lint_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/placelint/placelint/internal/config"
	"github.com/placelint/placelint/internal/lint"
	"github.com/placelint/placelint/internal/load"
	"github.com/placelint/placelint/internal/vfs"
	"github.com/placelint/placelint/internal/workspace"
)

// sampleRepository has a chart, overlays, GitOps objects, Terraform and plain files.
func sampleRepository(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, dir := range []string{"../../testdata/demo", "../../testdata/cases/shipping"} {
		tree := os.DirFS(dir)
		err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || path.Base(name) == "want.json" {
				return err
			}
			data, err := fs.ReadFile(tree, name)
			files[name] = string(data)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}

// randomEdit changes, adds or deletes one file. A nil content is a deletion.
func randomEdit(random *rand.Rand, files, original map[string]string) (string, []byte) {
	names := slices.Sorted(maps.Keys(original))
	name := names[random.IntN(len(names))]
	text, exists := files[name]
	lines := strings.SplitAfter(text, "\n")
	line := random.IntN(len(lines))
	switch action := random.IntN(6); {
	case !exists || action == 0:
		return name, []byte(original[name])
	case action == 1:
		return name, nil
	case action == 2:
		return path.Join(path.Dir(name), fmt.Sprint("new", random.IntN(2)), path.Base(name)), []byte(text)
	case action == 3:
		return name, []byte(strings.Join(slices.Delete(lines, line, line+1), ""))
	case action == 4:
		return name, []byte("# placelint:ignore locked-out it is planned\n" + text)
	default:
		return name, []byte(strings.NewReplacer("db", "gpu", "NoSchedule", "NoExecute").Replace(text))
	}
}

func describeRun(t *testing.T, files *workspace.Snapshot) string {
	t.Helper()
	settings, err := config.Load(files, "")
	if err != nil {
		t.Fatal(err)
	}
	result, err := lint.RunDespiteFaults(t.Context(), lint.Job{Files: files, Request: load.Request{Clusters: settings.Clusters}})
	if err != nil {
		return err.Error()
	}
	parts := []any{result.Findings, result.Skipped, result.Ignored}
	for _, cluster := range result.Clusters {
		parts = append(parts, cluster.Name, cluster.Partial, cluster.Pools, cluster.Workloads, cluster.Verdicts)
	}
	text, err := json.Marshal(parts)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestWarmWorkspaceGivesWhatAColdRunGives(t *testing.T) {
	original := sampleRepository(t)
	files, random := maps.Clone(original), rand.New(rand.NewPCG(7, 11))
	var shared workspace.Workspace
	warm := shared.Snapshot(vfs.Memory(files))
	outcomes := map[string]bool{describeRun(t, warm): true}
	for step := range 60 {
		name, data := randomEdit(random, files, original)
		if files[name] = string(data); data == nil {
			delete(files, name)
		}
		previous := warm
		if step%3 == 0 { // as when files change on disk
			warm = shared.Snapshot(vfs.Memory(files))
		} else { // as in an editor
			warm = warm.With(map[string][]byte{name: data})
		}
		got, want := describeRun(t, warm), describeRun(t, workspace.Of(vfs.Memory(files)))
		if got != want {
			t.Fatalf("after step %d, on %s, the warm run gave\n%s\nand a cold one\n%s", step, name, got, want)
		}
		outcomes[got] = true
		previous.Release()
	}
	if len(outcomes) < 20 {
		t.Errorf("the edits led to only %d different results", len(outcomes))
	}
}

func TestAWarmRunSeesANewVariableFileThatRootsShare(t *testing.T) {
	const root = "variable \"team\" {}\nresource \"aws_eks_node_group\" \"g\" {\n  node_group_name = var.team\n}\n"
	files := map[string]string{"infra/north/main.tf": root, "infra/south/main.tf": root, "infra/envs/dev.tfvars": `team = "a"`}
	warm := workspace.Of(vfs.Memory(files))
	before := describeRun(t, warm)
	files["infra/envs/prod.tfvars"] = `team = "b"`
	got := describeRun(t, warm.With(map[string][]byte{"infra/envs/prod.tfvars": []byte(files["infra/envs/prod.tfvars"])}))
	if want := describeRun(t, workspace.Of(vfs.Memory(files))); got != want || got == before {
		t.Errorf("the warm run gave\n%s\na cold one\n%s\nand before the file\n%s", got, want, before)
	}
}
