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
  /// What WCAG 2 asks of large text. It asks 4.5 of small text, which few of iOS's own colours reach.
  private static var leastContrast: Double { 3 }
  /// White on `systemGreen` has 2.2. Such text is common, and gets only a note.
  private static var leastUsualContrast: Double { 2 }
  /// So does a placeholder, which iOS draws at 30%.
  private static var placeholderOpacity: ClosedRange<Double> { 0.28...0.32 }
  /// A ratio that changes by less than this is at rest.
  private static var steadyContrast: Double { 0.2 }

  private let playback: Playback
  private let framesBetweenSamples: Int
  private var observer: TextObserver
  private var sampleCount = 0
  /// In the order that their layers appeared in.
  private var histories: [TextHistory] = []
  private var placesInHistories: [LayerPath: Int] = [:]

  init(for scene: Scene) {
    playback = scene.playback
    let frames = Int((Self.secondsBetweenSamples * playback.fps).rounded())
    framesBetweenSamples = max(
      1, min(frames, playback.frameCount / (TextHistory.samplesInARow + 1)))
    observer = TextObserver(scale: max(3, Double(scene.viewport.width) / scene.size.x))
  }

  mutating func add(_ frame: Frame, number: Int, deadline: Deadline) throws(Failure) {
    // Unless the scene loops, its last frame stays on the screen.
    let stays =
      number == playback.frameCount - 1
      && (playback.plays != .forever || playback.frameCount < TextHistory.samplesInARow)
    guard stays || number.isMultiple(of: framesBetweenSamples) else { return }
    let samples = sampleCount..<sampleCount + (stays ? TextHistory.samplesInARow : 1)
    sampleCount = samples.upperBound
    for observation in try observer.observations(in: frame, deadline: deadline) {
      let place = placesInHistories[observation.layer] ?? histories.count
      if place == histories.count { histories.append(TextHistory()) }
      placesInHistories[observation.layer] = place
      for sample in samples { histories[place].observations[sample] = observation }
    }
  }

  var findings: [Finding] {
    histories.flatMap { [clipping(in: $0), overlap(in: $0), lowContrast(in: $0)] }.compactMap(
      \.self)
  }

  private func clipping(in history: TextHistory) -> Finding? {
    let found = history.firstLasting { $0.obstacle != nil && !$0.hasCopy && $0.isCut(like: $1) }
    guard let (sample, text) = found, let obstacle = text.obstacle else { return nil }
    let whole = history.wholeSample(near: sample)
    let share = "\(max(1, Int((100 * text.legibility.hiddenShare).rounded())))% of \(text.subject)"
    guard case .edge(let layer, let hidesMore) = obstacle else {
      // A sheet or a card may well come to lie over what has been read.
      guard whole == nil else { return nil }
      return text.finding(
        .clipped, "\(share) is covered by a layer in front of it; move one, or list the text later")
    }
    let scrolls =
      hidesMore ? history.hasMoved : whole.map { hasScrolled(history, from: $0, to: sample) }
    guard scrolls != true else { return nil }
    let place = layer.map { "is cut off by \($0.text.quoted)" } ?? "lies outside the canvas"
    // A list that stands still may be meant to run on.
    return hidesMore
      ? text.finding(.clipped, "\(share) \(place), and more texts lie beyond it", as: .note)
      : text.finding(
        .clipped,
        #"\#(share) \#(place); move it, or let it wrap or shrink with "wrapped" or "minimumScaleFactor""#
      )
  }

  /// Whether a text has moved between two samples, and another has moved with it.
  private func hasScrolled(_ history: TextHistory, from start: Int, to end: Int) -> Bool {
    guard let own = history.shift(from: start, to: end), own.length > 1 else { return false }
    return histories.compactMap { $0.shift(from: start, to: end) }.count { ($0 - own).length < 1 }
      > 1
  }

  private func overlap(in history: TextHistory) -> Finding? {
    guard let text = history.firstLasting({ text, _ in text.overlapped != nil })?.observation,
      let (layer, string) = text.overlapped
    else { return nil }
    let other = TextObservation.subject(string, of: layer)
    return text.finding(
      .overlap, "\(text.subject) overlaps \(other); move one, or put both in a stack")
  }

  /// A text that fades is judged where it is most opaque, and one whose colours change where they rest.
  private func lowContrast(in history: TextHistory) -> Finding? {
    let nearlyFullOpacity = 0.9 * history.fullOpacity
    func first(under limit: Double) -> TextObservation? {
      history.firstLasting { text, first in
        guard let contrast = text.legibility.contrast, let before = first.legibility.contrast else {
          return false
        }
        return contrast < limit && abs(contrast - before) < Self.steadyContrast && !text.hasCopy
          && text.legibility.opacity > nearlyFullOpacity
      }?.observation
    }
    guard let text = first(under: Self.leastUsualContrast) ?? first(under: Self.leastContrast),
      let contrast = text.legibility.contrast
    else { return nil }
    let isPlaceholder = Self.placeholderOpacity.contains(text.legibility.opacity) && contrast > 1.5
    let isUsual = contrast >= Self.leastUsualContrast || isPlaceholder
    let ratio = ((10 * contrast).rounded(.down) / 10).shortDescription
    return text.finding(
      .contrast,
      "\(text.subject) has a contrast of \(ratio):1 with what is behind it; "
        + "change one of the colours, to reach \(Self.leastContrast.shortDescription):1 or more",
      as: isUsual ? .note : .warning)
  }
}

extension TextObservation {
  fileprivate static func subject(_ string: String, of layer: LayerPath) -> String {
    let words = string.split(whereSeparator: \.isNewline).joined(separator: " ")
    return "the text \(words.quoted)" + (layer.text == "(text)" ? "" : " of \(layer.text.quoted)")
  }

  fileprivate var subject: String { Self.subject(string, of: layer) }

  /// Whether about as much is hidden as in another sample, at about the same place. That holds for a text that floats or
  /// pulses, but not for one that is being revealed or that runs past.
  fileprivate func isCut(like other: TextObservation) -> Bool {
    let travel = ((bounds.low + bounds.high) - (other.bounds.low + other.bounds.high)).length / 2
    return travel < 6 && abs(legibility.hiddenShare - other.legibility.hiddenShare) < 0.1
  }

  fileprivate func finding(
    _ kind: Finding.Kind, _ problem: String, as severity: Diagnostic.Severity = .warning
  )
    -> Finding
  {
    Finding(kind: kind, layer: layer.text, time: time, problem: problem, severity: severity)
  }
}
