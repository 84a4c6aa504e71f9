package locale

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

func TestEveryLanguageHasEveryMessageOnce(t *testing.T) {
	set := Load()
	paths, _ := fs.Glob(files, "messages/*")
	homes := map[string]string{}
	for _, path := range paths {
		text, _ := files.ReadFile(path)
		var messages map[string]any
		if err := yaml.Unmarshal(text, &messages); err != nil {
			t.Fatal(path, err)
		}
		for id := range messages {
			key := id + filepath.Ext(strings.TrimSuffix(path, ".yaml"))
			if homes[key] != "" {
				t.Errorf("%s is in %s and in %s", id, homes[key], path)
			}
			homes[key] = path
			for _, l := range set.Locales {
				if l.T(id) == id || !l.Has(id) {
					t.Errorf("%s of %s is missing or broken in %s", id, path, l.Tag)
				}
			}
		}
	}
}

func TestEveryMessageInUseExists(t *testing.T) {
	english, call, found := Load().Locales[0], regexp.MustCompile(`\.T\("([^"]+)"[,)]`), 0
	for _, pattern := range []string{"views/*.go", "handlers/*.go", "web/*.go", "internal/*/*.go"} {
		paths, _ := filepath.Glob("../../" + pattern)
		for _, path := range paths {
			source, _ := os.ReadFile(path)
			for _, match := range call.FindAllSubmatch(source, -1) {
				if found++; !english.Has(string(match[1])) {
					t.Errorf("%s uses the unknown message %s", path, match[1])
				}
			}
		}
	}
	if found == 0 {
		t.Error("found no message in use")
	}
}

func TestMatch(t *testing.T) {
	set := Load()
	for _, c := range [][3]string{{"", "ko-KR,ko;q=0.9,en;q=0.8", "ko"}, {"en", "ko", "en"}, {"", "fr", "en"}, {"<junk>", "ko", "ko"}, {"", "", "en"}} {
		if got := set.Match(c[0], c[1]).Tag.String(); got != c[2] {
			t.Errorf("%q then %q: %s", c[0], c[1], got)
		}
	}
}
