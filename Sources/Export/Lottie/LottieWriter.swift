import Diagnostics
import Drawing
import Errors
import Geometry
import PortableMath

extension Export {
  /// Plain Lottie, with its images inside it.
  package func lottie() throws(Failure) -> [UInt8] {
    let playback = source.playback
    var writer = LottieWriter(self)
    let layers = try writer.composition(of: root.children)
    let markers = source.markers.filter {
      $0.end >= playback.start && $0.start <= playback.start + playback.duration
    }.map { marker in
      let ends = [marker.start, marker.end].map {
        (($0 - playback.start).clamped(to: 0...playback.duration) * playback.fps).rounded(
          within: 0.002)
      }
      return JSONOutput.object([
        "cm": .string(marker.name), "tm": .number(ends[0]),
        "dr": .number((ends[1] - ends[0]).rounded(within: 0.002)),
      ])
    }
    let document = JSONOutput.object([
      "v": .string("5.7.0"), "fr": .number(playback.fps), "ip": .number(0), "op": writer.end,
      "w": .number(source.size.x),
      "h": .number(source.size.y), "assets": .array(writer.assets), "layers": .array(layers),
      "markers": .array(markers),
    ])
    try fitter.deadline.check()
    return Array(document.compactText.utf8)
  }
}

/// Arranges nodes as Lottie's layers.
///
/// A tree of plain shapes is one shape layer. Any other group is a null layer that its children have as their parent, unless it must be
/// drawn as one picture, which takes a precomp.
private struct LottieWriter {
  private enum LayerType: Double {
    case precomp = 0
    case image = 2
    case null, shape
  }

  /// The kinds of an effect's controls.
  private enum ControlType: Int {
    case slider = 0
    case dropDown = 7
  }

  /// A shape that does not change, with its numbers as they are written.
  private struct ConstantShape: Hashable {
    let kind: ItemSnapshot.Kind
    let numbers: [ItemSnapshot.Channel: [Double]]

    init?(_ node: ExportNode) {
      guard case .shape = node.kind else { return nil }
      let tracks = node.tracks.filter { $0.key != .opacity }
      guard tracks.values.allSatisfy(\.isConstant) else { return nil }
      kind = node.kind
      numbers = tracks.mapValues { track in track.first.map { $0.rounded(within: track.tolerance) }
      }
    }
  }

  private(set) var assets: [JSONOutput] = []
  let end: JSONOutput
  private let properties: LottieProperties
  private let always = [0..<Double.infinity]
  /// The items of each constant shape, their size as JSON, and how often the shape occurs.
  private var constantShapes: [ConstantShape: (items: [JSONOutput], bytes: Int, count: Int)] = [:]
  /// The ids of the precomps that hold a shape, by where its origin is in them.
  private var shapeAssets: [ConstantShape: [[Double]: String]] = [:]
  private var imageAssets: [EmbeddedImage: (id: String, pixels: Point)] = [:]
  /// The layers of the composition that is being written, back to front.
  private var layers: [JSONMembers] = []

  private static var gaussianBlurType: Double { 29 }
  /// About the bytes of a layer that only shows an asset.
  private static var referenceBytes: Int { 150 }
  /// Nothing further from the origin is taken to show. Players cut a precomp to its size, so it must have one.
  private static var largestExtent: Double { 500_000 }

  init(_ export: Export) {
    let playback = export.source.playback
    properties = LottieProperties(fitter: export.fitter, fps: playback.fps)
    // No player shows the out point, so an animation that comes to an end needs a frame more.
    end = properties.frame(
      at: playback.duration
        + (playback.plays == .forever && playback.duration > 0 ? 0 : 1 / playback.fps))
    countShapes(in: export.root)
  }

  // MARK: Shapes that are stored once

  private mutating func countShapes(in node: ExportNode) {
    if let shape = ConstantShape(node) {
      if constantShapes[shape] == nil {
        let items = properties.shapes(of: node)
        constantShapes[shape] = (items, JSONOutput.array(items).compactText.utf8.count, 0)
      }
      constantShapes[shape]?.count += 1
    }
    for child in node.children { countShapes(in: child) }
  }

  /// The outline of a shape node, and its fill or its stroke.
  private func items(ofShape node: ExportNode) -> [JSONOutput] {
    ConstantShape(node).flatMap { constantShapes[$0]?.items } ?? properties.shapes(of: node)
  }

  /// Nil unless an asset makes the file smaller.
  private func sharedShape(of node: ExportNode) -> ConstantShape? {
    guard let shape = ConstantShape(node), let (_, bytes, count) = constantShapes[shape] else {
      return nil
    }
    return (count - 1) * bytes > (count + 2) * Self.referenceBytes ? shape : nil
  }

  // MARK: Shape layers

  /// What the node holds, as the items of a shape layer. Nil if any of it needs a layer of its own.
  private func shapes(in node: ExportNode) -> [JSONOutput]? {
    if case .shape = node.kind {
      return sharedShape(of: node) == nil ? items(ofShape: node) : nil
    }
    guard node.children.allSatisfy(fitsInShapeLayer) else { return nil }
    return node.children.reversed().map { child in
      let transform =
        [("ty", JSONOutput.string("tr"))]
        + properties.transform(child.transform, opacity: child.visibility(within: node.spans))
      let name: JSONMembers = child.name.map { [("nm", .string($0))] } ?? []
      return .members(
        [("ty", .string("gr"))] + name + [
          ("it", .array((shapes(in: child) ?? []) + [.members(transform)]))
        ])
    }
  }

  private func fitsInShapeLayer(_ node: ExportNode) -> Bool {
    guard node.blendMode == .normal else { return false }
    if case .shape = node.kind { return sharedShape(of: node) == nil }
    // ThorVG fades a layer as one picture, but the shapes of a group one by one.
    guard node.isOpaque || !node.contains(where: { $0.children.count > 1 }) else { return false }
    return node.kind == .plainGroup && node.children.allSatisfy(fitsInShapeLayer)
  }

  // MARK: Layers

  /// - Parameter offset: Where the nodes' origin is in the composition.
  /// - Returns: The layers, front to back.
  mutating func composition(
    of nodes: [ExportNode], offset: Point = .zero, maskedBy mode: MaskMode? = nil
  ) throws(Failure) -> [JSONOutput] {
    let outer = layers
    defer { layers = outer }
    layers = []
    let parent = offset == .zero ? nil : append(.null, for: origin(at: offset), parent: nil, [])
    try add(nodes, parent: parent, maskedBy: mode)
    return layers.reversed().map(JSONOutput.members)
  }

  /// A node that only moves the origin.
  private func origin(at offset: Point) -> ExportNode {
    let transform = AnimatedTransform(position: Track(constant: [offset.x, offset.y]))
    return ExportNode(spans: always, transform: transform, bounds: .empty, tolerance: 1)
  }

  /// - Parameter mode: If there is one, the nodes are a picture and its mask.
  private mutating func add(_ nodes: [ExportNode], parent: Int?, maskedBy mode: MaskMode?)
    throws(Failure)
  {
    guard let mode else {
      for node in nodes { try add(node, parent: parent, matte: []) }
      return
    }
    let number = [MaskMode.alpha, .invertedAlpha, .luma, .invertedLuma].firstIndex(of: mode) ?? 0
    try add(nodes[0], parent: parent, matte: [("tt", .integer(number + 1))])
    try add(nodes[1], parent: parent, matte: [("td", .number(1))])
  }

  /// - Parameter matte: The keys that make it a matte, or give it one. With any, it must be a single layer.
  private mutating func add(_ node: ExportNode, parent: Int?, matte: JSONMembers) throws(Failure) {
    let mode: MaskMode? = if case .mask(let mode) = node.kind { mode } else { nil }
    if case .image(let image) = node.kind {
      let (id, pixels) = try asset(for: image)
      var scaled = node
      let factor = image.size / pixels
      scaled.transform.anchor = node.transform.anchor / factor
      scaled.transform.scale = node.transform.scale.map(
        tolerance: node.transform.scale.tolerance * min(factor.x, factor.y)
      ) { [$0[0] * factor.x, $0[1] * factor.y] }
      append(.image, for: scaled, parent: parent, [("refId", .string(id))] + matte)
    } else if mode == nil, let shapes = shapes(in: node) {
      append(.shape, for: node, parent: parent, [("shapes", .array(shapes))] + matte)
    } else if node.kind == .plainGroup || mode != nil, matte.isEmpty, node.isOpaque,
      node.blendMode == .normal
    {
      // A parent passes on only its transform, so the children come and go by themselves.
      var null = node
      null.spans = always
      let isNeeded = node.name != nil || !node.transform.isIdentity
      try add(
        node.children, parent: isNeeded ? append(.null, for: null, parent: parent, []) : parent,
        maskedBy: mode)
    } else {
      let area = node.bounds.intersection(Bounds(Rect(size: .zero)).grown(by: Self.largestExtent))
      let extent = area.isEmpty ? Rect(size: .zero) : area.rect
      let offset = Point(1 - extent.minX.rounded(.down), 1 - extent.minY.rounded(.down))
      let size: JSONMembers = [("w", extent.maxX + offset.x), ("h", extent.maxY + offset.y)].map {
        ($0, .number($1.rounded(.up) + 1))
      }
      let id = try precomp(of: node, offset: offset, maskedBy: mode)
      append(
        .precomp, for: node, parent: parent, offset: offset, [("refId", .string(id))] + size + matte
      )
    }
  }

  /// - Returns: The layer's index.
  @discardableResult private mutating func append(
    _ type: LayerType, for node: ExportNode, parent: Int?, offset: Point = .zero, _ own: JSONMembers
  ) -> Int {
    let whole = node.spans[0].lowerBound..<node.spans[node.spans.count - 1].upperBound
    var layer: JSONMembers = [("ty", .number(type.rawValue)), ("ind", .integer(layers.count + 1))]
    if let name = node.name { layer.append(("nm", .string(name))) }
    if let parent { layer.append(("parent", .integer(parent))) }
    layer += [
      ("ip", properties.frame(at: whole.lowerBound)),
      ("op", whole.upperBound == .infinity ? end : properties.frame(at: whole.upperBound)),
      ("st", .number(0)),
      (
        "ks",
        .members(
          properties.transform(
            node.transform, opacity: node.visibility(within: [whole]), offset: offset))
      ),
    ]
    layers.append(layer + effects(of: node, offset: offset) + own)
    return layers.count
  }

  private func effects(of node: ExportNode, offset: Point) -> JSONMembers {
    func constant(_ value: Double) -> JSONOutput { properties.number(Track(constant: [value])) }
    var members: JSONMembers = []
    if node.blendMode != .normal {
      // Lottie numbers them in CSS's order. Its "add" is in few players, and "screen" is the nearest to it.
      let mode = node.blendMode == .plusLighter ? .screen : node.blendMode
      members.append(("bm", .integer(BlendMode.allCases.firstIndex(of: mode) ?? 0)))
    }
    if case .clip(let form) = node.kind, let path = properties.mask(of: node, form, offset: offset)
    {
      let mask = JSONOutput.object([
        "mode": .string("a"), "inv": .bool(false), "pt": path, "o": constant(100), "x": constant(0),
      ])
      members += [("hasMask", .bool(true)), ("masksProperties", .array([mask]))]
    }
    if case .effect = node.kind {
      let blurrinessPerSigma = 1 / 0.3
      func control(_ type: ControlType, _ value: JSONOutput) -> JSONOutput {
        .object(["ty": .integer(type.rawValue), "v": value])
      }
      let blurriness = control(.slider, properties.number(node[.sigma], times: blurrinessPerSigma))
      let bothDimensions = control(.dropDown, constant(1))
      let noRepeatedEdge = control(.dropDown, constant(0))
      let blur = JSONOutput.object([
        "ty": .number(Self.gaussianBlurType), "nm": .string("Gaussian Blur"), "en": .number(1),
        "ef": .array([blurriness, bothDimensions, noRepeatedEdge]),
      ])
      members.append(("ef", .array([blur])))
    }
    return members
  }

  // MARK: Assets

  private mutating func addAsset(_ members: JSONMembers) -> String {
    assets.append(.members([("id", .string("a\(assets.count)"))] + members))
    return "a\(assets.count - 1)"
  }

  private mutating func precomp(of node: ExportNode, offset: Point, maskedBy mode: MaskMode?)
    throws(Failure) -> String
  {
    guard let shape = sharedShape(of: node) else {
      let layers = try composition(of: node.children, offset: offset, maskedBy: mode)
      return addAsset([("layers", .array(layers))])
    }
    if let id = shapeAssets[shape]?[[offset.x, offset.y]] { return id }
    let outer = layers
    defer { layers = outer }
    layers = []
    append(.shape, for: origin(at: offset), parent: nil, [("shapes", .array(items(ofShape: node)))])
    let id = addAsset([("layers", .array(layers.map(JSONOutput.members)))])
    shapeAssets[shape, default: [:]][[offset.x, offset.y]] = id
    return id
  }

  private mutating func asset(for image: EmbeddedImage) throws(Failure) -> (
    id: String, pixels: Point
  ) {
    if let known = imageAssets[image] { return known }
    let (uri, pixels) = try image.file(deadline: properties.fitter.deadline)
    let id = addAsset([
      ("w", .number(pixels.x)), ("h", .number(pixels.y)), ("u", .string("")), ("p", .string(uri)),
      ("e", .number(1)),
    ])
    imageAssets[image] = (id, pixels)
    return (id, pixels)
  }
}
