import AnimRenderKit
import Testing

/// Nothing here is timed. A deadline of a nanosecond has always passed, and the endless job would take days.
@Suite struct TimeoutTests {
  private static let endless = #"""
    {"size": [1000, 1000], "duration": "100000s", "layers": [{"size": [900, 900], "backgroundColor": "red",
     "animations": [{"keyPath": "transform.rotation", "to": 6, "repeatCount": "infinite"}]}]}
    """#
  private static let message = "error: the time ran out"

  @Test(arguments: [
    "scene.json -o a.gif", "validate scene.json", "inspect scene.json", "sheet scene.json",
    "plot scene.json", "docs page.md", "scene.json --variants light,dark",
  ])
  func everyCommandObeysIt(call: String) throws {
    let folder = try Folder(files: [
      "scene.json": dot(), "page.md": "<!-- animrender scene.json -->",
    ])
    let outcome = try folder.run("animrender \(call) --timeout 1e-9")
    #expect(outcome.status == 1 && outcome.errors.contains(Self.message), "\(outcome.errors)")
    #expect(try folder.contents == ["page.md", "scene.json"])
  }

  @Test(arguments: [
    "-o a.gif", "-o a.gif --max-size 1000MB", "-o new/a.mp4", "-o a.webp", "-o 'new/%d.png'",
  ])
  func aRenderLeavesAllAsItWas(options: String) throws {
    let folder = try Folder(files: ["scene.json": Self.endless, "a.gif": "old"])
    let outcome = try folder.run("animrender scene.json \(options) --timeout 300ms")
    #expect(outcome.status == 1 && outcome.errors.contains(Self.message), "\(outcome.errors)")
    #expect(try folder.contents == ["a.gif", "scene.json"] && folder.text("a.gif") == "old")
  }

  /// With one deadline for the whole batch, the second job would start after it.
  @Test func eachJobOfABatchHasItsOwn() throws {
    let folder = try Folder(files: ["a.json": Self.endless, "b.json": #"{"size": [1, 1]}"#])
    let outcome = try folder.run("animrender a.json b.json -j 1 --timeout 3")
    #expect(outcome.status == 1 && outcome.errors.hasSuffix("1 written, 1 failed\n"))
  }

  @Test func itIsNoPartOfAStamp() throws {
    let folder = try Folder(scene: dot())
    try folder.check("animrender scene.json --out-dir out --timeout 1e300")
    #expect(try folder.tally("animrender scene.json --out-dir out") == "1 unchanged")
    #expect(try folder.run("animrender scene.json --timeout 0").status == 2)
  }

  @Test func theLibraryHasOneToo() throws {
    let folder = try Folder(files: ["a.gif": "old"])
    for timeout in [1e-9, 0.3] {
      var options = AnimatedScene.Options()
      options.timeout = timeout
      do throws(AnimRender.Error) {
        try AnimatedScene(json: Self.endless, options: options).render(
          toFile: folder.path + "/a.gif")
        Issue.record("it did not time out")
      } catch {
        guard case .timedOut(let problems) = error else { throw error }
        #expect(problems.map(\.isError) == [true])
      }
    }
    #expect(try folder.contents == ["a.gif"] && folder.text("a.gif") == "old")
  }
}
