package terraform

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/placelint/placelint/internal/source"
	"github.com/placelint/placelint/internal/vfs"
	"github.com/placelint/placelint/internal/workspace"
)

type files = map[string]string

func folders(contents files) (dirs []string) {
	for name := range maps.Keys(contents) {
		if isConfiguration(name) || path.Base(name) == unitFile {
			dirs = append(dirs, path.Dir(name))
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

func summary(out Output) string {
	var lines []string
	for _, d := range out.Documents {
		lines = append(lines, fmt.Sprintf("%s %s %s", d.Origin, d.Root.Get(AddressField).Text(), show(d.Root)))
	}
	for _, finding := range out.Findings {
		lines = append(lines, fmt.Sprintf("%s %s:%d", finding.Rule, finding.Location.File, finding.Location.Line))
	}
	for _, skipped := range out.Skipped {
		lines = append(lines, "skipped "+skipped.File)
	}
	if len(out.Partial) > 0 {
		lines = append(lines, "partial")
	}
	return strings.Join(lines, "; ")
}

const poolOfX = "variable \"x\" {}\nresource \"pool\" \"p\" { x = var.x }\n"

func TestRender(t *testing.T) {
	for _, test := range []struct {
		name  string
		files files
		want  string
	}{
		{"count and for_each make instances, and data blocks none", files{"main.tf": `
resource "pool" "a" {
  count = 2
  x     = count.index
}
resource "pool" "b" {
  for_each = toset(["k"])
  x        = each.value
}
resource "pool" "c" { count = 0 }
data "pool" "d" {}`}, `. pool.a[0] {x:0}; . pool.a[1] {x:1}; . pool.b["k"] {x:k}`},
		{"an unknown for_each leaves one instance and a partial result", files{"main.tf": `
resource "pool" "a" {
  for_each = data.http.x.body
  x        = [1, each.key]
}`}, ". pool.a {x:[1 ?]}; partial"},
		{"an unknown condition leaves instances that may not exist, and no others", files{"main.tf": `
module "m" {
  source = "./m"
  pools  = var.u ? [{ name = "a" }] : [{ name = "a" }, { name = "b", size = 2 }]
}
resource "pool" "s" {
  for_each = toset(var.u ? ["k"] : [])
  x        = each.value
}`, "m/main.tf": `
variable "pools" { type = list(object({ name = string, size = optional(number, 1) })) }
resource "pool" "p" {
  for_each = { for i, pool in var.pools : pool.name => [i, pool.size] }
  x        = each.value
}`}, `. module.m.pool.p["a"] {x:[? 1]}; . module.m.pool.p["b"] {x:[? 2]}; . pool.s["k"] {x:k}; partial`},
		{"objects that are written to a file count, unless the file is on disk", files{"old.yaml": "", "main.tf": `
resource "local_file" "objects" {
  for_each = toset(["new.yaml", "old.yaml", "apply.sh"])
  filename = "${path.module}/${each.key}"
  content  = "apiVersion: v1\nkind: Pod\nname: ${each.key}"
}
resource "local_file" "other" {
  filename = "key"
  content  = tls_private_key.k.pem
}`}, ".  {apiVersion:v1 kind:Pod name:new.yaml}"},
		{"dynamic blocks join the written ones", files{"main.tf": `
resource "pool" "a" {
  t { k = 1 }
  dynamic "t" {
    for_each = { a = 2 }
    iterator = it
    content { k = "${it.key}${it.value}" }
  }
  dynamic "t" {
    for_each = data.http.x.body
    content { k = t.value }
  }
}`}, ". pool.a {t:[{k:1} {k:a2} ?]}"},
		{"types convert values and fill in optional attributes", files{"main.tf": `
variable "x" {
  type    = map(object({ n = number, o = optional(object({ on = optional(bool, true) }), {}), s = optional(set(string)) }))
  default = { a = { n = "1", extra = 1 }, b = { n = 2, s = ["b", "a", "b"] } }
}
resource "pool" "p" { x = var.x }`}, ". pool.p {x:{a:{n:1 o:{on:true} s:null} b:{n:2 o:{on:true} s:[a b]}}}"},
		{"the last automatic variable file wins", files{"main.tf": poolOfX, "terraform.tfvars": "x = 1", "a.auto.tfvars": "x = 2",
			"b.auto.tfvars.json": `{"x": "${3}"}`, "other.tfvars": "x = 4"}, ". pool.p {x:${3}}"},
		{"a broken variable file makes variables unknown", files{"main.tf": poolOfX, "terraform.tfvars": "x = 1", "a.auto.tfvars": "\nx = ="},
			". pool.p {x:?}; unreadable-input a.auto.tfvars:2; partial"},
		{"written arguments of other resources are known", files{"main.tf": `
resource "other" "o" {
  count = 1
  name  = "n"
  b { c = 1 }
}
resource "pool" "p" { x = [other.o[0].name, other.o[*].b[0].c, other.o[0].arn] }`}, ". pool.p {x:[n [1] ?]}"},
		{"an absolute path ends in the folder's name, and still leads to its files", files{"envs/prod/name": "n", "envs/prod/main.tf": `resource "pool" "p" {
  x = [basename(abspath(path.module)), basename(abspath(path.root)), basename(path.cwd), basename(abspath("..")), basename(dirname(path.cwd))]
  y = [file("${abspath(path.module)}/name"), file(abspath("name")), basename(abspath("../.."))]
}`}, "envs/prod pool.p {x:[prod prod prod envs envs] y:[n n ?]}"},
		{"the top folder's name is unknown", files{"name": "n", "main.tf": `resource "pool" "p" {
  x = [basename(path.cwd), basename(abspath(path.root)), file("${path.cwd}/name")]
}`}, ". pool.p {x:[? ? n]}"},
		{"a module's absolute path is its own", files{
			"prod/main.tf": `module "m" { source = "../mod" }`,
			"mod/main.tf":  `resource "pool" "p" { x = [basename(abspath(path.module)), basename(abspath(path.root))] }`}, "prod module.m.pool.p {x:[mod prod]}"},
		{"locals in a cycle are unknown", files{"main.tf": "locals {\n a = local.b\n b = local.a\n}\nresource \"pool\" \"p\" { x = local.a }"}, ". pool.p {x:?}"},
		{"an override replaces arguments, and blocks by type", files{
			"a_override.tf": "resource \"pool\" \"p\" {\n x = 2\n t { k = 3 }\n}",
			"main.tf":       "resource \"pool\" \"p\" {\n x = 1\n y = 1\n t { k = 1 }\n t { k = 2 }\n}"}, ". pool.p {t:[{k:3}] x:2 y:1}"},
		{"a .tofu file takes the place of its .tf file", files{"main.tf": `resource "pool" "a" {}`, "main.tofu": `resource "pool" "b" {}`}, ". pool.b {}"},
		{"a called module is evaluated for each caller and not alone", files{
			"prod/main.tf": "module \"m\" {\n source = \"../mod\"\n x = module.names.out\n}\nmodule \"names\" { source = \"../names\" }",
			"test/main.tf": "module \"m\" {\n source = \"../mod\"\n for_each = { k = 2 }\n x = each.value\n}",
			"names/out.tf": `output "out" { value = file("${path.module}/name") }`, "names/name": "n", "mod/main.tf": poolOfX},
			`prod module.m.pool.p {x:n}; test module.m["k"].pool.p {x:2}`},
		{"a null input falls back to the default if the variable is not nullable", files{
			"main.tf":   "module \"m\" {\n source = \"./m\"\n x = null\n}",
			"m/main.tf": "variable \"x\" {\n default = 1\n nullable = false\n}\nresource \"pool\" \"p\" { x = var.x }"}, ". module.m.pool.p {x:1}"},
		{"modules in a cycle are read once", files{
			"a/main.tf": "module \"b\" { source = \"../b\" }\nresource \"pool\" \"p\" {}", "b/main.tf": `module "a" { source = "../a" }`},
			"a pool.p {}; skipped b/main.tf; partial"},
		{"a missing module is listed", files{"main.tf": `module "m" { source = "./gone" }`}, "skipped main.tf; partial"},
		{"a module from git is named as in the registry", files{"main.tf": `module "m" { source = "git::https://github.com/acme/terraform-aws-pools.git?ref=v2.1.0" }`},
			". module.m {version:2.1.0}"},
		{"a remote module that may be a cluster is listed", files{"a.tf": `module "a" { source = "acme/eks-cluster/aws" }`, "b.tf": `module "b" { source = "acme/vpc/aws" }`},
			"skipped a.tf; partial"},
		{"JSON syntax has templates, blocks and types", files{"main.tf.json": `{"//": "", "variable": {"x": {"type": "set(string)", "default": ["b", "a"]}},
"resource": [{"pool": {"p": {"//": "", "x_y": "${var.x}", "taint": {"k": 1}, "dynamic": {"taint": {"for_each": [2], "content": {"k": "${taint.value}"}}}}}}]}`,
			"other.tf": `resource "pool" "q" { count = 0 }`}, ". pool.p {taint:[{k:1} {k:2}] x_y:[a b]}"},
		{"a broken file beside a pool is a finding, and the rest is read", files{"main.tf": poolOfX, "bad.tf": "\nlocals {\n a = \n}"},
			". pool.p {x:?}; unreadable-input bad.tf:3; partial"},
		{"a broken file with a release is a finding", files{"main.tf": `resource "helm_release" "r" {`}, "unreadable-input main.tf:1"},
		{"so is one with a workload", files{"main.tf": `resource "kubernetes_deployment_v1" "d" {`}, "unreadable-input main.tf:1"},
		{"a broken file without pools or pods is skipped", files{"main.tf": `resource "kubectl_manifest" "m" {`}, "skipped main.tf"},
		{"another tool's template raises nothing", files{"main.tf": "{% if x %}\nresource \"pool\" \"p\" {}\n{% endif %}"}, "skipped main.tf; partial"},
		{"Windows line ends and a byte order mark are read", files{"main.tf": "\ufeffresource \"pool\" \"p\" {\r\n x = \"é\"\r\n}\r\n"}, ". pool.p {x:é}"},
		{"a manifest out of sight may hold pools", files{"main.tf": `resource "kubectl_manifest" "m" { yaml_body = var.u }`}, "skipped main.tf; partial"},
		{"one that is named after CRDs holds none", files{"main.tf": `resource "kubectl_manifest" "gateway_crds" { yaml_body = var.u }`}, "skipped main.tf"},
		{"a manifest keeps what is known", files{"main.tf": "resource \"kubectl_manifest\" \"m\" {\n yaml_body = <<-E\n  kind: NodePool\n  a: x-${aws_vpc.v.id}\n  E\n}"},
			".  {kind:NodePool a:x-${UNKNOWN}}"},
		{"a manifest with unknown lines is not guessed at", files{"main.tf": "resource \"kubectl_manifest\" \"m\" {\n yaml_body = <<E\nkind: NodePool\n%{ if var.u ~}\na: 1\n%{ endif ~}\nb: 2\nE\n}"},
			"skipped main.tf; partial"},
		{"a broken manifest is a finding at its line", files{"main.tf": "resource \"kubectl_manifest\" \"m\" {\n yaml_body = <<E\nkind: NodePool\na: b: c\nE\n}"},
			"unreadable-input main.tf:4; partial"},
		{"manifests come from objects and files, and Secrets stay out", files{"all.yaml": "kind: A\n---\nkind: Secret\n", "main.tf": `
resource "kubernetes_manifest" "a" { manifest = { kind = "B", x = var.u } }
data "kubectl_file_documents" "d" { content = file("all.yaml") }
resource "kubectl_manifest" "b" {
  for_each  = data.kubectl_file_documents.d.manifests
  yaml_body = each.value
}`}, ".  {kind:B x:${UNKNOWN}}; .  {kind:A}"},
		{"the provider's data sources render templates", files{"k/a.yaml": "kind: ${k}", "main.tf": `
data "kubectl_path_documents" "d" {
  pattern = "${path.module}/k/*.yaml"
  vars    = { k = "A" }
}
data "template_file" "t" {
  template = file("k/a.yaml")
  vars     = { k = "B" }
}
resource "kubectl_manifest" "m" {
  for_each  = toset(concat(data.kubectl_path_documents.d.documents, [data.template_file.t.rendered]))
  yaml_body = each.value
}`}, ".  {kind:A}; .  {kind:B}"},
		{"a release has its values parsed and its secrets hidden", files{"charts/c/Chart.yaml": "", "v.yaml": "a: 1", "main.tf": `
resource "helm_release" "r" {
  name   = "r"
  chart  = "${path.module}/charts/c"
  values = [file("v.yaml"), yamlencode({ b = var.u }), var.u, ""]
  set    = [{ name = "c", value = 1 }]
  set_sensitive {
    name  = "d"
    value = "secret"
  }
}`}, ". helm_release.r {chart:./charts/c chart_path:charts/c name:r set:[{name:c value:1} {name:d value:?}] values:[{a:1} {b:?} ?]}"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := summary(mustRender(t, test.files, folders(test.files))); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestValuesPointAtWhereTheyWereWritten(t *testing.T) {
	out := mustRender(t, files{
		"prod.tfvars": "pools = {\n  db = {\n    taints = [\n      { key = \"dedicated\" },\n    ]\n  }\n}\n",
		"pool.tpl":    "kind: B\n%{ for k in keys ~}\n${k}:\n  deep: 1\n%{ endfor ~}\nlast: 1\n",
		"main.tf": `variable "pools" {
  type = map(object({ taints = list(object({ key = string, effect = optional(string, "NO_SCHEDULE") })) }))
}
locals { common = { env = "prod" } }
resource "pool" "p" {
  for_each = var.pools
  labels   = merge(local.common, { pool = "x-${each.key}" })
  dynamic "taint" {
    for_each = concat([], each.value.taints)
    content {
      key    = taint.value.key
      effect = taint.value.effect
    }
  }
}
resource "kubectl_manifest" "a" {
  yaml_body = <<-YAML
    kind: A
    name: ${local.common.env}
    spec:
      deep: 1
  YAML
}
resource "kubectl_manifest" "b" { yaml_body = templatefile("pool.tpl", { keys = ["a", "b"] }) }
`}, []string{"."}, "prod.tfvars")
	pool, heredoc, template := out.Documents[0].Root, out.Documents[1].Root, out.Documents[2].Root
	for want, n := range map[string]*source.Node{
		"prod.tfvars:4:9": pool.Get("taint").Items()[0].Get("key"),
		"main.tf:2:86":    pool.Get("taint").Items()[0].Get("effect"),
		"main.tf:4:21":    pool.Get("labels", "env"),
		"main.tf:7:36":    pool.Get("labels", "pool"),
		"main.tf:18:5":    heredoc.Get("kind"),
		"main.tf:19:5":    heredoc.Get("name"),
		"main.tf:21:7":    heredoc.Get("spec", "deep"),
		"pool.tpl:4:3":    template.Get("b", "deep"),
		"pool.tpl:6:1":    template.Get("last"),
	} {
		if got := n.Location().String(); got != want {
			t.Errorf("%s is at %s, want %s", show(n), got, want)
		}
	}
}

func TestABadVariableFileIsAnError(t *testing.T) {
	for name, want := range map[string]string{"gone.tfvars": "gone.tfvars: the variable file cannot be read", "bad.tfvars": "bad.tfvars:2:"} {
		_, err := renderPools(t.Context(), vfs.Memory(files{"bad.tfvars": "\nx = ="}), Input{VarFiles: []string{name}})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRunawayConfigurationsAreRefused(t *testing.T) {
	pool := func(x string) string { return "resource \"pool\" \"p\" {\n x = " + x + "\n}\n" }
	chain := func(n int, step string) string {
		text := "locals {\n a0 = \"x\"\n"
		for i := range n {
			text += fmt.Sprintf(" a%d = %s\n", i+1, strings.ReplaceAll(step, "@", fmt.Sprint("local.a", i)))
		}
		return text + "}\n" + pool(fmt.Sprint("local.a", n))
	}
	deep, wide := files{}, files{"m40/main.tf": `resource "pool" "p" { count = 0 }`}
	for i := range 210 {
		deep[fmt.Sprintf("m%d/main.tf", i)] = fmt.Sprintf(`module "m" { source = "../m%d" }`, i+1)
	}
	for i := range 40 {
		wide[fmt.Sprintf("m%d/main.tf", i)] = fmt.Sprintf("module \"m\" {\n count = 2\n source = \"../m%d\"\n}", i+1)
	}
	for _, test := range []struct {
		name  string
		files files
		want  string
	}{
		{"deep brackets", files{"main.tf": pool(strings.Repeat("[", 5000) + strings.Repeat("]", 5000))}, "nested more than 200 deep"},
		{"a chain of operators", files{"main.tf": pool(strings.Repeat("!", 5000) + "true")}, "nested more than 200 deep"},
		{"deep directives", files{"main.tf": pool(`"` + strings.Repeat("%{ if true }", 5000) + `"`)}, "nested more than 200 deep"},
		{"deep JSON", files{"a.tf": pool("1"), "main.tf.json": `{"locals": ` + strings.Repeat("[", 5000)}, "nested more than 200 deep"},
		{"deep values", files{"main.tf": chain(300, "[@]")}, "nested more than 200 deep"},
		{"a long chain of references", files{"main.tf": chain(3000, "@")}, "more than 2000 deep"},
		{"a list that doubles", files{"main.tf": chain(60, "concat([@], [@])")}, "too large"},
		{"a text that doubles", files{"main.tf": chain(60, `"${@}${@}"`)}, "too large"},
		{"nested loops", files{"main.tf": pool(`[for a in range(999) : [for b in range(999) : [for c in range(999) : 1 if false]]]`)}, "expands to more than"},
		{"a huge count", files{"main.tf": `resource "pool" "p" { count = 1e9 }`}, "from 0 to 10000"},
		{"deep modules", deep, "nested more than 200 deep"},
		{"modules that double", wide, "expands to more than"},
		{"a flood of operators", files{"main.tf": pool(strings.Repeat("!", maxSymbols) + "true")}, "more than 500000 symbols"},
		{"a huge file", files{"main.tf": strings.Repeat(" ", maxFileSize+1)}, "larger than 8 MiB"},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := &Renderer{Wants: wantPools}
			if test.want == "expands to more than" {
				r.maxWork = maxWork / 100 // to be quick
			}
			out, err := r.Render(t.Context(), workspace.Of(vfs.Memory(test.files)), Input{Dirs: folders(test.files)})
			said := fmt.Sprint(out.Partial, out.Remarks, err)
			for _, d := range out.Documents {
				d.Root.Walk(func(n *source.Node) {
					if n.Is(source.Unknown) && len(said) < 1000 {
						said += n.Value
					}
				})
			}
			if !strings.Contains(said, test.want) {
				t.Errorf("got %.300s, want %q", said, test.want)
			}
		})
	}
}

func TestFilesOutsideTheRepositoryAreNotRead(t *testing.T) {
	dir := t.TempDir()
	secret, repository := filepath.Join(dir, "secret"), filepath.Join(dir, "repository")
	text := fmt.Sprintf("resource \"pool\" \"p\" { x = [file(%q), file(\"../secret\"), file(\"link\"), templatefile(\"link\", {}), fileset(\"..\", \"*\")] }\n", secret)
	err := errors.Join(os.MkdirAll(filepath.Join(repository, ".git"), 0o755), os.WriteFile(secret, []byte("secret"), 0o600),
		os.Symlink(secret, filepath.Join(repository, "link")), os.WriteFile(filepath.Join(repository, "main.tf"), []byte(text), 0o600))
	disk, diskErr := vfs.NewDisk(repository)
	if err = errors.Join(err, diskErr); err != nil {
		t.Fatal(err)
	}
	out, err := renderPools(t.Context(), disk, here)
	if got, want := summary(out), ". pool.p {x:[? ? ? ? [?]]}"; err != nil || got != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

// hooked is an FS that calls a function when the file "hook" is read.
type hooked struct {
	vfs.FS
	hook func()
}

func (h hooked) ReadFile(name string) ([]byte, error) {
	if name == "hook" {
		h.hook()
	}
	return h.FS.ReadFile(name)
}

func TestAnEvaluationCanBeCutShort(t *testing.T) {
	memory := vfs.Memory(files{"hook": "", "main.tf": `resource "pool" "p" { x = [file("hook"), [for a in range(999) : a]] }`})
	t.Run("cancelling is an error", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := renderPools(ctx, hooked{memory, cancel}, here); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
	t.Run("the time limit makes the result partial", func(t *testing.T) {
		ctx, cancel := context.WithCancelCause(t.Context())
		slow := workspace.Of(hooked{memory, func() { cancel(errors.New("too slow")) }})
		if out, err := poolRenderer.render(ctx, slow, here); err != nil || out.Partial == nil || !strings.Contains(fmt.Sprint(out.Skipped), "too slow") {
			t.Errorf("got %v, %v", out.Partial, err)
		}
	})
	t.Run("a panic makes the result partial", func(t *testing.T) {
		out, err := renderPools(t.Context(), hooked{memory, func() { panic("fault") }}, here)
		if err != nil || out.Partial == nil || !strings.Contains(fmt.Sprint(out.Skipped), "fault") {
			t.Errorf("got %v, %v", out.Partial, err)
		}
	})
}
