import Testing

/// `animrender reference` and `--help`.
@Suite struct ReferenceTests {
  @Test func everyKeyOfTheSchemaIsInTheReference() throws {
    let reference = try Folder().check("animrender reference").output
    let schema = try Folder().check("animrender schema").output
    // A key with a dot is a part of another, and stands in that one's line.
    let keys = Set(schema.matches(of: /"(\w+)": \{"description"/).map(\.1))
    #expect(keys.count > 200)
    #expect(
      keys.filter { !reference.contains("`\($0)`") && !reference.contains("## \($0)\n") } == [])
    #expect(reference.contains("- `shadowRadius`: number; default `3`. "))
    #expect(reference.contains(#"- `repeatCount`: number | "infinite". "#))
    #expect(reference.split(separator: "\n").count < 450)
  }

  @Test func theExampleOfTheReferenceIsValid() throws {
    try Folder().check(
      #"animrender reference | sed -n '/^{/,/^}/p' | animrender validate --strict -"#)
  }

  @Test func helpGroupsOptionsByPurpose() throws {
    let sections = try Folder().check("animrender --help").output.split(separator: "\n\n")
    func heading(of option: String) -> Substring? {
      sections.first { $0.contains("  " + option + " ") }?.prefix { $0 != ":" }
    }
    let headings = ["--format", "--width", "--fps", "--shard"].map(heading)
    #expect(headings == ["Outputs", "Size and colours", "Time", "Batches and CI"])
  }
}
