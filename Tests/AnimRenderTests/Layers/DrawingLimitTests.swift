import Layers
import Testing

/// The limits on what one frame draws, and on what a timeline changes.
@Suite struct DrawingLimitTests {
  private static let tooManyLayers = "over 1000000 layers"

  private func replicator(_ keys: String, of child: String = "{}") -> String {
    #"{"type": "replicator", \#(keys), "sublayers": [\#(child)]}"#
  }

  private func emitter(_ keys: String, cell: String) -> String {
    #"{"type": "emitter", "emitterCells": [{"contents": {}, \#(cell)}], \#(keys)}"#
  }

  private func errors(in layers: String, _ rootKeys: String = "") -> String {
    problems(in: scene(layers: layers, rootKeys)).joined()
  }

  /// The root and the replicator are two more.
  @Test(arguments: ["", #""backdropBlur": 1"#, #""shadowOpacity": 1"#])
  func eachLayerCountsOnce(keys: String) {
    #expect(errors(in: replicator(#""instanceCount": 999998"#, of: "{\(keys)}")) == "")
    #expect(
      errors(in: replicator(#""instanceCount": 999999"#, of: "{\(keys)}")).contains(
        Self.tooManyLayers))
  }

  @Test func theLargestCountThatIsNamedIsChecked() {
    let keys = #""animations": [{"keyPath": "instanceCount", "values": [1, 2e6, 1]}]"#
    #expect(errors(in: replicator(keys)).contains(Self.tooManyLayers))
  }

  @Test(arguments: [
    #""type": "shape", "path": "M0 0\#(String(repeating: "h1", count: 201))""#,
    #""type": "shape", "path": "M0 0h100", "lineDashPattern": [0.1]"#,
    #""shadowOpacity": 1, "shadowPath": "M0 0\#(String(repeating: "h1", count: 201))""#,
  ])
  func segmentsCountForEachCopy(keys: String) {
    let layer = replicator(#""instanceCount": 100000"#, of: "{\(keys)}")
    #expect(errors(in: layer).contains("over 20000000 path segments"))
  }

  @Test(arguments: [(9, false), (11, true)])
  func steadyParticlesAreCountedUntilTheSceneEnds(seconds: Int, isRefused: Bool) {
    let layer = emitter("", cell: #""birthRate": 1e5, "lifetime": 99"#)
    #expect(
      errors(in: layer, #""duration": \#(seconds)"#).contains(Self.tooManyLayers) == isRefused)
  }

  @Test(arguments: [true, false])
  func whatOnlyAFrameKnowsIsAnErrorThen(isEmitter: Bool) throws {
    let key = isEmitter ? "birthRate" : "instanceCount"
    let keys = #""animations": [{"keyPath": "\#(key)", "by": 1e9, "beginTime": 1}]"#
    let layer =
      isEmitter ? emitter(keys, cell: #""birthRate": 1, "lifetime": 1"#) : replicator(keys)
    let display = SceneDisplay(try load(scene(layers: layer)))
    #expect(display.frame(at: 0.5).problems == [])
    let problem = try #require(display.frame(at: 2).problems.first)
    #expect(problem.isError && problem.message.contains(Self.tooManyLayers))
  }

  @Test func suchAFrameFailsTheRender() throws {
    let keys = #""animations": [{"keyPath": "instanceCount", "by": 1e9, "beginTime": 1}]"#
    let folder = try Folder(scene: scene(layers: replicator(keys)))
    for command in ["scene.json -o a.gif", "sheet scene.json -o a.png"] {
      let outcome = try folder.run(
        "animrender \(command); test $? = 1 && test \"$(ls)\" = scene.json")
      #expect(
        outcome.status == 0 && outcome.errors.contains(Self.tooManyLayers), "\(outcome.errors)")
    }
  }

  @Test func transitionsPastTheLimitOnNestingAreAWarning() throws {
    let steps = (0..<40).map {
      #"{"at": \#(Double($0) / 1000), "set": {"it": {"cornerRadius": \#(1 - $0 % 2)}}, "transition": "fade", "duration": 9}"#
    }
    let display = SceneDisplay(try load(scripted("", steps.joined(separator: ","))))
    #expect(display.frame(at: 0.0315).problems == [])
    #expect(display.frame(at: 0.0325).problems.map(\.isError) == [false])
  }

  /// The rate is 10t. Among 6,000 such cells it is followed for two seconds.
  @Test func aBirthRateThatIsNoLongerFollowedIsAWarning() throws {
    let keys = #""animations": [{"keyPath": "birthRate", "from": 0, "to": 4, "duration": 4}]"#
    let layers =
      emitter(keys, cell: #""birthRate": 10, "lifetime": 9"#) + ","
      + emitter(
        #""repeat": 5999, "hidden": true, \#(keys)"#, cell: #""birthRate": 1, "lifetime": 1"#)
    let display = SceneDisplay(try load(scene(layers: layers)))
    #expect(display.frame(at: 1.9).problems == [])
    let problem = try #require(display.frame(at: 2.1).problems.first)
    #expect(!problem.isError && problem.message.contains("only 2 s"))
  }

  @Test func aTimelineMakesOnlySoManyChanges() {
    let pauses = Array(repeating: #"{"at": 0, "pause": "p"}"#, count: 1000).joined(separator: ",")
    let timeline = #""timeline": [{"id": "p", "set": {"a": {"opacity": 0}}}, \#(pauses)]"#
    #expect(
      errors(in: #"{"name": "a", "repeat": 1000}"#, timeline).contains("over 1000000 changes"))
  }
}
