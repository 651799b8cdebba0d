package fix

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/fix/edit"
	"github.com/placelint/placelint/internal/model"
	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
)

// tree is the job's files, with some edits laid over them.
type tree struct {
	vfs.FS
	resolve   func(string) (string, error)
	originals map[string]*edit.File // as first read; all trees share them
	digests   map[uint32]bool       // of the originals: only a file with such content can be a link to one
	edited    map[string]*edit.File
}

func newTree(job Job) *tree {
	return &tree{FS: job.Files, resolve: job.Resolve, originals: map[string]*edit.File{}, digests: map[uint32]bool{}, edited: map[string]*edit.File{}}
}

// over gives the same edits over another view of the job's files.
func (t *tree) over(files vfs.FS) vfs.FS {
	other := *t
	other.FS = files
	return &other
}

// ReadFile gives a file's edited content, also where it is read through a symbolic link.
func (t *tree) ReadFile(name string) ([]byte, error) {
	if file := t.edited[name]; file != nil {
		return bytes.Clone(file.Bytes()), nil
	}
	data, err := t.FS.ReadFile(name)
	if len(t.edited) > 0 && t.digests[crc32.ChecksumIEEE(data)] {
		if target, _ := t.resolve(name); t.edited[target] != nil && bytes.Equal(data, t.originals[target].Bytes()) {
			return bytes.Clone(t.edited[target].Bytes()), nil
		}
	}
	return data, err
}

// refusals say why a file cannot be edited, by a part of its name.
var refusals = []struct {
	endings []string
	why     string
}{
	{[]string{".tf", ".tofu", ".tfvars", ".tf.json", ".tofu.json", ".tfvars.json", ".tfstate", ".hcl"}, "Terraform is not edited"},
	{[]string{".jsonnet", ".libsonnet"}, "Jsonnet is not edited"},
	{[]string{".tgz", ".tar.gz"}, "it is in an archive"},
}

// open gives a file that may be edited, and the name under which to write it.
func (t *tree) open(name string) (string, *edit.File, error) {
	if name == "" || strings.HasPrefix(name, "<") {
		return "", nil, errors.New("it comes from a pipe or the command line, not from a file")
	}
	for _, refusal := range refusals {
		for _, ending := range refusal.endings {
			if strings.HasSuffix(name, ending) || strings.Contains(name, ending+"/") && !vfs.IsFile(t, name) {
				return "", nil, declined(name, errors.New(refusal.why))
			}
		}
	}
	// Not vfs.IsTemplate: a "values.yaml.prod" that was read as plain YAML is just that.
	if vfs.HasTemplateExtension(name) || t.chartOfTemplate(name) != "" {
		return "", nil, declined(name, errors.New("it is a template"))
	}
	resolved, err := t.resolve(name)
	if err == nil && t.originals[resolved] == nil {
		var data []byte
		if data, err = t.FS.ReadFile(resolved); err == nil && vfs.HasSOPSChecksum(vfs.Decode(data)) {
			err = errors.New("it is encrypted with SOPS, and would no longer decrypt; edit it with `sops`")
		} else if err == nil {
			t.originals[resolved] = edit.Open(data)
			t.digests[crc32.ChecksumIEEE(t.originals[resolved].Bytes())] = true
		}
	}
	if err != nil {
		return "", nil, declined(name, err)
	}
	return resolved, t.file(resolved), nil
}

func declined(name string, err error) error {
	return fmt.Errorf("cannot edit %s: %s", name, model.Cause(err))
}

func (t *tree) file(name string) *edit.File {
	if file := t.edited[name]; file != nil {
		return file
	}
	return t.originals[name]
}

// chartOfTemplate gives the folder of the chart among whose templates a file is, or "".
func (t *tree) chartOfTemplate(name string) string {
	for dir := path.Dir(name); dir != path.Dir(dir); dir = path.Dir(dir) {
		if chart := path.Dir(dir); path.Base(dir) == "templates" && (vfs.IsFile(t, path.Join(chart, "Chart.yaml")) || !vfs.IsDir(t, chart)) {
			return chart
		}
	}
	return ""
}

// with gives the tree after some steps.
func (t *tree) with(steps plan) (*tree, error) {
	byFile := map[string][]edit.Change{}
	for _, c := range steps.changes() {
		byFile[c.file] = append(byFile[c.file], c.Change)
	}
	next := *t
	next.edited = maps.Clone(t.edited)
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		file, err := t.file(name).Apply(byFile[name]...)
		if err != nil {
			return nil, declined(name, err)
		}
		next.edited[name] = file
	}
	return &next, nil
}

func (t *tree) changed() (files []File) {
	for _, name := range slices.Sorted(maps.Keys(t.edited)) {
		files = append(files, File{Name: name, Old: t.originals[name].Bytes(), New: t.edited[name].Bytes()})
	}
	return files
}

// placeOf finds the line of a change that has been made.
func (t *tree) placeOf(c change) model.Location {
	at := slices.Clone(c.Path)
	switch last := len(at) - 1; c.Op {
	case edit.Rename:
		at[last].Key = c.Text
	case edit.Move:
		at = append(slices.Clone(c.To), at[last])
	case edit.Add:
		added := edit.Step{Key: c.Value.Children[0].Key}
		if list := t.file(c.file).Node(at); list.Is(source.List) {
			added.Index = len(list.Children) - len(c.Value.Children)
		}
		at = append(at, added)
	}
	for ; len(at) > 0; at = at[:len(at)-1] { // a later change may have renamed it
		if n := t.file(c.file).Node(at); n != nil {
			return model.Location{File: c.file, Line: n.Line()}
		}
	}
	return model.Location{File: c.file}
}
