import Testing

@Suite struct ToolTests {
  @Test func theManualsExamplesRun() throws {
    let folder = try Folder()
    try folder.check(
      "set -e\n" + Folder.examples("sh", in: "docs/authoring.md").joined()
        + "animrender validate --strict dot.json")
    #expect(
      try folder.files(in: ".") == [
        "dot-plot.png", "dot-sheet.png", "dot.json", "scene.schema.json", "site/dot.gif",
        "site/index.html",
      ])
  }

  @Test func nobodysFileIsReplaced() throws {
    let folder = try Folder(files: ["a.json": dot(), "site/index.html": "mine"])
    #expect(
      try ["new a", "new a.json", "gallery a.json --out-dir site"].map {
        try folder.run("animrender " + $0).status
      } == [1, 1, 1])
    #expect(try folder.text("a.json") == dot() && folder.text("site/index.html") == "mine")
    try folder.check(
      "animrender gallery a.json --out-dir site --force && animrender gallery a.json --out-dir site"
    )
  }

  @Test func aSheetHoldsTheFramesThemselves() throws {
    let folder = try Folder(scene: CommandTests.dot)
    try folder.check("animrender sheet scene.json --time 0,0.25,1 --columns 2 -o s.png")
    let sheet = try folder.decoded("s.png", width: 224, height: 268)[0]
    for (time, left, top) in [("0", 8, 8), ("0.25", 116, 8), ("1", 8, 138)] {
      let frame = try folder.rendered("--time " + time)[0]
      #expect(
        (0..<10_000).allSatisfy {
          frame[$0 % 100, $0 / 100] == sheet[left + $0 % 100, top + $0 / 100]
        })
      #expect(
        (0..<2200).contains { sheet[left + $0 % 100, top + 100 + $0 / 100][0] < 128 }, "a caption")
    }
  }

  /// The dot rests at its end for most of the frames, and yet is not taken for the background.
  @Test func anOnionShowsLaterFramesStronger() throws {
    let folder = try Folder(scene: CommandTests.dot)
    try folder.check("animrender sheet scene.json --onion --time 0,0.5,1,1,1 -o s.png")
    let onion = try folder.decoded("s.png")[0]
    #expect([10, 30, 50, 90].map { onion[$0, 50][1] } == [204, 255, 153, 0])
  }

  /// The panel is 640 pixels wide from x = 64, and its values run from y = 120 up to y = 36.
  @Test func aPlotFollowsTheValue() throws {
    let folder = try Folder(scene: CommandTests.dot)
    try folder.check("animrender plot scene.json -o p.png")
    let plot = try folder.decoded("p.png", width: 732, height: 156)[0]
    for time in [0.1, 0.45, 0.9, 1.5] {
      let column = (28..<128).filter { plot[64 + Int(time * 320), $0][0] < 128 }
      #expect(
        !column.isEmpty
          && column.allSatisfy { abs(Double($0) + 0.5 - (120 - 84 * min(time, 1))) < 1.5 })
    }
    #expect(
      try folder.run("animrender plot scene.json --layer dto").errors.contains(
        #"did you mean "dot"?"#))
    #expect(
      try folder.run("animrender plot scene.json --key opacity").errors.contains("nothing to plot"))
  }

  @Test func shellsCompleteCommandsOptionsAndValues() throws {
    let folder = try Folder()
    let lines = [
      ("pre", "preview"), ("sheet --oni", "--onion"), ("a.json --codec h2", "h264"),
      ("completions f", "fish"),
    ]
    for (typed, expected) in lines {
      let bash =
        #"eval "$(animrender completions bash)"; COMP_WORDS=(animrender \#(typed)); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _animrender; echo "${COMPREPLY[@]}""#
      #expect(try folder.check(bash).output == expected + "\n")
      let fish =
        #"HOME=$PWD/.. fish -c 'animrender completions fish | source; complete -C "animrender \#(typed)"' | cut -f1"#
      #expect(try folder.check(fish).output == expected + "\n")
    }
    // Zsh completes only at a terminal.
    let zsh = #"""
      zmodload zsh/zpty; zpty z zsh -f
      zpty -w z 'bindkey -e; autoload compinit; compinit -D -u; source <(animrender completions zsh)'
      zpty -w z $'animrender sheet --oni\t\C-aecho \C-e> line; echo DO\'\'NE'
      zpty -r z text '*DONE*'
      """#
    try folder.write(zsh, to: "try.zsh")
    #expect(
      try folder.check("perl -e 'alarm 60; exec @ARGV' zsh try.zsh; cat line").output
        == "animrender sheet --onion\n")
  }

  @Test func theManualPageIsWellFormed() throws {
    let outcome = try Folder().check("animrender man | groff -man -ww -Tascii -P-cbou")
    #expect(outcome.errors == "")
    for words in [
      "animrender [render] SCENE|FOLDER...", "--out-dir FOLDER", "--onion", "name~dark@2x.gif",
    ] {
      #expect(outcome.output.contains(words))
    }
  }
}
