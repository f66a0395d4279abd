import Diagnostics
import Errors
import Geometry
import Layers
import PortableMath
import Timing

/// Looks for text that is clipped, that overlaps other text, or that has too little contrast.
///
/// All three happen for a moment in any transition. So it takes a sample every quarter of a second, and reports only what
/// several samples in a row show. Each layer gets at most one finding of each kind.
struct TextCheck {
  private static var secondsBetweenSamples: Double { 0.25 }
  private static var samplesInARow: Int { 3 }
  /// What WCAG 2 asks of large text. It asks 4.5 of small text, which few of iOS's own colours reach.
  private static var leastContrast: Double { 3 }
  /// White on `systemGreen` has 2.2. Such text is common, and gets only a note.
  private static var leastUsualContrast: Double { 2 }

  private let playback: Playback
  private let framesBetweenSamples: Int
  private var observer: TextObserver
  private var sampleCount = 0
  /// For each layer, in the order that they appeared in: what each sample showed of it.
  private var histories: [[Int: TextObservation]] = []
  private var placesInHistories: [LayerPath: Int] = [:]

  init(for scene: Scene) {
    playback = scene.playback
    let frames = Int((Self.secondsBetweenSamples * playback.fps).rounded())
    framesBetweenSamples = max(1, min(frames, playback.frameCount / (Self.samplesInARow + 1)))
    observer = TextObserver(scale: max(3, Double(scene.viewport.width) / scene.size.x))
  }

  mutating func add(_ frame: Frame, number: Int, deadline: Deadline) throws(Failure) {
    // Unless the scene loops, its last frame stays on the screen.
    let stays =
      number == playback.frameCount - 1
      && (playback.plays != .forever || playback.frameCount < Self.samplesInARow)
    guard stays || number.isMultiple(of: framesBetweenSamples) else { return }
    let samples = sampleCount..<sampleCount + (stays ? Self.samplesInARow : 1)
    sampleCount = samples.upperBound
    for observation in try observer.observations(in: frame, deadline: deadline) {
      let place = placesInHistories[observation.layer] ?? histories.count
      if place == histories.count { histories.append([:]) }
      placesInHistories[observation.layer] = place
      for sample in samples { histories[place][sample] = observation }
    }
  }

  var findings: [Finding] {
    histories.flatMap { [clipping(in: $0), overlap(in: $0), lowContrast(in: $0)] }.compactMap(
      \.self)
  }

  /// The first of some samples in a row that are all faulty.
  /// - Parameter isFaulty: Is given one of them, and the first of them.
  private func firstLasting(
    in history: [Int: TextObservation],
    _ isFaulty: (TextObservation, _ first: TextObservation) -> Bool
  ) -> (sample: Int, observation: TextObservation)? {
    for (start, first) in history.sorted(by: { $0.key < $1.key }) {
      let run = (start..<start + Self.samplesInARow).map { history[$0] }
      if run.allSatisfy({ $0.map { isFaulty($0, first) } ?? false }) { return (start, first) }
    }
    return nil
  }

  // MARK: The three faults

  private func clipping(in history: [Int: TextObservation]) -> Finding? {
    let found = firstLasting(in: history) { $0.obstacle != nil && $0.bounds.isNear($1.bounds) }
    guard let (sample, text) = found, let obstacle = text.obstacle else { return nil }
    let wholeSamples = history.filter { $0.value.legibility.hiddenLetters == 0 }.keys
    let nearest = wholeSamples.min { (abs($0 - sample), $0) < (abs($1 - sample), $1) }
    if let nearest, let whole = history[nearest], whole.string == text.string,
      obstacle == .layerInFront || hasScrolled(history, from: nearest, to: sample)
    {
      return nil
    }
    let share = "\(max(1, Int((100 * text.legibility.hiddenShare).rounded())))% of \(text.subject)"
    let remedies = #"move it, or let it wrap or shrink with "wrapped" or "minimumScaleFactor""#
    let problem =
      switch obstacle {
      case .edgeOfCanvas: "\(share) lies outside the canvas; \(remedies)"
      case .edge(let layer): "\(share) is cut off by \(layer.text.quoted); \(remedies)"
      case .layerInFront: "\(share) is covered by a layer in front of it; move one of them"
      }
    return text.finding(.clipped, problem)
  }

  /// Whether a text has moved between two samples, and another has moved with it.
  private func hasScrolled(_ history: [Int: TextObservation], from start: Int, to end: Int) -> Bool
  {
    func shift(_ history: [Int: TextObservation]) -> Point? {
      guard let before = history[start], let after = history[end] else { return nil }
      return after.bounds.low - before.bounds.low
    }
    guard let own = shift(history), own.length > 1 else { return false }
    return histories.compactMap(shift).count { ($0 - own).length < 1 } > 1
  }

  private func overlap(in history: [Int: TextObservation]) -> Finding? {
    guard let text = firstLasting(in: history, { text, _ in text.overlapped != nil })?.observation,
      let (layer, string) = text.overlapped
    else { return nil }
    let other = TextObservation.subject(string, of: layer)
    return text.finding(
      .overlap, "\(text.subject) overlaps \(other); move one, or put both in a stack")
  }

  /// A text that fades is judged where it is most opaque.
  private func lowContrast(in history: [Int: TextObservation]) -> Finding? {
    let fullOpacity = history.values.map(\.legibility.opacity).max() ?? 1
    func first(under limit: Double) -> TextObservation? {
      firstLasting(in: history) { text, _ in
        text.legibility.contrast ?? .infinity < limit && !text.isBehindCopy
          && text.legibility.opacity > 0.9 * fullOpacity
      }?.observation
    }
    guard let text = first(under: Self.leastUsualContrast) ?? first(under: Self.leastContrast),
      let contrast = text.legibility.contrast
    else { return nil }
    let ratio = ((10 * contrast).rounded(.down) / 10).shortDescription
    var finding = text.finding(
      .contrast,
      "\(text.subject) has a contrast of \(ratio):1 with what is behind it; "
        + "change one of the colours, to reach \(Self.leastContrast.shortDescription):1 or more")
    if contrast >= Self.leastUsualContrast { finding.severity = .note }
    return finding
  }
}

extension TextObservation {
  fileprivate static func subject(_ string: String, of layer: LayerPath) -> String {
    "the text \(string.quoted)" + (layer.text == "(text)" ? "" : " of \(layer.text.quoted)")
  }

  fileprivate var subject: String { Self.subject(string, of: layer) }

  fileprivate func finding(_ kind: Finding.Kind, _ problem: String) -> Finding {
    Finding(kind: kind, layer: layer.text, time: time, problem: problem)
  }
}

extension Bounds {
  /// To within a point. The end of a spring moves less than that.
  fileprivate func isNear(_ other: Bounds) -> Bool { (low - other.low).length < 1 }
}
