import Assets
import Diagnostics
import Drawing
import Geometry
import JSONSource
import PortableMath

/// A Lottie file, ready to draw. Time 0 is its in point.
package struct LottieAnimation: EmbeddedAnimation {
  package let size: Point
  package let frameRate: Double
  package let slots: [String]
  package let markers: [String]
  private let frames: Range<Double>
  private let loops: Bool
  private let composition: Composition

  /// Whether some JSON is meant as Lottie, by its top-level keys.
  package static func recognizes(_ json: JSON) -> Bool {
    ["fr", "op", "ip", "w", "h", "v"].count { json[$0] != nil }
      >= (json["layers"] == nil || json["size"] != nil ? 5 : 2)
  }

  /// The slots that a file declares or refers to, each with the value that it declares.
  package static func slots(in json: JSON) -> [String: JSON?] {
    var ids = Set(json["slots"]?.members?.map(\.key) ?? [])
    json.addSlotReferences(to: &ids)
    return Dictionary(uniqueKeysWithValues: ids.map { ($0, json["slots"]?[$0]?["p"]?["k"]) })
  }

  /// Problems go to the source's diagnostics, and any error makes the result nil.
  package init?(_ json: JSON, in source: SourceFile, files: AssetStore, options: LottieOptions) {
    let files = files.forLottie
    var root = Element(
      json: json, key: "the file", reader: Reader(options: options, files: files, frameRate: 1),
      source: source)
    func positive(_ key: String) -> Double? {
      root.require(key).flatMap { element in
        element.number().flatMap { $0 > 0 ? $0 : element.expected("above 0") }
      }
    }
    let (width, height, rate) = (positive("w"), positive("h"), positive("fr"))
    guard let width, let height, let rate, root.require("layers") != nil, root.require("op") != nil,
      let frames = Self.frames(of: root, marker: options.marker)
    else { return nil }

    let reader = Reader(options: options, files: files, frameRate: rate)
    defer { reader.close() }
    root = Element(json: json, key: root.key, reader: reader, source: source)
    reader.index(root)
    reader.overrideSlots()
    composition = Composition(root)
    reader.checkSlots()
    (size, frameRate, self.frames, loops) = (Point(width, height), rate, frames, options.loops)
    (slots, markers) = (reader.slotNames, root["markers"]?.elements?.map(\.markerName) ?? [])
    guard source.errorCount == 0, !root.isRefused() else { return nil }
  }

  private static func frames(of root: Element, marker wanted: String?) -> Range<Double>? {
    guard let last = root.frame("op"), case let first = root.frame("ip") ?? 0 else { return nil }
    guard first < last else { return root["op"]?.expected(#"above "ip""#) }
    guard let wanted else { return first..<last }

    let markers = root.objects("markers").map {
      (name: $0.markerName, start: $0.frame("tm") ?? 0, length: $0.frame("dr") ?? 0, element: $0)
    }
    guard let marker = markers.first(where: { $0.name == wanted }) else {
      let advice =
        markers.isEmpty
        ? "the file has none" : Spelling.advice(for: wanted, among: markers.map(\.name))
      return (root["markers"] ?? root).fail("there is no marker \(wanted.quoted); \(advice)")
    }
    // One without a length lasts until the next.
    let end =
      marker.length > 0
      ? marker.start + marker.length
      : markers.map(\.start).filter { $0 > marker.start }.min() ?? last
    if end > last {
      marker.element.warn("the marker \(wanted.quoted) runs past the file's out point")
    }
    return marker.start < end
      ? marker.start..<end
      : marker.element.fail("the marker \(wanted.quoted) lies at or after the end")
  }

  private var frameCount: Double { frames.upperBound - frames.lowerBound }
  package var duration: Double { frameCount / frameRate }

  package var expansion: Int { Int(composition.expansion.clamped(to: 0...1e9)) }

  package func displayItems(at time: Double) -> [DisplayItem] {
    // Times come from a division, so one that should be a whole frame can land a hair before it.
    var elapsed = (time * frameRate * 0x1p20).rounded() * 0x1p-20
    if loops { elapsed -= (elapsed / frameCount).rounded(.down) * frameCount }
    let frame = frames.lowerBound + elapsed.clamped(to: 0...max(0, frameCount - 0x1p-10))
    return [DisplayItem(composition.picture(at: frame, size: size))]
  }
}

extension Element {
  /// Some tools put JSON in a marker's comment, and others a line for each key.
  fileprivate var markerName: String {
    let comment = self["cm"]?.text ?? ""
    guard afford(Cost.name + 2 * comment.utf8.count) else { return "" }
    if case .string(let name) = JSON.parse(SourceFile(name: "", bytes: Array(comment.utf8)))?[
      "name"]?.content
    {
      return name
    }
    let line = comment.split(whereSeparator: \.isNewline).first { $0.hasPrefix("name:") }
    return line.map { String($0.dropFirst(5).drop(while: \.isWhitespace)) } ?? comment
  }
}
