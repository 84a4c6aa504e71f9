package locale

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// offPage matches the source whose errors reach only the command line, the log or the API.
var offPage = regexp.MustCompile(`_test\.go$` +
	`|^internal/(app|backup|bench|browsertest|clickhouse|command|community|enrich|locale|pack|postgres|replicate|segment|segmentio|store|test\w+)/` +
	`|^internal/export/(events|folder)|^models/(connection|db\.|dump|event_read|replica)|^handlers/(api_|druid)|^web/(guard_keys|guard_write_key|routes_druid)`)

// loggedOnly matches the formats, in other files, of panics and of faults in the server's settings.
var loggedOnly = regexp.MustCompile(`\n%s$|networks? %w$`)

// makers are the functions and types that make errors, with the format that each puts around its text.
var makers = map[string]string{
	"Refuse": "_", "Refusal": "_", "Errorf": "_", "New": "_", "NewHTTPError": "_", "problem": "_", "failed": "_: %s",
	"Error": "_", "tooMuch": "_", "invalid": "%s _", "unsupportedBecause": "_",
}

// formatOf reads a sum of strings as a format, with %s for each that is not a literal.
func formatOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value)
		return text
	case *ast.BinaryExpr:
		return formatOf(e.X) + formatOf(e.Y)
	}
	return "%s"
}

func madeFormat(node ast.Node) string {
	var maker ast.Expr
	var arguments []ast.Expr
	switch node := node.(type) {
	case *ast.CallExpr:
		maker, arguments = node.Fun, node.Args
	case *ast.CompositeLit:
		maker, arguments = node.Type, node.Elts
	}
	if selector, ok := maker.(*ast.SelectorExpr); ok {
		if maker = selector.Sel; selector.Sel.Name == "New" && fmt.Sprint(selector.X) != "errors" {
			return ""
		}
	}
	name, ok := maker.(*ast.Ident)
	if !ok || makers[name.Name] == "" {
		return ""
	}
	for _, argument := range arguments {
		// A single word is a signal between functions, and is never shown.
		if format := formatOf(argument); strings.Contains(format, " ") && strings.ContainsAny(verb.ReplaceAllString(format, ""), "aeiou") {
			return strings.Replace(makers[name.Name], "_", format, 1)
		}
	}
	return ""
}

// sourceFormats gives the format of every error that a page can show, with its place, and all the source that was read.
func sourceFormats(t *testing.T) (places map[string]string, source string) {
	places = map[string]string{}
	var all strings.Builder
	for _, pattern := range []string{"handlers", "web", "models", "models/*", "internal/*"} {
		paths, _ := filepath.Glob("../../" + pattern + "/*.go")
		for _, path := range paths {
			name := strings.TrimPrefix(filepath.ToSlash(path), "../../")
			if offPage.MatchString(name) {
				continue
			}
			text, _ := os.ReadFile(path)
			all.Write(text)
			file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				if format := madeFormat(node); format != "" && !loggedOnly.MatchString(format) {
					places[format] = name
				}
			}
		}
	}
	return places, all.String()
}

func TestEveryRefusalInTheSourceIsInKorean(t *testing.T) {
	refusals := Load().Match("ko").refusals()
	places, source := sourceFormats(t)
	if len(places) < 300 {
		t.Errorf("found only %d formats", len(places))
	}
	var patterns []*regexp.Regexp
	for format, place := range places {
		patterns = append(patterns, patternOf(format, ""))
		if !slices.ContainsFunc(refusals, func(r refusal) bool { return r.format == format }) {
			t.Errorf("%s: refusals/*.ko.yaml lacks %q", place, format)
		}
	}
	// Any other entry is a special case of a format, or a text that is put together elsewhere.
	for _, r := range refusals {
		isGone := func(piece string) bool { return !strings.Contains(source, strings.Trim(piece, ": ")) }
		sample, _ := sampleOf(r.format)
		isCase := func(p *regexp.Regexp) bool { return p.MatchString(sample) }
		if places[r.format] == "" && slices.ContainsFunc(verb.Split(r.format, -1), isGone) && !slices.ContainsFunc(patterns, isCase) {
			t.Errorf("the source no longer has %q", r.format)
		}
	}
}

// sampleOf fills a format with arguments that all differ.
func sampleOf(format string) (text string, arguments []string) {
	return verb.ReplaceAllStringFunc(format, func(v string) string {
		if v[1] == '[' {
			return "again"
		}
		argument := strconv.Itoa(7001 + len(arguments))
		if len(arguments) == 0 && strings.HasPrefix(format, "%w") {
			argument = "dropped"
		} else if v != "%d" {
			argument = strconv.Quote(argument + `: "{1}" %s is empty`)
		}
		arguments = append(arguments, argument)
		return argument
	}), arguments
}

func TestEveryRefusalKeepsItsArguments(t *testing.T) {
	korean := Load().Match("ko")
	for i, r := range korean.refusals() {
		if i > 0 && korean.refusals()[i-1].format == r.format {
			t.Errorf("%q is there twice", r.format)
		}
		text, arguments := sampleOf(r.format)
		used := map[int]bool{}
		want := placeholder.ReplaceAllStringFunc(r.wording, func(place string) string {
			n := int(place[1] - '1')
			if n < 0 || n >= len(arguments) {
				t.Fatalf("%q has no argument %s", r.format, place)
			}
			used[n] = true
			return korean.Refusal(arguments[n])
		})
		if len(used) != len(arguments) || verb.MatchString(r.wording) {
			t.Errorf("%q has %d arguments, which do not fit %q", r.format, len(arguments), r.wording)
		}
		if got := korean.Refusal(text); got != want {
			t.Errorf("%s\nbecame %s\n   not %s", text, got, want)
		}
	}
}

func TestRefusal(t *testing.T) {
	set := Load()
	for english, korean := range map[string]string{
		`step 2: gt needs a number, not "a: b"`:                           `2단계: gt 조건에는 숫자를 입력하세요. 입력한 값: "a: b"`,
		`my file.csv: line 3: two columns are named "report"`:             `my file.csv: 3행: 이름이 같은 열이 두 개 있습니다: "report"`,
		`line 1, "sample x": "x" is not a whole number above 0`:           `1행 "sample x": 1 이상의 정수가 아닙니다: "x"`,
		`another report is called "board"`:                                `같은 이름의 보고서 항목이 이미 있습니다: "board"`,
		`cannot connect to db:5432/app: x509: certificate is valid for a`: `db:5432/app에 연결하지 못했습니다: x509: certificate is valid for a`,
		`unexpected EOF: try again`:                                       `unexpected EOF: try again`,
		"이미 한국어입니다.":                                                      "이미 한국어입니다.",
	} {
		if got := set.Match("ko").Refusal(english); got != korean {
			t.Errorf("%s\nbecame %s\n   not %s", english, got, korean)
		}
		if got := set.Match("en").Refusal(english); got != english {
			t.Errorf("in English, %s became %s", english, got)
		}
	}
}
