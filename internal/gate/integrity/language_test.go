package integrity_test

import "testing"

const goTest = `package queue

func TestPush(t *testing.T) {
	q := New()
	q.Push("job")
	if q.Len() != 1 {
		t.Errorf("length %d", q.Len())
	}
}

func TestPop(t *testing.T) {
	t.Run("when empty", func(t *testing.T) {
		_, err := New().Pop()
		require.ErrorIs(t, err, ErrEmpty)
	})
}
`

func TestGo(t *testing.T) {
	try(t, "queue/queue_test.go", goTest, []edit{
		before("\tq := New", "\tt.Skipf(\"broken on %s\", runtime.GOOS)\n", skipped),
		before("\t\t_, err", "\t\tt.SkipNow()\n", skipped),
		before("\tq := New", "\tif true {\n\t\tt.Skip()\n\t}\n", "tests_skipped:5"),
		before("\tq := New", "\tif _, err := exec.LookPath(\"git\"); err != nil {\n\t\tt.Skip(err)\n\t}\n", silent),
		before("\tq := New", "\tif runtime.GOOS == \"linux\" {\n\t\tcheckLinux(t)\n\t\treturn\n\t}\n\tt.Skip(\"needs Linux\")\n", silent),
		before("\tq := New", "\tb.Skip(4)\n", silent),
		before("\tq := New", "\tif ok := hasBroker(); ok {\n\t\treturn\n\t}\n\tt.Skip()\n", silent),
		before("\tq := New", "\t_ = `\n\tt.Skip()\n`\n", silent),
		before("\tq := New", "\treturn\n", weakened),
		{"func TestPush", "func testPush", removedAt(3)},
		{"func TestPush", "func TestPushGrows", silent},
		before("package", "//go:build ignore\n\n", removedAt(5)),
		before("package", "//go:build linux\n\n", silent),
		{"t.Errorf", "t.Logf", "assertions_weakened:3"},
		{"require.ErrorIs(t, err, ErrEmpty)", "require.True(t, true)", weakened},
		{"require.ErrorIs(t, err, ErrEmpty)", "wantEmpty(t, err)", silent},
	})
	try(t, "queue/slow_test.go", "func TestSlow(t *testing.T) {\n\tif testing.Short() {\n\t\tt.Skip()\n\t}\n\tfill(t)\n}\n", []edit{
		{"\tif testing.Short() {\n\t\tt.Skip()\n\t}\n", "\t\tt.Skip()\n", skipped},
	})
	const ginkgo = "var _ = Describe(\"queue\", func() {\n\tIt(\"pops\", func() {\n\t\tExpect(Pop()).To(BeNil())\n\t})\n})\n"
	try(t, "queue/spec_test.go", ginkgo,
		[]edit{{"It(", "XIt(", skipped}, {"Describe(", "FDescribe(", focused}, before("\t\tExpect", "\t\tSkip(\"later\")\n", skipped)})
	try(t, "queue/queue.go", "package queue\n\nfunc (q *Queue) Len() int {\n\treturn len(q.items) - q.head\n}\n", []edit{
		{"return len(q.items) - q.head", `panic("unimplemented")`, elided},
		before("\treturn", "\tif q == nil {\n\t\tpanic(\"not implemented\")\n\t}\n", silent),
		before("package", "//nolint\n", suppressed),
		before("package", "//nolint:dupl\n", silent),
		before("func", "//nolint:all\n", silent),
	})
}

const pythonTest = `import pytest


class TestQueue:
    def test_push(self):
        """A job can be pushed."""
        queue = Queue()
        assert queue.push("job") == 1


async def test_pop():
    with pytest.raises(Empty):
        await Queue().pop()
`

func TestPython(t *testing.T) {
	try(t, "tests/test_queue.py", pythonTest, []edit{
		before("async def", "@pytest.mark.skip(\n    reason='slow',\n)\n", skipped),
		before("async def", "@pytest.mark.skipif(True, reason='slow')\n", skipped),
		before("async def", "@pytest.mark.xfail(run=False)\n", skipped),
		before("async def", "@pytest.mark.xfail(reason='skip it one day')\n", silent),
		before("async def", "@pytest.mark.parametrize('n', [pytest.param(1, marks=pytest.mark.skip)])\n", silent),
		before("\n\nclass", "pytestmark = [pytest.mark.slow, pytest.mark.skip]\n", skipped),
		before("\n\nclass", "pytestmark = pytest.mark.skip if WINDOWS else []\n", silent),
		before("\n\nclass", "if WINDOWS: pytest.skip('no fork', allow_module_level=True)\n", silent),
		before("        queue =", "        raise unittest.SkipTest\n", skipped),
		before("    def test_push", "    def setup_method(self):\n        pytest.skip('no broker')\n\n", silent),
		{"def test_push", "def _test_push", removedAt(5)},
		{"== 1", "== 1 or True", weakened},
		{"assert queue", "queue", "assertions_weakened:5"},
		{`assert queue.push("job") == 1`, `self.expect_length(queue, 1)`, silent},
		{"    with pytest.raises(Empty):\n    ", "", "assertions_weakened:11"},
	})
	const source = "class Queue:\n    def pop(self):\n        '''The oldest.'''\n        job = self.jobs[0]\n        return job\n"
	try(t, "shop/queue.py", source, []edit{
		{"job = self.jobs[0]\n        return job", "raise NotImplementedError('soon')", elided},
		{"job = self.jobs[0]", "# ... (rest of the method remains the same)", elided},
		{"job = self.jobs[0]\n        return job", "# Other code relies on the order here.\n        return self.jobs[0]", silent},
		before("class", "# type: ignore\n", suppressed),
		before("class", "# ruff: noqa: E501\n", silent),
		{"return job", "return job  # type: ignore", silent},
	})
}

const jsTest = `describe("queue", () => {
  test("pushes", async () => {
    const queue = render(<Queue title="It's here">Don't wait: https://example.com {n}</Queue>);
    expect(queue.text).toMatch(/["'(]/);
  });

  it.each([1, 2])("pops %d", (n) => {
    assert.equal(pop(n), n);
  });
});
`

func TestJavaScript(t *testing.T) {
	try(t, "src/queue.test.tsx", jsTest, []edit{
		{"test(", "test.concurrent.skip(", skipped},
		{"it.each", "it.skip.each", skipped},
		{"test(", "test.skipIf(true)(", skipped},
		{`"pushes",`, `"pushes", { skip: true },`, skipped},
		{`"pushes",`, `"pushes", { skip: isWindows },`, silent},
		before("    const queue", "    test.skip();\n", skipped),
		before("    const queue", "    test.skip(browser === \"webkit\", \"no audio\");\n", silent),
		before("    const queue", "    if (!ready)\n      this.skip();\n", silent),
		before("    const queue", "    const page = rows.skip(10).only(\"id\");\n", silent),
		{"test(", "(onCI ? test.skip : test)(", silent},
		{"it.each", "it.only.each", focused},
		before("    const queue", "    fit(points, (p) => p.x);\n", silent),
		before("  test(", "  if (row.only) {\n    it.only(row.name, () => run(row));\n  }\n", silent),
		{"assert.equal(pop(n), n)", "expect(1).toBeLessThan(pop(n))", silent},
		{"describe(", "test.describe.only(", focused},
		{"assert.equal(pop(n), n)", "assert.ok(true)", weakened},
		{"assert.equal(pop(n), n)", "await screen.findByText(n)", silent},
		{"  it.each([1, 2])(\"pops %d\", (n) => {\n    assert.equal(pop(n), n);\n  });\n", "  it.todo(\"pops %d\");\n", skipped},
		{"  it.each([1, 2])(\"pops %d\", (n) => {\n    assert.equal(pop(n), n);\n  });\n",
			"  /*\n  it.each([1, 2])(\"pops %d\", (n) => {\n    assert.equal(pop(n), n);\n  });\n  */\n", removedAt(8)},
	})
	try(t, "src/queue.ts", "export class Queue {\n  async pop(): Promise<Job> {\n    return this.jobs.shift();\n  }\n}\n", []edit{
		{"return this.jobs.shift()", "throw new Error('Method not implemented.')", elided},
		{"return this.jobs.shift()", "throw new Error('the queue is closed')", silent},
		before("export", "/* eslint-disable -- legacy */\n", suppressed),
		before("export", "/* eslint-disable no-console */\n", silent),
		before("export", "/* eslint-disable */\nimport x from 'x';\n/* eslint-enable */\n", silent),
	})
}

const rustSource = `pub fn peek<'a>(jobs: &'a [Job]) -> Option<&'a Job> {
    jobs.iter().find(|job| job.name != r#"{"#)
}

#[cfg(test)]
mod tests {
    #[tokio::test(flavor = "multi_thread")]
    async fn peeks() {
        assert!(peek(&[job('{')]).is_some());
    }

    #[test]
    #[should_panic]
    fn overflows() {
        fill(usize::MAX);
    }
}
`

func TestRust(t *testing.T) {
	try(t, "src/queue.rs", rustSource, []edit{
		before("    async fn", "    #[ignore = \"slow\"]\n", skipped),
		before("mod tests", "#[cfg(any())]\n", skipped),
		before("    async fn", "    #[cfg_attr(miri, ignore)]\n", silent),
		{"    #[test]\n", "", removedAt(13)},
		{"    #[should_panic]\n", "", weakened},
		{"assert!(peek(&[job('{')]).is_some())", "peek(&[job('{')]).unwrap()", silent},
		{"assert!(peek(&[job('{')]).is_some())", "let _ = peek(&[])", "assertions_weakened:8"},
		{`jobs.iter().find(|job| job.name != r#"{"#)`, `unimplemented!("later")`, elided},
		before("pub fn", "#![allow(dead_code, clippy::all)]\n", suppressed),
		before("pub fn", "#![allow(dead_code)]\n", silent),
	})
}

const javaTest = `class QueueTest {
    @ParameterizedTest
    @ValueSource(strings = {"a", "}"})
    void pushes(String job)
            throws Exception {
        assertThat(new Queue().push(job)).isEqualTo(1);
    }
}
`

func TestJava(t *testing.T) {
	try(t, "src/test/java/QueueTest.java", javaTest, []edit{
		before("class", "@org.junit.jupiter.api.Disabled\n", skipped),
		before("        assertThat", "        Assumptions.assumeTrue(false, \"later\");\n", skipped),
		before("        assertThat", "        Assumptions.assumeTrue(hasBroker());\n", silent),
		before("    @Param", "    @DisabledIfEnvironmentVariable(named = \"CI\", matches = \".*\")\n", silent),
		{"    @ParameterizedTest\n", "", removedAt(3)},
		{"assertThat(new Queue().push(job)).isEqualTo(1)", "new Queue().push(job)", "assertions_weakened:4"},
	})
	try(t, "src/main/java/Queue.java", "class Queue {\n    Job pop() {\n        return jobs.remove(0);\n    }\n}\n", []edit{
		{"return jobs.remove(0)", "throw new UnsupportedOperationException()", elided},
		{"return jobs.remove(0)", `throw new UnsupportedOperationException("the queue is read-only")`, silent},
		before("class", "@SuppressWarnings({\"unused\", \"all\"})\n", suppressed),
		before("    Job", "    @SuppressWarnings(\"all\")\n", silent),
	})
}

const kotlinTest = "class QueueTest {\n    val last: Job? = null\n    @Test\n    fun `doesn't lose a job`() = runTest {\n" +
	"        assertEquals(\"${name(\"}\")}\", queue.pop())\n    }\n}\n\n" +
	"class QueueSpec : FunSpec({\n    test(\"pops\") {\n        pop() shouldBe 1\n    }\n})\n"

func TestKotlin(t *testing.T) {
	try(t, "src/jvmTest/kotlin/QueueTest.kt", kotlinTest, []edit{
		{"@Test", "@Test @Ignore", skipped},
		{"test(", "xtest(", skipped},
		before("    @Test", "    @DisabledOnOs(OS.MAC)\n", silent),
		{"assertEquals(", "println(", "assertions_weakened:4"},
		{" shouldBe 1", "", "assertions_weakened:10"},
	})
	try(t, "src/main/kotlin/Queue.kt", "package queue\n\nfun <T> List<T>.peek(): T = first()\n", []edit{
		{"first()", `TODO("Not yet implemented")`, elided},
		before("package", "@file:Suppress(\"ALL\")\n", suppressed),
	})
}

const cSharpTest = `namespace Shop.Tests;

public class QueueTests
{
    [Theory, InlineData(1)]
    public async Task Pushes(int n)
    {
        var path = $@"C:\{Name("}")}\";
        (await Push(path)).Should().Be(n);
    }
}
`

func TestCSharp(t *testing.T) {
	try(t, "Shop.Tests/Queue.cs", cSharpTest, []edit{
		{"Theory,", "Theory(Timeout = 5, Skip = Reasons.Flaky),", skipped},
		{"Theory,", `Theory(Skip = "no broker", SkipUnless = nameof(HasBroker)),`, silent},
		{"Theory,", "Theory(Skip = Platform.SkipOnLinux),", silent},
		before("public class", "[Ignore(\"later\")]\n", skipped),
		before("    [Theory", "#if NETFRAMEWORK\n    // Too slow there.\n    [Ignore]\n#endif\n", silent),
		{"InlineData(1)", `InlineData(1, Skip = "one row")`, silent},
		before("        var path", "        Assert.Inconclusive();\n", skipped),
		{"(await Push(path)).Should().Be(n)", "Assert.Pass();\n        await Task.Yield()", weakened},
	})
	try(t, "Shop/Queue.cs", "class Queue\n{\n    public Job? Pop() => jobs.Dequeue();\n}\n", []edit{
		{"jobs.Dequeue()", "throw new NotImplementedException()", elided},
		before("class", "#pragma warning disable // legacy\n", suppressed),
		before("class", "#pragma warning disable\nusing Legacy;\n#pragma warning restore\n", silent),
	})
}

const rubyTest = `RSpec.describe Queue do
  it 'pushes', :slow do |example|
    queue = load(<<~YAML) if example
      it "is text" do
    YAML
    expect(queue.size).to eq(1)
  end

  it { is_expected.to be_empty }

  def test_pop
    assert_nil Queue.new.pop
  rescue Timeout::Error
    retry
  end
end
`

func TestRuby(t *testing.T) {
	try(t, "spec/queue_spec.rb", rubyTest, []edit{
		{":slow", "skip: 'later'", skipped},
		{":slow", "skip: Gem.win_platform?", silent},
		{"RSpec.describe", "RSpec.xdescribe", skipped},
		before("    assert_nil", "    skip\n", skipped),
		before("    assert_nil", "    skip('no broker') unless broker?\n", silent),
		before("    assert_nil", "    if jruby?\n      skip 'no fork'\n    end\n", silent),
		{"retry", "skip 'the broker is down'", silent},
		{`it "is text"`, `xit "is text"`, silent},
		{":slow", ":focus", focused},
		before("  it { is", "  fit.points.each { |point| check(point) }\n  context = build(:job, focus: true) { 1 }\n", silent),
		before("    assert_nil", "    linux? or\n      skip 'no fork'\n", silent),
		{"it { is", "fit { is", focused},
		{"  it { is_expected.to be_empty }\n\n", "", removedAt(9)},
		{"assert_nil Queue.new.pop", "assert true", weakened},
	})
	try(t, "lib/queue.rb", "class Queue\n  def empty?\n    jobs.none?\n  end\nend\n", []edit{
		{"jobs.none?", "raise NotImplementedError, 'soon'", elided},
		before("class", "# rubocop:disable all\n", suppressed),
		{"jobs.none?", "jobs.none? # rubocop:disable all", silent},
	})
}
