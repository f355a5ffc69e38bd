package spec

// Cues are the words that tell what a spec means by a path.
var (
	// planVerbs come before the path: "create `a/b.go`".
	planVerbs = setOf(`create creates creating add adds adding new generate generates generating write writes writing introduce introduces
		scaffold scaffolds emit emits produce produces output outputs extract split save saves
		delete deletes deleting remove removes removing drop drops retire retires rename renames renaming move moves moving`)
	// planStates come on either side: "`a/b.go` is deleted", "generated in `a/b.go`".
	planStates = setOf("created added generated written introduced emitted produced saved deleted removed dropped renamed moved planned proposed")
	// editVerbs take a file that exists, whatever an earlier verb said.
	editVerbs = setOf("modify modifies modified edit edits update updates updated extend extends see existing like mirroring")
	// fillers may come between a path and its state.
	fillers = setOf("is are was were will must shall should can to be gets get has have been then also now file files folder directory and or a the")
	// fileNouns make a title a heading over files: "New files".
	fileNouns = setOf("file files folder folders directory directories module modules package packages paths test tests script page doc guide component")
	// links end a verb's hold on the words after it: "write tests for `a/b.go`".
	links = setOf("for from of with by on using against that which when if because so where while after before than but")
	// containers say that something goes in the path, and targets that it becomes the path.
	containers = setOf("in inside within under")
	targets    = setOf("at as to into named called")
	// inPlaceVerbs work on a part of a file as often as on a whole one.
	inPlaceVerbs = setOf("add adds adding added new remove removes removing removed delete deletes deleting deleted drop drops dropped")
	// runTimeWords put a path in the world of the running program.
	runTimeWords = setOf("default defaults defaulting expected runtime artifact artifacts optional optionally import imports serve serves route endpoint")
	// sampleTitles head a section or a column of made-up paths.
	sampleTitles = setOf("example examples sample input output pattern future")

	planUnspaced = list("新增, 新建, 创建, 生成, 删除, 移除, 重命名, 刪除, 建立, 新規, 作成, 削除")
	fileUnspaced = list("文件, 目录, 模块, 檔案, ファイル, ディレクトリ")
	keptVerbs    = list("delet, remov, drop, renam, mov")
	examples     = list("e.g, for example, for instance, such as, example:, 例如, 例えば")
	steps        = list("given**, when**, then**, and**")
	absences     = list("not exist, n't exist, no longer, if present, if it exists, not yet, is superseded, is obsolete")
	deliverables = list("shall include, shall contain, must include, must contain, will include, will contain")
	pasts        = list("formerly, previously, used to , instead of")
	elsewhere    = list("user project, user's, users', their , target project, another repo, other repo, separate repo, upstream repo, cross-repo")
	testLists    = list("test plan, unit tests, integration tests, end-to-end tests, e2e tests")
	arrows       = list("→, ->, =>")
)
