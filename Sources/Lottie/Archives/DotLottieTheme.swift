import Diagnostics
import JSONSource

/// Turns the rules of a dotLottie theme into values for slots.
enum DotLottieTheme {
  private static let keyframeKeys: KeyValuePairs<String, KeyframeKey> = [
    "frame": .frame, "hold": .isHold, "inTangent": .inTangent, "outTangent": .outTangent,
    "valueInTangent": .spatialInTangent, "valueOutTangent": .spatialOutTangent,
  ]
  private static let textKeys: KeyValuePairs<String, TextDocumentKey> = [
    "text": .text, "fontName": .fontName, "fontSize": .fontSize, "fillColor": .fillColor,
    "strokeColor": .strokeColor,
    "strokeWidth": .strokeWidth, "strokeOverFill": .strokesOverFill, "lineHeight": .lineHeight,
    "tracking": .tracking,
    "baselineShift": .baselineShift, "wrapSize": .boxSize, "wrapPosition": .boxOrigin,
  ]
  /// Each in the order of Lottie's numbers for them.
  private static let justifications = [
    "Left", "Right", "Center", "JustifyLastLeft", "JustifyLastRight", "JustifyLastCenter",
    "JustifyLastFull",
  ]
  private static let capitals = ["Regular", "AllCaps", "SmallCaps"]

  /// A theme of version 1 is just the slots.
  static func slotValues(of theme: JSON, forAnimation animation: String) -> [(
    id: String, value: JSON
  )] {
    let values =
      theme["rules"]?.elements?.compactMap { rule -> (String, JSON?)? in
        let isForAnimation =
          rule["animations"]?.elements?.contains { $0.string == animation } != false
        return rule["id"]?.string.flatMap {
          isForAnimation ? ($0, JSON.parse(text: value(of: rule).text)) : nil
        }
      } ?? (theme.members ?? []).map { ($0.key, $0.value[SlotKey.value]) }
    // Messages cannot point into the theme, so they name the slot.
    return values.compactMap { id, value in
      value.map { (id, $0.relocated(to: SourceFile.nowhere..<0)) }
    }
  }

  private static func value(of rule: JSON) -> JSONOutput {
    let own = rule["value"]
    switch rule["type"]?.string {
    case "Image":
      let source = ["src", "dataUrl", "id", "path", "url"].lazy.compactMap { own?[$0] }.first
      return .members([(AssetKey.fileName.rawValue, source?.output ?? .null)])
    case "Text": return property(of: rule, converting: textDocument)
    case "Gradient":
      let count = (own ?? rule["keyframes"]?.elements?.first?["value"])?.elements?.count ?? 0
      return .members([
        (GradientStopsKey.colorCount.rawValue, .integer(count)),
        (GradientStopsKey.numbers.rawValue, property(of: rule, converting: gradientNumbers)),
      ])
    default: return property(of: rule, converting: \.output)
    }
  }

  private static func property(of rule: JSON, converting convert: (JSON) -> JSONOutput)
    -> JSONOutput
  {
    let keyframes = rule["keyframes"]?.elements?.map { keyframe in
      JSONOutput.members(
        renamed(keyframe, by: keyframeKeys) + [
          (KeyframeKey.value.rawValue, keyframe["value"].map(convert) ?? .null)
        ])
    }
    return .members([
      (
        PropertyKey.value.rawValue,
        keyframes.map(JSONOutput.array) ?? rule["value"].map(convert) ?? .null
      ),
      (PropertyKey.expression.rawValue, rule["expression"]?.output ?? .null),
    ])
  }

  private static func textDocument(_ text: JSON) -> JSONOutput {
    func number(of key: String, among names: [String]) -> JSONOutput {
      text[key]?.string.flatMap(names.firstIndex).map(JSONOutput.integer) ?? .null
    }
    return .members(
      renamed(text, by: textKeys) + [
        (TextDocumentKey.justification.rawValue, number(of: "justify", among: justifications)),
        (TextDocumentKey.capitals.rawValue, number(of: "textCaps", among: capitals)),
      ])
  }

  private static func gradientNumbers(_ gradient: JSON) -> JSONOutput {
    let stops = (gradient.elements ?? []).map { stop in
      (
        offset: stop["offset"]?.output ?? .null,
        levels: stop["color"]?.elements?.map(\.output) ?? []
      )
    }
    let colors = stops.flatMap { [$0.offset] + $0.levels.prefix(3) }
    return .array(
      colors + stops.flatMap { [$0.offset, $0.levels.dropFirst(3).first ?? .number(1)] })
  }

  private static func renamed(_ object: JSON, by keys: KeyValuePairs<String, some LottieKey>) -> [(
    key: String, value: JSONOutput
  )] {
    keys.compactMap { name, key in object[name].map { (key.rawValue, $0.output) } }
  }
}
