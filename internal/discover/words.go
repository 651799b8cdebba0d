package discover

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"
)

// stages gives one spelling for each word that names an environment.
var stages = map[string]string{
	"prod": "prod", "production": "prod", "prd": "prod",
	"staging": "staging", "stage": "staging", "stg": "staging",
	"dev": "dev", "development": "dev", "develop": "dev",
	"test": "test", "testing": "test", "tst": "test",
	"sandbox": "sandbox", "sbox": "sandbox", "sbx": "sandbox",
	"preprod": "preprod", "nonprod": "nonprod", "qa": "qa", "uat": "uat",
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// The words of common repository layouts.
var (
	// fillerWords say nothing of which cluster is meant: "eks-prod-cluster" and "values-prod.yaml" both mean "prod".
	fillerWords = wordSet(`cluster clusters eks gke aks k8s kube kubernetes values config env envs environment environments
		yaml yml json jsonnet gotmpl tfvars tf hcl terraform opentofu tofu terragrunt eksctl kops talos talconfig infra infrastructure iac
		flux argo argocd gitops helm helmfile kustomize overlay overlays app apps manifests deploy system modules module live nodes ks`)
	// contrastWords are the filler words that do name a cluster where they are all that sets it apart, as eks does beside gke.
	contrastWords = wordSet("eks gke aks live")
	// blockLabels are the usual labels of a Terraform block, when there is only one of its type.
	blockLabels = wordSet("this main default primary example")
	// sharedWords mark what serves several clusters.
	sharedWords = wordSet("base bases common shared global all components templates template defaults")
	// trialWords name a folder for tests or for local work.
	trialWords = wordSet("test tests testing testdata e2e integration ci hack kind local dev development demo")
	// retiredWords name a folder of files that are no longer applied.
	retiredWords = wordSet("archive archived archives attic deprecated disabled old retired unused")
	// collectionWords name a folder with one self-contained example in each of its folders.
	collectionWords = wordSet("examples example samples sample demos blueprints tutorials recipes labs patterns quickstarts")
	// infrastructureWords name the folder of an example in which its cluster is declared.
	infrastructureWords = wordSet("terraform tf opentofu infra infrastructure iac cluster eksctl")
	// environmentFolders have one folder for each environment, which may or may not be a cluster.
	environmentFolders = wordSet("environments envs env overlays")
)

// clustersFolder has one folder for each cluster.
const clustersFolder = "clusters"

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("-_. ", r) })
}

// plainWordsOf gives a name's words with one spelling for each environment. "pre-prod" is one word, and is not "prod".
func plainWordsOf(name string) []string {
	var words []string
	for _, word := range wordsOf(name) {
		word = cmp.Or(stages[word], word)
		if last := len(words) - 1; last >= 0 && isStage(words[last]+word) {
			words[last] += word
		} else {
			words = append(words, word)
		}
	}
	return words
}

// withoutFillers gives "prod" for "nodes-prod". A name of nothing but filler words stays as it is.
func withoutFillers(name string) string {
	words := wordsOf(name)
	kept := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return fillerWords[word] })
	if len(kept) == 0 || len(kept) == len(words) {
		return name
	}
	return strings.Join(kept, "-")
}

func hasWord(name string, set map[string]bool) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool { return set[word] })
}

// label is a name as a sorted set of the words that tell clusters apart.
type label []string

func (m *Map) labelOf(name string) label {
	l, known := m.labels[name]
	if !known {
		l = slices.DeleteFunc(plainWordsOf(name), func(word string) bool { return fillerWords[word] })
		slices.Sort(l)
		l = slices.Compact(l)
		m.labels[name] = l
	}
	return l
}

func (m *Map) labelsOf(parts []string) []label {
	labels := make([]label, len(parts))
	for i, part := range parts {
		labels[i] = m.labelOf(part)
	}
	return labels
}

func (l label) key() string { return strings.Join(l, "-") }

func isStage(word string) bool { return stages[word] != "" }

// exactLikeness is more than any number of shared words.
const exactLikeness = 10

// likeness rates how surely two labels mean one cluster. One within the other counts only if it is an environment or has
// several words: "prod" fits "shop-prod", but the folder core-dns says nothing of the cluster core.
func (l label) likeness(other label) int {
	if len(l) > len(other) {
		l, other = other, l
	}
	switch {
	case len(l) == 0 || slices.ContainsFunc(l, func(word string) bool { return !slices.Contains(other, word) }):
		return 0
	case len(l) == len(other):
		return exactLikeness + len(l)
	case len(l) > 1 || isStage(l[0]):
		return len(l)
	default:
		return 0
	}
}

func stagesOf(labels []label) []string {
	var found []string
	for _, l := range labels {
		for _, word := range l {
			if isStage(word) {
				found = append(found, word)
			}
		}
	}
	return found
}

// otherStage reports whether both sides name an environment, and never the same.
func otherStage(a, b []label) bool {
	ours, theirs := stagesOf(a), stagesOf(b)
	return len(ours) > 0 && len(theirs) > 0 && !slices.ContainsFunc(ours, func(stage string) bool { return slices.Contains(theirs, stage) })
}

func partsOf(name string) []string {
	return slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool { return part == "" || part == "." || part == ".." })
}

// stem gives a file's name without its folder and the extensions of configuration files.
func stem(name string) string {
	base := path.Base(name)
	for _, extension := range []string{".gotmpl", ".json", ".jsonnet", ".yaml", ".yml", ".tfvars", ".txt"} {
		base = strings.TrimSuffix(base, extension)
	}
	return base
}

// folderOf gives the folder of a file, or the name itself if it looks like a folder.
func folderOf(name string) string {
	if stem(name) != path.Base(name) || path.Ext(name) == ".tf" {
		return path.Dir(name)
	}
	return name
}

// IsScaffold reports whether a file is, by its name, only what new clusters' files are copied from, as template.jsonnet is.
func IsScaffold(name string) bool {
	words := slices.DeleteFunc(wordsOf(path.Base(name)), func(word string) bool { return fillerWords[word] })
	return len(words) == 1 && slices.Contains([]string{"template", "example", "sample"}, words[0])
}

// outwards yields a path, and then each folder that it spells out: a/b/c, a/b and a.
func outwards(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := len(name); end > 0 && yield(name[:end]); {
			end = strings.LastIndexByte(name[:end], '/')
		}
	}
}
