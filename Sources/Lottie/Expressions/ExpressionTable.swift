import Diagnostics
import Errors
import Geometry
import JSONSource

/// All that expressions can read of a file.
///
/// The script gets the file's JSON with a number in place of each property's keyframes. It asks for values by that
/// number, so keyframes are interpolated in one place only.
struct ExpressionTable: Sendable {
  /// A property that has an expression.
  struct Entry: Sendable {
    /// The indices of its composition, of its layer in that, and of itself among all properties.
    let address: (composition: Int, layer: Int, property: Int)
    /// Where the expression's text is.
    let location: LottieLocation
    let layerLabel: String
    /// The names of the groups around it, and then its key.
    let path: [String]
    /// The layer's.
    let frames: ClosedRange<Double>
    let isHidden: Bool
  }

  private enum Keyframes {
    case numbers(LottieProperty<[Double]>)
    case path(LottieProperty<Path>)
  }

  /// Where in the file the walk has got to.
  private struct Place {
    let composition: Int
    let layer: Int
    let layerLabel: String
    let frames: ClosedRange<Double>
    var names: [String] = []
    var isHidden: Bool
  }

  private(set) var json = ""
  /// By the offset of the property in the file.
  private(set) var entries: [Int: Entry] = [:]
  /// The id of each composition's asset. The first is the file's own, and has none. An image counts as one
  /// without layers.
  private(set) var assetIDs: [String?] = []
  /// The most numbers that a value can have, whether it comes from keyframes or from an expression.
  private(set) var longestValue = 1 + 6 * Limits.expressionLength
  private var keyframes: [Keyframes] = []

  init(_ root: LottieValue, frames: Range<Double>) {
    let assets = root[DocumentKey.assets]?.elements ?? []
    assetIDs = [nil] + assets.map { $0[AssetKey.id]?.text }
    let layers = ([root] + assets).flatMap { $0[DocumentKey.layers]?.elements ?? [] }
    let shownIDs = Set(layers.compactMap { $0[LayerKey.assetID]?.text })
    // A faulty property has been reported already, if it is used.
    let compositions = root.decoder.decodePart {
      ([root] + assets).enumerated().map {
        describe(
          composition: $1, at: $0, isShown: assetIDs[$0].map(shownIDs.contains) != false,
          fileFrames: frames)
      }
    }
    json = JSONOutput.array(compositions).text
  }

  /// The value of a property's keyframes, as `KeyframeValue.init(expressionResult:)` takes it.
  func sample(_ property: Int, at frame: Double) -> [Double] {
    switch keyframes.indices.contains(property) ? keyframes[property] : nil {
    case .numbers(let numbers): numbers.keyframedValue(at: frame)
    case .path(let path): path.keyframedValue(at: frame).numbersForExpressions
    case nil: []
    }
  }

  private mutating func describe(
    composition: LottieValue, at index: Int, isShown: Bool, fileFrames: Range<Double>
  )
    -> JSONOutput
  {
    let layers = (composition[DocumentKey.layers]?.elements ?? []).enumerated().map {
      position, layer in
      let first = max(
        layer.json[LayerKey.inFrame]?.lottieNumber ?? 0, min(0, fileFrames.lowerBound))
      let last = layer.json[LayerKey.outFrame]?.lottieNumber ?? fileFrames.upperBound
      let label = layer[NamesKey.name]?.text?.quoted ?? "\(position + 1)"
      let place = Place(
        composition: index, layer: position, layerLabel: label, frames: first...max(first, last),
        isHidden: !isShown)
      return describe(layer, at: place)
    }
    let facts = ["id", "nm", "w", "h", "fr", "op", "markers"].map {
      ($0, composition.json[$0]?.output ?? .null)
    }
    return .members(facts + [("layers", .array(layers))])
  }

  private mutating func describe(_ value: LottieValue, at outer: Place) -> JSONOutput {
    if let elements = value.elements { return .array(elements.map { describe($0, at: outer) }) }
    guard let members = value.json.members else { return value.json.output }
    if value.isProperty { return describe(property: value, at: outer) }
    var place = outer
    place.names += value[NamesKey.name]?.text.map { [$0] } ?? []
    let isOff =
      value.keyed(by: LayerKey.self).flag(.isHidden) || value[EffectKey.isEnabled]?.wholeNumber == 0
    place.isHidden = place.isHidden || isOff
    return .members(
      members.map { ($0.key, describe(value.child($0.value, key: $0.key), at: place)) })
  }

  private mutating func describe(property: LottieValue, at place: Place) -> JSONOutput {
    let id = keyframes.count
    let isText = property.key == TextKey.documents.rawValue
    let slot = property.slot(parsingText: !isText)
    let source = slot ?? property
    let value = source[PropertyKey.value] ?? source
    let first = value.elements?.first
    let firstValue = first?[KeyframeKey.value] ?? value
    var members = [
      ("property", JSONOutput.integer(id)),
      ("ix", property.json[PropertyKey.propertyIndex]?.output ?? .null),
    ]
    var frames: [Double]
    if isText {
      let documents = value.elements ?? [value]
      frames = documents.map { $0.json[KeyframeKey.frame]?.lottieNumber ?? 0 }
      let texts = documents.map {
        $0.text ?? ($0[KeyframeKey.value] ?? $0)[TextDocumentKey.text]?.text ?? ""
      }
      longestValue = texts.reduce(longestValue) { max($0, $1.utf8.count) }
      members.append(("texts", .array(texts.map(JSONOutput.string))))
      keyframes.append(.numbers(LottieProperty([])))
    } else if (firstValue.elements?.first ?? firstValue)[BezierKey.vertices] != nil {
      let path = property.property(default: Path()) { $0.path(closedByDefault: false) }
      frames = path.keyframes.map(\.frame)
      members.append(("isPath", .bool(true)))
      longestValue = path.values.reduce(longestValue) { max($0, 7 + 6 * $1.segments.count) }
      keyframes.append(.path(path.withoutInputs))
    } else {
      // A text selector has no value of its own, and selects all.
      let numbers = property.property(default: [100, 100, 100], motionPath: MotionPath.decode) {
        $0.numbersOrColor()
      }
      frames = numbers.keyframes.map(\.frame)
      longestValue = numbers.values.reduce(longestValue) { max($0, $1.count) }
      members.append(("size", .integer(numbers.finalValue.count)))
      keyframes.append(.numbers(numbers.withoutInputs))
    }
    if isText, frames.count == 1 { frames = [] }
    members.append(("keys", .numbers(frames)))
    if property.location.offset != SourceFile.nowhere,
      let expression = source[PropertyKey.expression], let text = expression.json.string,
      !text.allSatisfy(\.isWhitespace)
    {
      members.append(("x", .string(text)))
      entries[property.location.offset] = Entry(
        address: (place.composition, place.layer, id), location: expression.location,
        layerLabel: place.layerLabel,
        path: place.names.dropFirst() + [property.key], frames: place.frames,
        isHidden: place.isHidden)
    }
    return .members(members)
  }
}

extension LottieValue {
  /// A gradient's stops have a count beside their property, under the same key as a property's value.
  fileprivate var isProperty: Bool {
    (self[PropertyKey.value] != nil || slotID != nil
      || self[PropertyKey.expression]?.json.string != nil)
      && self[GradientStopsKey.colorCount] == nil
  }

  fileprivate func numbersOrColor() -> [Double]? {
    guard json.string != nil, json.lottieNumber == nil else { return numbers() }
    return color().map { color in (0..<4).map { color.channels[$0] } }
  }
}

extension Path {
  /// Whether it is closed, and then the point and the two tangents of each vertex.
  fileprivate var numbersForExpressions: [Double] {
    guard let subpath = subpaths.first else { return [0] }
    return [subpath.isClosed ? 1 : 0]
      + vertices(of: subpath).flatMap {
        [$0.point, $0.inTangent, $0.outTangent].flatMap { [$0.x, $0.y] }
      }
  }
}
