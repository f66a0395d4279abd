import Batches
import Foundation
import Libraries
import Posix
import Testing

@Suite struct BatchTests {
  private let files = [
    "s/a.json": dot(), "s/sub/B.JSON": dot("blue"), "s/100%d.json": dot(),
    "s/parts.json": #"{"styles": {}}"#,
    "s/.hidden/c.json": dot(), "lone.json": dot("lime"),
  ]

  @Test func foldersAreMirroredWithTheBytesOfSingleRuns() throws {
    let folder = try Folder(files: files)
    #expect(
      try folder.tally("animrender s/ lone.json - --out-dir out --format gif,png -j 3 < lone.json")
        == "10 written")
    #expect(
      try folder.files(in: "out")
        == ["100%d", "a", "lone", "stdin", "sub/B"].flatMap { [$0 + ".gif", $0 + ".png"] })
    try folder.check("animrender s/sub/B.JSON -o b.gif -j 1 && cmp b.gif out/sub/B.gif")
    try folder.check("animrender s && cmp s/sub/B.gif b.gif")
    try folder.check("animrender s -o 'x/{scene}.min.gif' && cmp x/sub/B.min.gif b.gif")
  }

  @Test func aBadSceneFailsAlone() throws {
    let folder = try Folder(files: [
      "s/a.json": dot(), "s/b/bad.json": #"{"size": [1"#, "s/c.json": dot(),
    ])
    let outcome = try folder.run("animrender s gone.json --out-dir out")
    #expect(outcome.status == 1 && outcome.errors.hasSuffix("2 written, 2 failed\n"))
    #expect(outcome.errors.contains("s/b/bad.json:1:"))
    #expect(
      try folder.files(in: "out") == ["a.gif", "c.gif"] && !folder.contents.contains("out/b"))
  }

  @Test(arguments: [
    ("s/a.json t/a.json --out-dir out", "for s/a.json and for t/a.json"),
    ("s t -o one.gif", "written twice"),
    ("s --report s/a.json", "is an input"), ("s --shard 0/2", "from 1"),
    ("s --shard 3/2", "from 1"),
    ("s --variants drak", #"unknown variant "drak""#),
    ("s --variants dark --appearance light", "keep only one"),
    ("s --diff d", "goes with --check"), ("s --report r.txt", ".json or .xml"),
    ("s --out-dir s/a.json", "a folder"),
    ("s/a.json -o - --format gif --check", "works on files"), ("s --data rows.xlsx", #"".csv""#),
  ])
  func wrongCallsRenderNothing(words: String, message: String) throws {
    let folder = try Folder(files: ["s/a.json": dot(), "t/a.json": dot()])
    let outcome = try folder.run("animrender " + words)
    #expect(outcome.status == 2 && outcome.errors.contains(message), "\(outcome.errors)")
    #expect(try folder.files(in: ".") == ["s/a.json", "t/a.json"])
  }

  @Test func contentsDecideWhatIsSkipped() throws {
    let folder = try Folder(files: [
      "s/plain.json": dot(),
      "s/parts/lib.json": #"{"styles": {"it": {"type": "image", "contents": "dot.png"}}}"#,
      "s/user.json": #"{"size": [9, 9], "include": "parts/lib.json", "layers": [{"style": "it"}]}"#,
      "s/text.json":
        #"{"size": [20, 20], "layers": [{"type": "text", "string": "g", "font": "my.ttf"}]}"#,
    ])
    let font = #"cp "$(fc-match -f '%{file}' "$1")" s/my.ttf"#
    try folder.check("animrender s/plain.json -o s/parts/dot.png; f() { \(font); }; f Inter")
    let run = "animrender s --out-dir out"
    #expect(try folder.tally(run) == "3 written")
    #expect(
      try folder.tally("find . -type f -exec touch -t 203701010000 {} +; \(run) -j 1")
        == "3 unchanged")
    #expect(
      try folder.tally(#"mkdir far; cp -r s out far; animrender "$PWD/far/s" --out-dir far/out/"#)
        == "3 unchanged")
    let changes = [
      (
        "touch -r s/plain.json t; perl -pi -e s/red/tan/ s/plain.json; touch -r t s/plain.json",
        "plain"
      ),
      ("echo >> s/parts/lib.json", "user"),
      ("animrender s/plain.json -o s/parts/dot.png -q", "user"),
      ("f() { \(font); }; f 'JetBrains Mono'", "text"), ("echo >> out/user.gif", "user"),
      ("rm out/text.gif", "text"),
    ]
    for (change, name) in changes {
      let errors = try folder.check("\(change); \(run)").errors
      #expect(
        errors.hasPrefix("out/\(name).gif: ") && errors.hasSuffix("1 written, 2 unchanged\n"),
        "\(change)")
    }
    #expect(try folder.tally(run + " --force") == "3 written")
    #expect(try folder.tally(run + " --format gif,png") == "3 written, 3 unchanged")
    #expect(try folder.tally(run + " --quality 50") == "3 written")
    #expect(
      try folder.tally("for f in out/.animrender/*; do echo '{' > $f; done; \(run) --quality 50")
        == "3 written")
  }

  @Test func aParamsFileAndNumberedFramesAreTracked() throws {
    let folder = try Folder(files: ["a.json": dot(), "p.json": #"{"gap": 1}"#])
    let run = "animrender a.json --params p.json --out-dir out -o %d.png"
    #expect(try [run, run].map(folder.tally) == ["1 written", "1 unchanged"])
    #expect(try folder.tally("perl -pi -e s/1/2/ p.json; " + run) == "1 written")
    #expect(try folder.tally("rm out/3.png; " + run) == "1 written")
  }

  @Test func aFileThatIsNamedFromOutsideDoesNotMoveWithItsScene() throws {
    let folder = try Folder(files: [
      "a.json": dot(), "v2/a.json": dot(), "p.json": "{}", "v2/p.json": "{}",
    ])
    try folder.check(
      #"animrender a.json --params p.json --out-dir out; echo '{"gap": 4}' > p.json"#)
    #expect(try folder.tally("animrender v2/a.json --params p.json --out-dir out") == "1 written")
  }

  @Test(arguments: [
    "logo.json --format png", "sheet logo.json -o logo.png", "logo.json --report lib.json",
  ])
  func noOutputReplacesWhatItsSceneReads(words: String) throws {
    let logo =
      #"{"size": [9, 9], "include": "lib.json", "layers": [{"type": "image", "contents": "logo.png"}]}"#
    let folder = try Folder(files: [
      "a.json": dot(), "logo.json": logo, "lib.json": #"{"styles": {}}"#,
    ])
    let before = try folder.check("animrender a.json -o logo.png && cksum *").output
    #expect(try folder.run("animrender " + words).errors.contains("somewhere else"))
    #expect(try folder.check("cksum *").output == before)
  }

  @Test func numberedFramesCannotOverwriteOneAnother() throws {
    let folder = try Folder(files: ["a.json": dot(), "n.csv": "name\nx\nx1"])
    let outcome = try folder.run("animrender a.json --data n.csv -o '{name}%d.png' --duration 0.3")
    #expect(outcome.status == 1 && outcome.errors.contains("would be written twice"))
  }

  @Test func checkingWritesNoOutput() throws {
    let folder = try Folder(files: ["s/a.json": dot(), "s/b.json": dot()])
    let check = "mkdir -p tmp; TMPDIR=tmp animrender s --out-dir out --format gif,png --check"
    #expect(
      try folder.run(check).errors.hasSuffix(
        "is missing; run the same command without --check and --diff\n4 stale\n"))
    #expect(try folder.contents == ["s", "s/a.json", "s/b.json", "tmp"])
    try folder.check(
      "animrender s --out-dir out --format gif,png; rm -r out/.animrender; echo >> s/a.json")
    #expect(try folder.tally(check) == "4 unchanged")

    try folder.write(dot("blue"), to: "s/b.json")
    let (before, outcome) = try (folder.read("out/b.gif"), folder.run(check + " --diff d"))
    #expect(outcome.status == 1 && outcome.errors.hasSuffix("2 unchanged, 2 stale\n"))
    #expect(
      try folder.read("out/b.gif") == before && folder.files(in: "d") == ["b.gif.png", "b.png.png"])
    for name in ["d/b.gif.png", "d/b.png.png"] {
      let picture = try folder.decoded(name, width: 452, height: 50)[0]
      #expect(
        [13, 161, 309, 319].map { picture[$0, 37] } == [
          [255, 0, 0, 255], [0, 0, 255, 255], [255, 0, 0, 255], [255, 255, 255, 255],
        ])
    }
  }

  @Test func variantsHaveDocCsNames() throws {
    let folder = try Folder(files: ["a.b.json": dot("label")])
    try folder.check("animrender a.b.json --out-dir out --format png --variants 2x,dark,light,1x")
    #expect(
      try folder.files(in: "out") == ["a.b.png", "a.b@2x.png", "a.b~dark.png", "a.b~dark@2x.png"])
    #expect(
      try folder.decoded("out/a.b~dark@2x.png", width: 40, height: 20).map { $0[19, 9] } == [
        [255, 255, 255, 255]
      ])
    try folder.check("animrender a.b.json -o w.png --variants 3x --width 10")
    #expect(try folder.decoded("w@3x.png", width: 30, height: 15).count == 1)
  }

  @Test func reportsAndAnnotationsKeepTextAsText() throws {
    let bad = "{\"size\": [9, 9], \"title\": \"##[error]\", \"<&%\\u0001\":\n::stop-commands::x}"
    let folder = try Folder(files: [
      "s/a.json": dot(), "s/b,<.json": bad, "s/c.json": ###"{"size": [9, 9], "<&%": "##[x]"}"###,
    ])
    let outcome = try folder.run(
      "cd s; GITHUB_ACTIONS=true GITHUB_WORKSPACE=.. animrender . --out-dir ../out --report ../r.xml --report ../r.json --json"
    )
    #expect(try outcome.status == 1 && outcome.output == folder.text("r.json"))
    let commands = outcome.errors.split(separator: "\n").filter {
      $0.hasPrefix("::") || $0.contains("##[")
    }
    #expect(
      commands.count == 2 && commands[0].hasPrefix("::error file=s/b%2C<.json,line=2,col=1::"))
    #expect(commands[1].hasPrefix(#"::error file=s/c.json,line=1,col=18::unknown key "<&%25""#))

    let json = try #require(
      try JSONSerialization.jsonObject(with: Data(folder.read("r.json"))) as? NSDictionary)
    #expect(
      (json["results"] as? [NSDictionary])?.map { $0["status"] as? String } == [
        "written", "failed", "failed",
      ])
    let query = "concat(//testsuite/@tests, count(//failure), //testcase[2]/@classname)"
    #expect(try folder.check("xmllint --xpath '\(query)' r.xml").output.hasPrefix("32./b,<.json"))
  }

  @Test func aSignalLeavesOnlyWholeFiles() throws {
    let long =
      #"{"size": [900, 900], "duration": "9000s", "layers": [{"backgroundColor": "red", "animations": [{"keyPath": "opacity", "to": 0, "duration": 1, "repeatCount": "infinite"}]}]}"#
    let folder = try Folder(files: ["s/a.json": dot(), "s/b.json": long, "s/c.json": long])
    let line = """
      animrender s --out-dir out -j 2 &
      until [ $(ls -A out | grep -c tmp) = 2 ] && [ -e out/a.gif ]; do sleep 0.01; done
      kill $!; wait $!; echo $? $(LC_ALL=C ls -A out)
      """
    #expect(try folder.check(line).output == "143 .animrender a.gif\n")
  }

  @Test func aSceneInOtherLetterCaseIsNotPassedOver() throws {
    let folder = try Folder(files: ["s/a.json": dot(), "s/b.json": #"{"Size": [9, 9]}"#])
    let outcome = try folder.run("animrender s")
    #expect(outcome.status == 1 && outcome.errors.contains(#"did you mean "size"?"#))
  }

  @Test func theManualsRecipesEqualASingleRun() throws {
    let folder = try Folder(files: [
      "scenes/dot.json": dot(), "scenes/a/b.json": dot("label"),
      "colours.csv": Folder.examples("csv", in: "docs/batches.md")[0],
    ])
    try folder.check(
      "set -e; export HOME=$PWD\n" + Folder.examples("sh", in: "docs/batches.md").joined())
    try folder.check(
      "animrender scenes/dot.json --duration 2 -o whole/%04d.png && diff -r whole frames && diff -r build sharded"
    )
    #expect(
      try folder.files(in: "frames").count == 120
        && folder.files(in: "dots") == ["ocean.gif", "sun, low.gif"])
    #expect(
      try ["1/3", "2/3", "9/9"].map {
        try folder.tally("animrender scenes --variants light,dark --shard " + $0)
      } == ["2 written", "1 written", "nothing to render"])
  }

  /// The first is an example of FIPS 180-4. The lengths lie around the padding's boundaries.
  @Test func hashesAreSHA256() throws {
    #expect(
      SHA256.of(Array("abc".utf8))
        == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
    let folder = try Folder()
    for length in [0, 55, 56, 63, 64, 65, 200_001] {
      let expected = try folder.check(
        "perl -e 'print substr(join(q( ), 1..99999), 0, \(length))' | tee f | shasum -a 256"
      )
      .output
      #expect(try SHA256.of(folder.read("f")) == expected.prefix(64))
      #expect(SHA256.of(.init(folder.path + "/f")) == String(expected.prefix(64)))
    }
  }
}
