import Diagnostics
import Expressions
import Layers
import PortableMath
import Text
import Timeline
import Timing

/// Evaluates live expressions at the times of the frames, to report now what would go wrong then.
extension SceneBuilder {
  /// Expressions that name no file are only sampled, about this many times in all.
  private static var sampleCount: Int { 3000 }

  func checkBindings(during playback: Playback) {
    func times(every gap: Int) -> some Sequence<Double> {
      let frames = stride(from: 0, to: playback.frameCount, by: gap).lazy.map(
        playback.time(ofFrame:))
      let others = [overrides.moment, playback.time(ofFrame: playback.frameCount - 1)]
      return [AnySequence(frames), AnySequence(others.compactMap(\.self))].joined()
    }
    let all = bindings.map(\.binding)
    let others = all.filter {
      !$0.namesFiles && ($0.expression.canFail || $0.kind == .text || hasLooseParams)
    }

    // This finds the files too, so that they are known before anything is written.
    evaluate(all.filter(\.namesFiles), at: times(every: 1)) { $0.report($1) }
    let gap = max(1, playback.frameCount * others.count / Self.sampleCount)
    let shown = evaluate(others, at: times(every: gap)) { location, problem in
      location.warn("\(problem); the value that it had at first stands in")
    }
    for (origin, characters) in shown.sorted(by: { $0.key < $1.key }) {
      checkFont(forBinding: origin, has: characters)
    }
  }

  /// - Parameter fail: Told the first problem of each expression.
  /// - Returns: The characters that each expression for a text has given, by its origin.
  @discardableResult
  private func evaluate(
    _ chosen: [Binding], at times: some Sequence<Double>, fail: (BuildLocation, String) -> Void
  ) -> [Int: Set<Character>] {
    var characters: [Int: Set<Character>] = [:]
    let byLayer = Dictionary(grouping: chosen.map(\.origin)) {
      ObjectIdentifier(bindings[$0].layer)
    }
    var sound = Set(chosen.map(\.origin))
    let timelines = byLayer.values.sorted { $0[0] < $1[0] }.compactMap { origins in
      let layer = bindings[origins[0]].layer
      // In the finished layer, those that cannot change have become plain values.
      let timeline = layers[ObjectIdentifier(layer)]?.scope.finished?.timeline ?? layer.timeline
      let isLive = timeline.settings.contains {
        $0.binding.map { sound.contains($0.origin) } == true
      }
      return isLive ? (layer, timeline) : nil
    }
    // All layers are asked about one time before the next, so that they share its layout and their ancestors' scopes.
    for time in times {
      guard !timelines.isEmpty, !sound.isEmpty, !checkDeadline() else { break }
      for (layer, timeline) in timelines {
        lazy var scope = layer.scope(at: time)
        for binding in timeline.settings(at: Moment(time)).compactMap(\.binding)
        where sound.contains(binding.origin) {
          do {
            if case .text(let text) = try binding.value(scope) {
              characters[binding.origin, default: []].formUnion(text.string)
            }
          } catch {
            let problem = "at \(time.description(decimals: 3)) s, \(error.message)"
            fail(bindings[binding.origin].location, problem)
            sound.remove(binding.origin)
          }
        }
      }
    }
    return characters
  }

  /// The characters of the layer's written texts have been checked with the layer.
  private func checkFont(forBinding origin: Int, has characters: Set<Character>) {
    guard let layer = layers[ObjectIdentifier(bindings[origin].layer)]?.scope.finished,
      case .font(let font?)? = layer.values(of: "font").first
    else { return }
    var unchecked = characters
    for case .text(let text) in layer.values(of: "string") { unchecked.subtract(text.string) }
    let texts = unchecked.sorted().map { StyledText(String($0)) }
    bindings[origin].location.warn(ofGapsIn: texts, setIn: font)
  }
}
