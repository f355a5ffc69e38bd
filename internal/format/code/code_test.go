package code_test

import (
	"strings"
	"testing"

	"github.com/gatepost-action/gatepost/internal/format/code"
	"github.com/gatepost-action/gatepost/internal/paths"
)

// outline writes a file's statements on one line, each body between angle quotes.
func outline(statements []*code.Statement) string {
	var parts []string
	for _, s := range statements {
		part := outline(s.Annotations) + s.Text
		if s.Body != nil {
			part += "‹" + outline(s.Body) + "›"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ¦ ")
}

var samples = []struct {
	language     *paths.Language
	source, want string
}{
	{paths.Go, "func f( a int,\n) { // {\n\tg(`}\n`, '\"') /* ( */\n\treturn a +\n\t\t1\n}", `func f(a int){}‹g("","") ¦ return a+1›`},
	{paths.Go, "if a {\n\tb()\n} else {\n\tc()\n}\nd()", `if a{}else{}‹b() ¦ c()› ¦ d()`},
	{paths.Python, "@a.b(1)\ndef f(x={1: 2}):\n    '''it's'''\n    if x: g(); h()\n    return x + \\\n  1\ni()  # (",
		`@a.b(1)def f(x={1:2}){}‹"" ¦ if x{}‹g() ¦ h()› ¦ return x+1› ¦ i()`},
	{paths.JavaScript, "f(`a${g(`}`)}`, /[/(]/g, a / b / c)\n  .then(() => {\n h() })\nif (x)\n  y()",
		`f("",""g,a/b/c).then(()=>{})‹h()› ¦ if(x)y()`},
	{paths.JavaScript, "const a = <p>Don't (see http://b) {c}</p>;\nf({ d: 1, })", `const a=<p>Don't(see http://b){}‹c› ¦ </p> ¦ f({d:1})`},
	{paths.Rust, "#[test]\nfn f<'a>(x: &'a str) { /* /* { */ */ g(r#\"\"{\"#, '{');\n h()\n}",
		`#[test]fn f<'a>(x:&'a str){}‹g(r"","") ¦ h()›`},
	{paths.Java, "@A({1, 2}) void f()\n throws E { g(\"\"\"\n\"}\n\"\"\"); }", `@A({1,2})void f()throws E{}‹g("")›`},
	{paths.Kotlin, "val a: B?\n@Test fun `it's {`() { g(\"${h(\"}\")}\") }",
		"val a:B? ¦ @Testfun `it's {`(){}‹g(\"\")›"},
	{paths.CSharp, "#region {\n[Fact]\nvoid F()\n{\n G(@\"\\\", $\"{{{H(\"}\")}\");\n}\n#if false\n}\n#endif", `[Fact]void F(){}‹G(@"",$"")›`},
	{paths.Ruby, "it 'a' do |x|\n  f(<<~A, %w[( b]) if x.end\n    end\n  A\n  y = if z then 1 else /#{2}\\// end\nend\ndef g = 1\nh class: 1",
		`it""{}‹f("","")if x.end ¦ y=if z{}‹then 1 ¦ else ¦ ""›› ¦ def g=1 ¦ h class:1`},
	{paths.Ruby, "while a do\n  b?\nend\n__END__\n(", `while a{}‹b?›`},
}

func TestOutline(t *testing.T) {
	for _, s := range samples {
		statements, err := code.Lex(s.language, s.source).Outline()
		if got := outline(statements); err != nil || got != s.want {
			t.Errorf("%q:\ngot  %s, %v\nwant %s", s.source, got, err, s.want)
		}
	}
}

func TestWhatHasNoOutline(t *testing.T) {
	for source, want := range map[string]string{
		"a()\nb(]":                     "line 2: a bracket or a block is never closed",
		"a()\n}":                       "line 2: a bracket or a block is closed that was not opened",
		"a()\n`b\nc":                   "line 2: a string or a comment is never closed",
		strings.Repeat("a(b);", 2000):  "line 1: it is minified",
		strings.Repeat("(\n", 100_000): "line 201: brackets are nested over 200 deep",
	} {
		if _, err := code.Lex(paths.JavaScript, source).Outline(); err == nil || err.Error() != want {
			t.Errorf("%.20q: got %v, want %s", source, err, want)
		}
	}
}

func TestFillPutsStringsBack(t *testing.T) {
	statements, _ := code.Lex(paths.JavaScript, "f('a', `b`)(\"c\")").Outline()
	if s := statements[0]; s.Filled() != `f("a","b")("c")` || s.Fill(len(`f("",`), len(`f("",""`)) != `"b"` {
		t.Errorf("got %s", s.Filled())
	}
}

func TestSpanAt(t *testing.T) {
	f := code.Lex(paths.Python, "a = '''\n  b\n'''\n  # c\nd\n")
	for line, want := range []code.Kind{1: code.Code, code.String, code.String, code.Comment, code.Code, code.Code} {
		if got := f.SpanAt(line).Kind; got != want {
			t.Errorf("line %d is of kind %d, want %d", line, got, want)
		}
	}
}

func TestSqueezeAgreesWithTheOutline(t *testing.T) {
	if got := code.Squeeze("\tassert  not a.b( 1, c );"); got != "assert not a.b(1,c)" {
		t.Errorf("got %q", got)
	}
}

func FuzzOutline(f *testing.F) {
	for i, s := range samples {
		f.Add(uint8(i), s.source)
	}
	f.Fuzz(func(t *testing.T, sample uint8, source string) {
		file := code.Lex(samples[int(sample)%len(samples)].language, source)
		var whole strings.Builder
		for _, span := range file.Spans {
			whole.WriteString(span.In(file))
		}
		if whole.String() != file.Text {
			t.Fatalf("the spans make %q", &whole)
		}
		statements, _ := file.Outline()
		for s := range code.Walk(statements) {
			if len(s.Filled()) < len(s.Text) || s.Line > len(file.LineStarts) || s.Span.End > len(file.Text) {
				t.Fatalf("got %+v", s)
			}
		}
	})
}
