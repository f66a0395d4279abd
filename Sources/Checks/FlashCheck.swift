import Diagnostics
import Drawing
import Layers

/// Looks for more than three flashes within a second, which can cause seizures.
///
/// It follows the general flash and the red flash of WCAG 2.1, success criterion 2.3.1. A flash is a pair of opposite changes.
struct FlashCheck {
  /// Three flashes have six changes.
  private static var mostChanges: Int { 6 }
  /// In square points: a quarter of the 341 by 256 that WCAG takes for ten degrees of the field of view.
  private static var largestSafeArea: Double { 341 * 256 / 4 }
  /// A small picture may be shown enlarged, so no more than this share of it is safe.
  private static var largestSafeShare: Double { 0.1 }
  /// Cells flash together if they change within this many seconds.
  private static var simultaneous: Double { 0.04 }

  /// The first that there is.
  private(set) var finding: Finding?
  private let fps: Double
  private let safeShare: Double
  private var previous: Thumbnail?
  private var frameNumber = 0
  /// For each cell.
  private var brightness: [ChangeCounter] = []
  private var redness: [ChangeCounter] = []

  init(for scene: Scene) {
    fps = scene.playback.fps
    safeShare = min(Self.largestSafeShare, Self.largestSafeArea / (scene.size.x * scene.size.y))
  }

  mutating func add(_ thumbnail: Thumbnail) {
    defer {
      previous = thumbnail
      frameNumber += 1
    }
    guard finding == nil, thumbnail.bitmap !== previous?.bitmap else { return }
    if previous == nil {
      brightness = thumbnail.cells.map { _ in ChangeCounter(step: 0.1, fromBelow: 0.8) }
      redness = thumbnail.cells.map { _ in ChangeCounter(step: 20, fromBelow: .infinity) }
    }
    let secondAgo = Double(frameNumber) - fps
    for cell in thumbnail.cells {
      let light = thumbnail.meanLight(in: cell)
      brightness[cell].add(light.relativeLuminance, inFrame: frameNumber, since: secondAgo)
      redness[cell].add(light.saturatedRed, inFrame: frameNumber, since: secondAgo)
    }
    let flashing = [brightness, redness].map(largestFlash).max { $0.count < $1.count } ?? []
    let share = Double(flashing.count) / Double(thumbnail.cells.count)
    guard share > safeShare, let previous else { return }
    let area = thumbnail.bounds(of: flashing)
    let layer = thumbnail.frame.layer(changedFrom: previous.frame, in: area)
    finding = Finding(
      kind: .flashing, layer: layer.text, time: thumbnail.frame.time,
      problem:
        "\(layer.subject(in: area)) has flashed more than three times within a second, in \(Int((100 * share).rounded()))% "
        + "of the picture, which can cause seizures; make it slower, smaller or fainter")
  }

  /// The most cells that have changed too often, and have just done so together.
  ///
  /// Something that only moves, such as a list or a wheel, darkens as many cells as it lightens. So do two lamps that take
  /// turns, but all the cells of a lamp have changed in the very same frames.
  private func largestFlash(among counters: [ChangeCounter]) -> [Int] {
    let earliest = frameNumber - Int(Self.simultaneous * fps)
    let changed = counters.indices.filter { counters[$0].changes.last ?? .min >= earliest }
    let risenCount = changed.count { counters[$0].hasRisen == true }
    let mostHaveRisen = 2 * risenCount > changed.count
    let flashing = changed.filter {
      counters[$0].hasRisen == mostHaveRisen && counters[$0].changes.count > Self.mostChanges
    }
    let oppositeCount = min(risenCount, changed.count - risenCount)
    guard 2 * oppositeCount > flashing.count else { return flashing }
    let byHistory = Dictionary(grouping: flashing) { counters[$0].changes }
    return byHistory.values.max { ($0.count, $0[0]) < ($1.count, $1[0]) } ?? []
  }
}

/// Counts how often a value has turned round and gone some way in the other direction.
private struct ChangeCounter {
  /// The least that counts as a change.
  let step: Double
  /// The lower end of a change must be under this.
  let fromBelow: Double
  /// The numbers of the frames that recent changes came in.
  private(set) var changes: [Int] = []
  /// The values since the last change.
  private var lowest = Double.infinity
  private var highest = -Double.infinity
  /// Nil before the first change.
  private(set) var hasRisen: Bool?

  init(step: Double, fromBelow: Double) {
    self.step = step
    self.fromBelow = fromBelow
  }

  /// - Parameter oldest: Changes up to this frame are forgotten.
  mutating func add(_ value: Double, inFrame frame: Int, since oldest: Double) {
    if let first = changes.first, Double(first) <= oldest {
      changes.removeAll { Double($0) <= oldest }
    }
    let rises = hasRisen != true && value - lowest >= step && lowest < fromBelow
    let falls = hasRisen != false && highest - value >= step && value < fromBelow
    if rises || falls {
      changes.append(frame)
      hasRisen = rises
    }
    lowest = rises || falls ? value : min(lowest, value)
    highest = rises || falls ? value : max(highest, value)
  }
}

extension Thumbnail {
  fileprivate func meanLight(in cell: Int) -> SIMD3<Double> {
    let total = sum(over: cell, from: SIMD3<Double>.zero) { $0 += bitmap[$1, $2].light }
    return total / Double(Self.cellSide * Self.cellSide)
  }
}

extension SIMD3<Double> {
  /// WCAG's measure of a saturated red, from 0 to 320. It is 0 for any other colour.
  fileprivate var saturatedRed: Double { x >= 0.8 * sum() ? 320 * (x - y - z) : 0 }
}
