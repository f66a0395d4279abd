import Errors
import Geometry
import JSONSource

extension LottieDocument {
  /// - Returns: The document, unless it lacks a size, a frame rate or a length, or is past a limit; and
  ///   the problems that belong to no layer, asset, font or marker.
  package static func decode(_ json: JSON, options: LottieOptions, deadline: Deadline = .never) -> (
    document: LottieDocument?, problems: [LottieProblem]
  ) {
    let decoder = LottieDecoder(json, options: options, deadline: deadline)
    let root = LottieValue(json: json, key: "the file", slotOverride: nil, decoder: decoder)
    let document = LottieDocument(root.keyed())
    if let error = decoder.limitError { return (nil, [error]) }
    return (document, decoder.problems)
  }

  private init?(_ object: LottieObject<DocumentKey>) {
    func positive(_ key: DocumentKey) -> Double? {
      guard let value = object.require(key), let number = value.number() else { return nil }
      return number > 0 ? number : value.expected("above 0")
    }
    let width = positive(.width)
    let height = positive(.height)
    let rate = positive(.frameRate)
    guard let width, let height, let rate, object.require(.layers) != nil,
      let end = object.require(.outFrame), let outFrame = object.frame(.outFrame)
    else { return nil }
    let inFrame = object.frame(.inFrame) ?? 0
    guard inFrame < outFrame else {
      end.error(#""op" must be above "ip""#)
      return nil
    }

    location = object.location
    name = object.text(.name)
    size = Point(width, height)
    frameRate = rate
    frames = inFrame..<outFrame
    layers = object.objects(.layers).map(LottieLayer.init)
    assets = object.objects(.assets).compactMap(LottieAsset.decode)
    let markerList: [LottieMarker]
    (markerList, markerProblems) = object.decoder.decodePart {
      (object.objects(.markers).map(LottieMarker.decode), object.decoder.problems)
    }
    markers = (object[.markers] ?? object.value).located(markerList)
    fonts = object[.fonts]?.keyed(by: FontListKey.self).objects(.list).map(LottieFont.decode) ?? []
    let version = object.text(.version)?.split(separator: ".").compactMap { Int($0) } ?? []
    object.decoder.hasAbsoluteTangents =
      !version.isEmpty && version.lexicographicallyPrecedes([4, 7, 99])
    glyphs = object.objects(.glyphs).map(LottieGlyph.decode)
    object.decoder.hasAbsoluteTangents = false
    slotIDs = object.value.json.slotIDs.sorted()
    expressions = object.decoder.expressions
    if object.decoder.limitError == nil {
      expressions?.readProperties(of: object.value, frames: frames)
    }
  }
}

extension LottieAsset {
  fileprivate static func decode(_ object: LottieObject<AssetKey>) -> LottieAsset? {
    guard let id = object[.id]?.string() else { return nil }
    return object.decoder.decodePart {
      let isPrecomp = object.has(.layers)
      return LottieAsset(
        location: object.location, id: id, name: object.text(.name),
        layers: isPrecomp ? object.objects(.layers).map(LottieLayer.init) : nil,
        image: isPrecomp && !object.has(.fileName) ? nil : LottieImage(object),
        problems: object.decoder.problems)
    }
  }
}

extension LottieImage {
  /// A slot may hold a whole asset, or just a file's name.
  fileprivate init?(_ asset: LottieObject<AssetKey>) {
    let slot = asset.value.slot(parsingText: false)
    let source = slot?.keyed(by: AssetKey.self) ?? asset
    guard let name = slot?.text == nil ? source.require(.fileName) : slot, let text = name.string()
    else { return nil }
    guard !text.isEmpty else {
      name.error("the image has neither a file's name nor data")
      return nil
    }
    fileName = name.located(text)
    folder = source.text(.folder) ?? ""
    size = asset.size(width: .width, height: .height)
    slotID = asset.value.slotID
  }
}

extension LottieMarker {
  fileprivate static func decode(_ object: LottieObject<MarkerKey>) -> LottieMarker {
    object.decoder.decodePart {
      LottieMarker(
        location: object.location, name: name(in: object.text(.comment) ?? ""),
        startFrame: object.frame(.startFrame) ?? 0, frameCount: object.frame(.frameCount) ?? 0,
        problems: object.decoder.problems)
    }
  }

  /// Some tools put JSON in a marker's comment, and others a line for each key.
  private static func name(in comment: String) -> String {
    if let name = JSON.parse(text: comment)?["name"]?.string { return name }
    let label = "name:"
    let line = comment.split(whereSeparator: \.isNewline).first { $0.hasPrefix(label) }
    return line.map { String($0.dropFirst(label.count).drop(while: \.isWhitespace)) } ?? comment
  }
}
