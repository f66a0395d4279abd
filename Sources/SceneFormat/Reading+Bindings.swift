import Assets
import Diagnostics
import Expressions
import Layers
import PortableMath
import Timing

/// Evaluates live expressions at the times of the frames, to report now what would go wrong then.
extension Reading {
  /// - Parameter moment: The time of a still that is wanted, which may be no frame's.
  func checkBindings(during playback: Playback, and moment: Double?) {
    func times(every gap: Int) -> some Sequence<Double> {
      let extra = [moment, playback.time(ofFrame: playback.frameCount - 1)].compactMap(\.self)
      let frames = stride(from: 0, to: playback.frameCount, by: gap).lazy.map(
        playback.time(ofFrame:))
      return [AnySequence(frames), AnySequence(extra)].joined()
    }
    func namesFile(_ origin: Int) -> Bool { [.image, .font].contains(bindings[origin].kind) }

    // This finds the files too, so that they are known before anything is written.
    sceneAssets?.live.finishReading {
      evaluate(bindings.indices.filter(namesFile), at: times(every: 1)) { origin, problem in
        bindings[origin].node.report(problem)
      }

      // For the others, the frames of a long or crowded scene are only sampled.
      let others = bindings.indices.filter {
        !namesFile($0) && (bindings[$0].isFragile || bindings[$0].kind == .text || hasLooseParams)
      }
      let gap = max(1, playback.frameCount * others.count / 3000)
      let shown = evaluate(others, at: times(every: gap)) { origin, problem in
        bindings[origin].node.warn("\(problem); the value that it had at first stands in")
      }
      for (origin, characters) in shown.sorted(by: { $0.key < $1.key }) {
        guard let layer = names(of: bindings[origin].layer)?.finished else { continue }
        bindings[origin].node.checkLaterGlyphs(characters, of: layer)
      }
    }
  }

  /// - Parameter fail: Told the first problem of each expression.
  /// - Returns: The characters that each expression for a text has given.
  @discardableResult
  private func evaluate(
    _ origins: [Int], at times: some Sequence<Double>, fail: (_ origin: Int, String) -> Void
  ) -> [Int: Set<Character>] {
    // This has work of its own, and simply stops when that is spent.
    let work = WorkBudget(limit: 3)
    var characters: [Int: Set<Character>] = [:]
    let byLayer = Dictionary(grouping: origins) { ObjectIdentifier(bindings[$0].layer) }
    for origins in byLayer.values.sorted(by: { $0[0] < $1[0] }) {
      let layer = bindings[origins[0]].layer
      // In the finished layer, those that cannot change are plain values.
      let timeline = names(of: layer)?.finished?.timeline ?? layer.timeline
      var unfaulted = Set(origins).intersection(timeline.settings.compactMap(\.binding?.origin))
      for time in times {
        guard !unfaulted.isEmpty, work.afford(50) else { break }
        lazy var scope = layer.scope(at: time)
        for binding in timeline.settings(at: Moment(time)).compactMap(\.binding)
        where unfaulted.contains(binding.origin) {
          do {
            if case .text(let text) = try binding.value(scope), work.afford(text.utf8.count) {
              characters[binding.origin, default: []].formUnion(text)
            }
          } catch {
            guard !work.isSpent else { break }
            fail(binding.origin, "at \(time.description(decimals: 3)) s, \(error.message)")
            unfaulted.remove(binding.origin)
          }
        }
      }
    }
    return characters
  }
}
