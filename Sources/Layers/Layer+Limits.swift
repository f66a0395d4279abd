import SVG
import Timing

/// A layer that asks for more than one frame may hold.
package struct ExceededLimit: Error {
  /// The innermost layer that is too much by itself. It is the root if only the sum is.
  package let layer: Layer
  package let message: String

  /// The layer's key that is most likely at fault.
  package var key: String {
    switch layer.type {
    case .replicator: "instanceCount"
    case .emitter: "emitterCells"
    default: "sublayers"
    }
  }
}

extension Layer {
  /// Checks a layer tree against `Limits.drawnLayers` and `Limits.pathSegments`, from the largest values that
  /// its timelines name. What only a frame can know, such as a count that an expression gives, is checked as
  /// that frame is drawn; see `SceneDisplay.problems`.
  /// - Parameter end: The time of the last frame.
  package func exceededLimit(until end: Double) -> ExceededLimit? {
    do {
      _ = try drawingCount(untilParentTime: end)
      return nil
    } catch {
      return error
    }
  }

  func drawingCount(untilParentTime parentEnd: Double) throws(ExceededLimit) -> DrawingCount {
    let end = clock.localTime(atParentTime: parentEnd)
    var count = DrawingCount()
    for sublayer in sublayers { count = try count + sublayer.drawingCount(untilParentTime: end) }
    if type == .replicator {
      // Sublayers are prepared even if there are no copies of them.
      count = count * values(of: "instanceCount").compactMap(\.number).reduce(1, max).rounded()
    }
    if let mask { count = try count + mask.drawingCount(untilParentTime: end) }
    if type == .emitter { count = try count + particleCount(at: end) }
    if let embedded { count = count + embedded.drawingCount }
    if type == .image {
      let documents = values(of: "contents").compactMap { ImageContents?(value: $0)??.svg }
      count =
        count + (documents.map(\.drawingCount).max { $0.layers < $1.layers } ?? DrawingCount())
    }
    count.layers += 1
    count.segments += mostSegments
    guard count.isWithinLimits else {
      throw ExceededLimit(layer: self, message: count.excessMessage)
    }
    return count
  }

  private var mostSegments: Double {
    let shadowSegments = Double(timeline.model.shadow.path.segments.count)
    guard type == .shape else { return shadowSegments }
    var pattern: [Double] = []
    // The finest pattern makes the most dashes.
    for case .numbers(let other) in values(of: "lineDashPattern") where !other.isEmpty {
      let isFiner =
        other.reduce(0, +) * Double(pattern.count) <= pattern.reduce(0, +) * Double(other.count)
      if isFiner { pattern = other }
    }
    var most = 0.0
    for case .path(let path) in values(of: "path") {
      most = max(most, DrawingCount.segments(of: path, dashPattern: pattern))
    }
    return shadowSegments + most
  }

  /// The most particles of its own cells that live at once until some time, if nothing changes their rates.
  private func particleCount(at end: Double) throws(ExceededLimit) -> DrawingCount {
    func check(_ cells: [EmitterCell]) throws(ExceededLimit) {
      for cell in cells {
        _ = try cell.contents?.drawingCount(untilParentTime: 0)
        try check(cell.cells)
      }
    }
    let emission = timeline.model.emission
    let isSteady = !timeline.mayChange { $0.owner == .emitter } && timeline.settings.isEmpty
    var count = DrawingCount()
    for cell in emission.cells {
      try check(cell.cells)
      let each = try cell.contents?.drawingCount(untilParentTime: 0) ?? DrawingCount(layers: 1)
      let seconds = min(cell.lifetime.mean * emission.lifetime, min(cell.end, end) - cell.beginTime)
      let rate = cell.rate * emission.birthRate
      if isSteady, seconds > 0, rate > 0 { count = count + each * (rate * seconds) }
    }
    return count
  }
}
