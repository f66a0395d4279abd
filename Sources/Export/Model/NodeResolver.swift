import Drawing
import Geometry

/// Makes nodes of the histories of snapshots, and as few as will do.
struct NodeResolver {
  let target: ExportTarget
  let fitter: CurveFitter
  let images: ImageStore
  let losses: LossLog
  /// In the output's pixels.
  let tolerance: Double

  /// Up to this many are taken for a gradient that jumps from one set of colours to another, which images show exactly.
  private static var mostImagesOfGradient: Int { 4 }

  /// - Parameters:
  ///   - magnification: The most that the parent's coordinates are enlarged in the output.
  ///   - layerName: That of the nearest layer around it.
  func node(for history: ItemHistory, magnification: Double = 1, layerName: String? = nil)
    -> ExportNode
  {
    let scale = history.transform.samples.map { Affine(numbers: $0.value).largestScale }.max() ?? 1
    let own = magnification * max(scale, 1e-6)
    var node = ExportNode(
      kind: history.kind, spans: history.spans, bounds: history.bounds, tolerance: tolerance / own)
    let layerName = history.name ?? layerName
    for (channel, track) in history.tracks {
      node.tracks[channel] = track.map(tolerance: tolerance(of: channel, in: node)) { $0 }
    }
    if case .image(let image) = node.kind { image.magnification = max(image.magnification, own) }

    if case .effect(let fallback) = node.kind, fallback != .blur || target == .lottie,
      let picture = history.constantEffect
    {
      let image = images.picture(of: picture)
      if case .blur(let blur) = picture, !blur.filters.isEmpty, !image.isSmooth {
        losses.note(
          "its colour filter or outline becomes an image, with softer edges", in: layerName)
      }
      image.magnification = max(image.magnification, own)
      var placed = ExportNode(
        kind: .image(image), spans: node.spans, bounds: Bounds(Rect(size: image.size)),
        tolerance: node.tolerance)
      placed.transform.position = Track(
        constant: [picture.bounds.low.x, picture.bounds.low.y], tolerance: node.tolerance)
      node.kind = .plainGroup
      node.children = [placed]
    } else {
      if case .effect(let fallback) = node.kind {
        node.kind = kind(for: fallback, of: node, in: layerName)
      }
      let children = history.children.map {
        self.node(for: $0, magnification: own, layerName: layerName)
      }
      node.children =
        if case .mask = node.kind { Self.pictureAndMask(from: children, of: history) } else {
          children.flatMap(Self.unwrapped)
        }
    }

    if case .mask = node.kind, node.children[1].contains(where: \.isChangingMask) {
      losses.note(
        "its mask has a mask that changes, which browsers do not draw again", in: layerName)
    }
    if history.children.count(where: \.isImageOfGradient) > Self.mostImagesOfGradient {
      losses.note(
        "its conic gradient changes, so it becomes many images that follow one another",
        in: layerName)
    }
    node.opacity = node[.opacity]
    node = moved(node, as: history, tolerance: tolerance / magnification)
    node.name = history.name ?? node.name
    if history.blendMode != .normal { node.blendMode = history.blendMode }
    return node
  }

  /// Gives a node its transform, and a group around it for each further step of that.
  private func moved(_ node: ExportNode, as history: ItemHistory, tolerance: Double) -> ExportNode {
    let steps = AnimatedTransform.steps(
      of: history.transform, around: history.bounds, tolerance: tolerance, fitter: fitter)
    var innermost = node
    innermost.transform = steps[steps.count - 1]
    // Those groups have coordinates of their own, but their bounds need only be large enough.
    let swept = history.transform.samples.reduce(history.bounds) {
      $0.union(Affine(numbers: $1.value).apply(to: history.bounds))
    }
    let bounds = Bounds(Rect(size: .zero)).grown(by: 2 * max(swept.low.length, swept.high.length))
    return steps.dropLast().reversed().reduce(Self.mergedWithOnlyChild(innermost)) {
      ExportNode(
        spans: node.spans, transform: $1, bounds: bounds, tolerance: node.tolerance, children: [$0])
    }
  }

  private func tolerance(of channel: ItemSnapshot.Channel, in node: ExportNode) -> Double {
    let size = node.bounds.rect.size.length
    switch channel {
    case .opacity, .color: return ExportNode.colorTolerance
    case .stops, .focus: return min(ExportNode.colorTolerance, 4 * node.tolerance / size)
    // No simple outline is much longer than three times the diagonal of its bounds.
    case .trim: return node.tolerance / (3 * size)
    case .box, .radius, .path, .gradientLine, .lineWidth, .dashes, .dashPhase, .sigma:
      return node.tolerance
    }
  }

  private func kind(for fallback: ItemSnapshot.Fallback, of node: ExportNode, in layerName: String?)
    -> ItemSnapshot.Kind
  {
    if case .losing(let feature) = fallback {
      losses.note("\(feature) is left out, because what it acts on changes", in: layerName)
    }
    guard fallback != .children, !node[.sigma].isAlways([0]) else { return .plainGroup }
    if target == .lottie {
      losses.note(
        "a blur or a shadow changes, so it needs an effect that lottie-ios does not draw",
        in: layerName)
    }
    return .effect(.blur)
  }

  /// Either may have several histories, if it has changed its kind.
  private static func pictureAndMask(from nodes: [ExportNode], of history: ItemHistory)
    -> [ExportNode]
  {
    [0, 1].map { id in
      let parts = zip(history.children, nodes).filter { $0.0.id == id }.map(\.1)
      let bounds = zip(history.children, nodes).filter { $0.0.id == id }.reduce(history.bounds) {
        $0.union($1.0.bounds)
      }
      return parts.count == 1
        ? parts[0]
        : ExportNode(
          spans: history.spans, bounds: bounds, tolerance: parts[0].tolerance, children: parts)
    }
  }

  /// The children of a group that does nothing to them.
  static func unwrapped(_ node: ExportNode) -> [ExportNode] {
    guard node.kind == .plainGroup else { return [node] }
    let isIdle =
      node.name == nil && node.blendMode == .normal && node.isOpaque && node.transform.isIdentity
    return node.children.isEmpty
      ? [] : isIdle && node.children.allSatisfy { $0.spans == node.spans } ? node.children : [node]
  }

  private static func mergedWithOnlyChild(_ node: ExportNode) -> ExportNode {
    guard node.kind == .plainGroup, node.children.count == 1, var child = node.children.first,
      child.name == nil,
      child.spans == node.spans, child.blendMode == .normal,
      child.transform.isIdentity || node.transform.isIdentity, child.isOpaque || node.isOpaque
    else { return node }
    if child.transform.isIdentity { child.transform = node.transform }
    if child.isOpaque { child.opacity = node.opacity }
    return child
  }
}

extension ItemHistory {
  fileprivate var isImageOfGradient: Bool {
    if case .image = kind { tracks[.stops] != nil } else { false }
  }
}
