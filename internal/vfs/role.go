package vfs

import (
	"path"
	"slices"
	"strings"

	"github.com/placelint/placelint/internal/lazy"
)

// role says which reader a file is for, judged by its name alone.
type role uint8

const (
	unrelated role = iota
	documentFile
	chartFile
	chartPackage
	kustomizationFile
	helmfileFile
	terraformFile
)

var (
	skippedFolders = []string{".git", "node_modules", ".terraform", ".terragrunt-cache"}
	// chartFolders are the folders of a chart that only Helm can read, so the walk does not enter them.
	chartFolders = []string{"templates", "charts", "crds", "files", "ci"}

	roleByName = map[string]role{
		"Chart.yaml":         chartFile,
		"kustomization.yaml": kustomizationFile, "kustomization.yml": kustomizationFile, "Kustomization": kustomizationFile,
		"helmfile.yaml": helmfileFile, "helmfile.yaml.gotmpl": helmfileFile,
		"helmfile.yml": helmfileFile, "helmfile.yml.gotmpl": helmfileFile,
		"terragrunt.hcl":  terraformFile,
		".placelint.yaml": unrelated, ".placelint.yml": unrelated,
	}
	roleByExtension = map[string]role{
		".yaml": documentFile, ".yml": documentFile, ".json": documentFile, ".txt": documentFile, ".tfstate": documentFile,
		".jsonnet": documentFile, ".tf": terraformFile, ".tofu": terraformFile,
	}
	// packageName is what `helm package` writes: the chart's name and version.
	packageName = lazy.Regexp(`-v?\d+\.\d+\.\d+.*\.tgz$`)
)

func roleOf(name string) role {
	dir, base := path.Split(name)
	if role, ok := roleByName[base]; ok {
		return role
	}
	base = strings.ToLower(base)
	extension := path.Ext(base)
	switch {
	case path.Base(dir) == "helmfile.d" && isYAML(strings.TrimSuffix(base, ".gotmpl")):
		return helmfileFile
	case IsTerraformJSON(base):
		return terraformFile
	case extension == ".tgz" && packageName().MatchString(base):
		return chartPackage
	default:
		return roleByExtension[extension]
	}
}

func isYAML(base string) bool {
	return strings.HasSuffix(base, ".yaml") || strings.HasSuffix(base, ".yml")
}

// belongsToChart reports whether an entry of a chart's folder is left to Helm.
func belongsToChart(base string, isDir bool) bool {
	if isDir {
		return slices.Contains(chartFolders, base)
	}
	return strings.HasPrefix(base, "Chart.") || strings.HasPrefix(base, "values") && (isYAML(base) || base == "values.schema.json")
}

// namesItsFolder reports whether naming a file means the chart, overlay or Terraform configuration around it.
func namesItsFolder(base string) bool {
	role := roleOf(base)
	return role != unrelated && role != documentFile && role != chartPackage
}

// IsKustomization reports whether a file has one of the names that Kustomize looks for.
func IsKustomization(name string) bool {
	return strings.Contains(name, "zation") && roleByName[path.Base(name)] == kustomizationFile
}

// IsTerraformJSON reports whether a file is a part of a Terraform or OpenTofu configuration that is written as JSON.
func IsTerraformJSON(name string) bool {
	return strings.HasSuffix(name, ".tf.json") || strings.HasSuffix(name, ".tofu.json")
}

// IsHelmfile reports whether a file has a name or a folder that helmfile looks for.
func IsHelmfile(name string) bool {
	return strings.Contains(name, "helmfile") && roleOf(name) == helmfileFile
}

var (
	templateExtensions = []string{
		".j2", ".jinja", ".jinja2", ".tpl", ".tmpl", ".templ", ".tftpl", ".gotmpl", ".gotpl", ".gtpl", ".ctmpl", ".template", ".erb", ".envsubst", ".subst",
		".mustache", ".hbs", ".handlebars", ".liquid", ".ejs", ".njk", ".mako", ".ftl", ".twig", ".eex", ".in",
	}
	// copyExtensions follow ".yaml" in the name of a file that is not used as it is, or that only describes another.
	copyExtensions = []string{
		".bak", ".backup", ".old", ".orig", ".rej", ".swp", ".swo", ".tmp", ".disabled", ".off", ".example", ".sample", ".golden", ".snap",
		".gz", ".xz", ".bz2", ".zst", ".zip", ".enc", ".gpg", ".age", ".asc", ".sig", ".sha256", ".md", ".patch", ".diff", ".go", ".lock",
	}
	sourceExtensions = []string{".tf", ".tofu", ".tfvars", ".hcl", ".jsonnet", ".libsonnet", ".toml", ".jsonc", ".json5", ".jsonl", ".ndjson", ".kyaml"}
)

// HasTemplateExtension reports whether a file's extension is that of a template language: "web.yaml.j2".
func HasTemplateExtension(name string) bool {
	return slices.Contains(templateExtensions, strings.ToLower(path.Ext(name)))
}

// IsTemplate reports whether a file's extension is that of a template language, or any further one after ".yaml" that
// does not mark a copy: "web.yaml.j2", "web.yaml.dist".
func IsTemplate(name string) bool {
	if isYAML(name) {
		return false
	}
	extension := path.Ext(name)
	stem, extension := name[:len(name)-len(extension)], strings.ToLower(extension)
	return HasTemplateExtension(name) ||
		isYAML(stem) && roleByExtension[extension] == unrelated && !slices.Contains(copyExtensions, extension)
}

// IsSource reports whether a file belongs in Found.Sources: it is a template, or in a language other than YAML and JSON.
func IsSource(name string) bool {
	return IsTemplate(name) || slices.Contains(sourceExtensions, strings.ToLower(path.Ext(name))) || IsTerraformJSON(name)
}

// ArchiveOf gives the packaged chart that holds a file such as "db-1.0.0.tgz/values.yaml", or "" if none does.
func ArchiveOf(files FS, name string) string {
	for dir := path.Dir(name); dir != path.Dir(dir); dir = path.Dir(dir) {
		if strings.EqualFold(path.Ext(dir), ".tgz") && IsFile(files, dir) {
			return dir
		}
	}
	return ""
}
