import Drawing
import Geometry
import PortableMath

extension LottieEffect {
  /// - Parameters:
  ///   - maskPaths: Those of all the layer's masks, in the coordinates that the item is placed in.
  ///   - edges: Those of the layer, likewise. Shapes and text have none.
  func apply(to item: DisplayItem, maskPaths: [Path], edges: Rect?, at frame: Double) -> DisplayItem
  {
    let values = Values(self, frame: frame)
    return switch type {
    case .tint: values.tint(item)
    case .fill: values.fill(item)
    case .stroke: values.stroke(maskPaths, on: item)
    case .tritone: values.tritone(item)
    case .levels, .channelLevels: values.levels(item, hasAllChannels: type == .channelLevels)
    case .gradientRamp: values.gradientRamp(item)
    case .dropShadow: values.dropShadow(item)
    case .gaussianBlur: values.gaussianBlur(item, edges: edges)
    case .boxBlur: values.boxBlur(item, edges: edges)
    case .transform: values.transform(item)
    case .setMatte, nil: item
    }
  }
}

extension LottieEffect.Values {
  // MARK: Colours

  fileprivate func tint(_ item: DisplayItem) -> DisplayItem {
    let amount = self[TintControl.amount, or: 100].fraction
    return item.recolored(
      by: ColorMatrix(
        blackTo: color(TintControl.black), whiteTo: color(TintControl.white), amount: amount))
  }

  fileprivate func fill(_ item: DisplayItem) -> DisplayItem {
    let color = color(FillControl.color)
    let opacity = self[FillControl.opacity, or: 1].clamped(to: 0...1)
    return item.recolored(by: ColorMatrix(blackTo: color, whiteTo: color)).faded(
      to: opacity * color.alpha)
  }

  fileprivate func tritone(_ item: DisplayItem) -> DisplayItem {
    let tones = [TritoneControl.shadows, .midtones, .highlights].map { color($0).channels }
    let curves = PixelFilter { level in
      let end = level < 0.5 ? tones[0] : tones[2]
      return Color(channels: tones[1] + (end - tones[1]) * abs(2 * level - 1)).withAlpha(level)
        .channels
    }
    let toned = item.filtered(by: [.matrix(ColorMatrix(blackTo: .black, whiteTo: .white)), curves])
    return toned.mixed(with: item, share: self[TritoneControl.blendWithOriginal].fraction)
  }

  fileprivate func levels(_ item: DisplayItem, hasAllChannels: Bool) -> DisplayItem {
    func curve(_ first: LevelsControl?) -> (Double) -> Double {
      guard let first else { return { $0 } }
      let input = (black: self[first], white: self[first, offset: 1, or: 1])
      let gamma = max(0.01, self[first, offset: 2, or: 1])
      let output = (black: self[first, offset: 3], white: self[first, offset: 4, or: 1])
      return { level in
        let share = ((level - input.black) / (input.white - input.black)).clamped(to: 0...1)
        return output.black.lerp(to: output.white, by: Math.pow(share, 1 / gamma))
      }
    }
    // The menu of channels has all colours, and then red, green, blue and alpha.
    let chosen = self[LevelsControl.channel, or: 1]
    let curves = [LevelsControl.ofAllColors, .ofRed, .ofGreen, .ofBlue, .ofAlpha].enumerated().map {
      index, own in
      curve(hasAllChannels ? own : Double(index + 1) == chosen ? .ofChosenChannel : nil)
    }
    let filter = PixelFilter { level in
      SIMD4(SIMD3(curves[1...3].map { curves[0]($0(level)) }), curves[4](level))
    }
    return item.filtered(by: [filter])
  }

  fileprivate func gradientRamp(_ item: DisplayItem) -> DisplayItem {
    let start = point(GradientRampControl.start)
    let colors = [GradientRampControl.startColor, .endColor].map { color($0) }
    let stops = [Gradient.Stop(colors[0], at: 0), Gradient.Stop(colors[1], at: 1)]
    let kind: Gradient.Kind = self[GradientRampControl.shape] == 2 ? .radial : .axial
    let basis = Gradient.basis(
      origin: start, axis: point(GradientRampControl.end) - start, focalOffset: 0)
    let paint =
      basis.inverse.map { Paint.gradient(Gradient(kind, stops: stops, map: $0)) }
      ?? .color(colors[1])
    let ramp = DisplayItem(.fill(.box(RoundedRect(item.bounds.grown(by: 1).rect)), paint))
    // It is shown in per cent, and stored from 0 to 1.
    let blend = self[GradientRampControl.blendWithOriginal]
    return ramp.masked(by: item, mode: .alpha).mixed(
      with: item, share: blend > 1 ? blend.fraction : blend)
  }

  // MARK: Blurs and shadows

  fileprivate func gaussianBlur(_ item: DisplayItem, edges: Rect?) -> DisplayItem {
    let sigma = self[GaussianBlurControl.blurriness] * DisplayItem.sigmaPerBlurSize
    return blur(
      item, by: axes(GaussianBlurControl.dimensions) * sigma,
      edges: self[GaussianBlurControl.repeatsEdges] != 0 ? edges : nil)
  }

  /// A Gaussian that is as wide as the boxes together.
  fileprivate func boxBlur(_ item: DisplayItem, edges: Rect?) -> DisplayItem {
    let radius = max(0, self[BoxBlurControl.radius])
    let variance = max(0, self[BoxBlurControl.iterations, or: 3]) * radius * (radius + 1) / 3
    return blur(
      item, by: axes(BoxBlurControl.dimensions) * variance.squareRoot(),
      edges: self[BoxBlurControl.repeatsEdges] != 0 ? edges : nil)
  }

  private func blur(_ item: DisplayItem, by sigma: Point, edges: Rect?) -> DisplayItem {
    guard let edges, max(sigma.x, sigma.y) > 0 else { return item.blurred(by: sigma) }
    return item.blurred(by: sigma, repeatingEdgesOf: edges)
  }

  private func axes(_ control: some RawRepresentable<Int>) -> Point {
    let dimensions = BlurDimensions(rawValue: self[control])
    return Point(dimensions == .vertical ? 0 : 1, dimensions == .horizontal ? 0 : 1)
  }

  /// The direction is a compass bearing, and the opacity runs to 255.
  fileprivate func dropShadow(_ item: DisplayItem) -> DisplayItem {
    let offset =
      Point(angle: (self[DropShadowControl.direction] - 90).radians)
      * self[DropShadowControl.distance]
    let opacity = (self[DropShadowControl.opacity, or: 255] / 255).clamped(to: 0...1)
    let sigma = max(0, self[DropShadowControl.softness]) * DisplayItem.sigmaPerBlurSize
    let blur = Blur(
      Group([item]), sigma: sigma,
      shadow: Blur.Shadow(color: color(DropShadowControl.color).faded(to: opacity)))
    guard self[DropShadowControl.shadowOnly] != 0 else {
      return DisplayItem(.dropShadow(blur, offset: offset))
    }
    let shadow = DisplayItem(.blur(blur), transform: Projection(Affine(translation: offset)))
    return DisplayItem(.group(Group([shadow])))
  }

  // MARK: Shapes

  fileprivate func stroke(_ maskPaths: [Path], on item: DisplayItem) -> DisplayItem {
    let chosen = self[StrokeControl.allMasks] != 0 ? nil : self[StrokeControl.mask]
    let paths = maskPaths.enumerated().filter { chosen == nil || chosen == Double($0.offset + 1) }
      .map(\.element)
    let trim = ShapeTrim(
      start: LottieProperty(self[StrokeControl.start]),
      end: LottieProperty(self[StrokeControl.end, or: 100]),
      offset: LottieProperty(0),
      mode: self[StrokeControl.isSequential] != 0 ? .sequential : .parallel)
    let path = ShapeModifier.trim(trim).apply(to: paths, at: 0).reduce(into: Path()) {
      $0.append($1)
    }
    var style = StrokeStyle()
    style.width = 2 * max(0, self[StrokeControl.radius])
    style.cap = .round
    style.join = .round
    let color = color(StrokeControl.color).faded(
      to: self[StrokeControl.opacity, or: 1].clamped(to: 0...1))
    let line = DisplayItem(id: item.id + 1, .fill(.stroke(path, style), .color(color)))
    return switch StrokePaintStyle(rawValue: self[StrokeControl.paintStyle]) {
    case .onTransparent: line
    case .revealOriginal: item.masked(by: line, mode: .alpha)
    case .onOriginal, nil: DisplayItem(.group(Group([item, line])))
    }
  }

  fileprivate func transform(_ item: DisplayItem) -> DisplayItem {
    let height = self[TransformControl.heightScale, or: 100]
    let width =
      self[TransformControl.hasUniformScale] != 0
      ? height : self[TransformControl.widthScale, or: 100]
    let matrix = Affine(scale: Point(width, height) * 0.01)
      .then(
        Affine(
          skew: self[TransformControl.skew].radians, axis: self[TransformControl.skewAxis].radians)
      )
      .then(Affine(rotation: self[TransformControl.rotation].radians))
      .pivoting(on: point(TransformControl.anchorPoint), placedAt: point(TransformControl.position))
    var moved = item.faded(to: self[TransformControl.opacity, or: 100].fraction)
    moved.transform = item.transform.then(matrix)
    return moved
  }
}
