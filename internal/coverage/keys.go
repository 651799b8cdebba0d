package coverage

import (
	"strings"

	"github.com/placelint/placelint/internal/needle"
)

// key is a word in a text that may name a placement setting.
type key struct {
	start, end int
	form       form
}

// endings are those of the keys, in lower case and without separators. So "node_tolerations" and "extraTolerations" both count.
var endings = []struct {
	text string
	form form
}{
	{"tolerations", tolerations}, {"toleration", tolerations}, {"tolerationkeys", tolerations},
	{"nodeselector", nodeSelector}, {"nodeselectors", nodeSelector},
	{"nodeaffinity", nodeAffinity}, {"nodeaffinitypreset", nodeAffinity}, {"nodeselectorterms", nodeAffinity},
	{"taints", taints}, {"taint", taints},
}

// suffixes may follow an ending, as in "tolerationsJson". They say how a setting is written, and not what it is.
var suffixes = []string{"json", "yaml", "list", "map", "string", "labels", "override", "overrides", "mixin"}

// stems give a key away. One may start with the dot before the key, so a word is taken from its second byte. Every byte of a
// repository is searched for them.
var stems = needle.OfAnyCase("olera", "esele", "_sele", "-sele", ".sele", "affin", "taint", "kind:", `kind"`, `kind\`, "kind'", "kind ")

// appendKeys adds the words that end like a placement key, and the `kind` of each object that is a declaration.
func appendKeys(keys []key, text string) []key {
	for from := 0; ; {
		i := stems.Index(text[from:])
		if i < 0 {
			return keys
		}
		k := key{start: skipBack(text, from+i+1, isWordByte), end: skip(text, from+i+1, isWordByte)}
		if word := text[k.start:k.end]; word == "kind" {
			k.form = declaredBy(firstWord(text[k.end:min(k.end+maxLookAround, len(text))]))
		} else if strings.HasSuffix(text[:k.start], ".node.") { // spark.kubernetes.node.selector.KEY
			k.form = formOf("node" + word)
		} else {
			k.form = formOf(word)
		}
		if from = k.end; k.form != noForm {
			keys = append(keys, k)
		}
	}
}

// formOf gives the form of the setting that a key names, or noForm.
func formOf(name string) form {
	for _, suffix := range suffixes {
		if cut := len(name) - len(suffix); cut > 0 && name[len(name)-1]|0x20 == suffix[len(suffix)-1] && strings.EqualFold(name[cut:], suffix) {
			name = name[:cut]
			break
		}
	}
	for _, ending := range endings {
		if endsLike(name, ending.text) {
			return ending.form
		}
	}
	return noForm
}

// endsLike is strings.HasSuffix, ignoring the name's case, hyphens and underscores.
func endsLike(name, ending string) bool {
	if len(name) < len(ending) {
		return false
	}
	for i := len(name) - 1; i >= 0 && ending != ""; i-- {
		if name[i] == '-' || name[i] == '_' {
			continue
		}
		if name[i]|0x20 != ending[len(ending)-1] {
			return false
		}
		ending = ending[:len(ending)-1]
	}
	return ending == ""
}

// poolEndings end the kinds and Terraform types that declare nodes, whoever defines them.
var poolEndings = []string{
	"nodepool", "nodegroup", "agentpool", "machinepool", "machinedeployment", "machineset",
	"containerworkerpool", "containervpcworkerpool", // a "worker pool" alone is as often one of a build service
}

// declaredBy tells by its name alone whether a kind or a Terraform type is a release or a pool.
func declaredBy(typeName string) form {
	if endsLike(typeName, "helmrelease") {
		return release
	}
	for _, ending := range poolEndings {
		if endsLike(typeName, ending) {
			return pool
		}
	}
	return noForm
}

// maxLookAround bounds how far the scan looks from a key before it knows the key to be a site. That keeps it linear.
const maxLookAround = 400

var wordBytes, pathBytes = func() (word, path [256]bool) {
	for c := range word {
		word[c] = isAlphanumeric(byte(c)) || c == '_' || c == '-'
		path[c] = word[c] || c == '.' || c == '/'
	}
	return word, path
}()

func isAlphanumeric(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' }
func isWordByte(c byte) bool     { return wordBytes[c] }
func isPathByte(c byte) bool     { return pathBytes[c] }
func isSpace(c byte) bool        { return c == ' ' || c == '\t' }
func isQuote(c byte) bool        { return c == '"' || c == '\'' || c == '\\' } // a quote inside a string is escaped

// skip gives the first offset from i on whose byte does not match.
func skip(text string, i int, matches func(byte) bool) int {
	for i < len(text) && matches(text[i]) {
		i++
	}
	return i
}

// skipBack gives the start of the run of matching bytes that ends before i.
func skipBack(text string, i int, matches func(byte) bool) int {
	for i > 0 && matches(text[i-1]) {
		i--
	}
	return i
}

func firstWord(text string) string {
	word, _ := cutWord(text)
	return word
}

// cutWord gives the first word of a text, whatever punctuation is before it, and what follows the word.
func cutWord(text string) (word, rest string) {
	start := skip(text, 0, func(c byte) bool { return !isAlphanumeric(c) })
	end := skip(text, start, isWordByte)
	return text[start:end], text[end:]
}
