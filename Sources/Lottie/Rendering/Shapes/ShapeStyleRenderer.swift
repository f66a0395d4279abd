import Drawing
import Geometry

/// Fills or strokes a path. It is a class so that the pending draws that refer to it stay small.
final class ShapeStyleRenderer: Sendable {
  private let model: ShapeStyle

  init(_ model: ShapeStyle) {
    self.model = model
  }

  var isStatic: Bool {
    let isPaintStatic =
      switch model.paint {
      case .color(let color): color.isStatic
      case .gradient(let gradient): gradient.isStatic
      }
    return isPaintStatic && model.opacity.isStatic && model.stroke?.isStatic != false
  }

  /// The most dashes and gradient stops that it has, on paths of some length.
  func maxDashAndStopCount(along length: Double) -> Double {
    let dashCount = model.stroke?.maxDashCount(along: length) ?? 0
    guard case .gradient(let gradient) = model.paint else { return dashCount }
    return dashCount + Double(gradient.stops.maxCount)
  }

  /// Nil if nothing shows.
  func picture(of path: Path, at frame: Double) -> DisplayItem.Content? {
    let alpha = model.opacity[frame].fraction
    guard !path.isEmpty, alpha > 0 else { return nil }
    var outline = Outline.interior(path, model.fillRule)
    if let style = model.stroke?.style(at: frame) {
      guard style.width > 0 else { return nil }
      outline = .stroke(path, style)
    }
    let paint: Paint =
      switch model.paint {
      case .color(let color): .color(color[frame].faded(to: alpha))
      case .gradient(let gradient): gradient.paint(at: frame, alpha: alpha)
      }
    return DisplayItem.Content.fill(outline, paint).blended(by: model.blendMode)
  }
}

extension ShapeStroke {
  private var hasStaticPattern: Bool { dashPattern.allSatisfy(\.length.isStatic) }

  fileprivate var isStatic: Bool {
    width.isStatic && miterLimit.isStatic && hasStaticPattern
      && dashOffset?.length.isStatic != false
  }

  fileprivate func maxDashCount(along length: Double) -> Double {
    let finest = dashPattern.map { max(0, $0.length.extremes.min() ?? 0) }
    // A pattern that grows from nothing passes through every fineness.
    if !hasStaticPattern, finest.allSatisfy({ $0 == 0 }) { return StrokeStyle.dashLimit }
    return max(Double(finest.count), StrokeStyle.dashCount(of: finest, along: length))
  }

  fileprivate func style(at frame: Double) -> StrokeStyle {
    var style = StrokeStyle()
    style.width = width[frame]
    style.cap = lineCap
    style.join = lineJoin
    style.miterLimit = miterLimit[frame]
    if !dashPattern.isEmpty {
      style.dashPattern = dashPattern.map { $0.length[frame] }
      style.dashPhase = dashOffset?.length[frame] ?? 0
    }
    return style
  }
}
