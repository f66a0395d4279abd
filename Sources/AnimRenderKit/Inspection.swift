import Diagnostics
import Errors
import Expressions
import Geometry
import Layers
import Locales
import PortableMath
import Posix
import SVG
import SceneFormat
import Text

extension Scene {
  /// The layers' own animations, and then what states and steps did, in the order that it happened.
  package var timeline: [TimelineEntry] {
    allLayers.flatMap { address in
      address.layer.timeline.animationHistory.filter { $0.start == -.infinity && $0.first.tag == 0 }
        .flatMap {
          TimelineEntry.rows(for: $0.first.animation, of: address.path, on: address.clock)
        }
    } + history
  }

  /// The on-screen values of one layer's key path.
  package func values(ofLayer name: String, keyPath: String, at times: [Double]) throws(Failure)
    -> [Value]
  {
    let address = try layer(named: name)
    let property = try address.property(named: keyPath)
    return times.map { property.read(address.presentation(at: $0)) }
  }

  package func layer(named name: String) throws(Failure) -> LayerAddress {
    let matches = layers(named: name)
    guard let address = matches.first else {
      throw Failure(
        "no layer is named \(name.quoted); \(Spelling.advice(for: name, among: allLayers.compactMap(\.layer.name)))"
      )
    }
    guard matches.count == 1 else {
      throw Failure(
        "\(matches.count) layers are named \(name.quoted); rename one, or say which: \(Spelling.list(matches.prefix(8).map(\.path)))"
      )
    }
    return address
  }
}

extension LayerAddress {
  /// Its frame at a time, if it is laid out.
  package func laidOutFrame(at time: Double) -> Rect? {
    layer.layout?.isLaidOut == true ? presentation(at: time).frame : nil
  }

  package func property(named keyPath: String) throws(Failure) -> Property {
    do {
      return try KeyPaths(of: layer.type, cells: layer.cells, params: layer.params).property(
        named: keyPath)
    } catch {
      throw Failure(error.message)
    }
  }
}

extension Value {
  /// The value as a scene could spell it.
  package var json: JSONOutput {
    switch self {
    case .number(let number): .number(number)
    case .pair(let pair): .numbers([pair.x, pair.y])
    case .rect(let rect): .numbers([rect.origin.x, rect.origin.y, rect.size.x, rect.size.y])
    case .color(let color):
      color.map { color in .numbers((0..<4).map { color.clamped.channels[$0] }) } ?? .null
    case .colors(let colors): .array(colors.map { Value.color($0).json })
    case .numbers(let numbers), .locations(let numbers): .numbers(numbers)
    case .path(let path): .string(path.data)
    case .transform(let transform):
      .numbers(
        transform.matrix.affine.map {
          [$0.xAxis, $0.yAxis, $0.translation].flatMap { [$0.x, $0.y] }
        }
          ?? transform.matrix.rows.flatMap { [$0.x, $0.y, $0.z, $0.w] })
    case .corners(let corners):
      .array(
        (0..<4).filter { corners.contains(Corners(index: $0)) }.map { .string(Corners.names[$0]) })
    case .automaticSize(let size): .array(size.sides.map(\.json))
    case .text(let text): text.runs.isEmpty ? .string(text.string) : .array(text.runs.map(\.json))
    case .locale(let locale): .optional(locale?.name)
    case .font(let font): font.map { .string($0.name) } ?? .null
    case .image(let image): .optional(image?.name)
    case .gradient(let gradient):
      gradient.isEmpty ? .null : .members(gradient.parts.map { ($0.name, $0.value.json) })
    case .flag(let flag): .bool(flag)
    case .choice(let name): .string(name)
    case .datum(let datum): datum.json
    }
  }
}

extension TextRun {
  fileprivate var json: JSONOutput {
    let given = zip(RunAttributes.properties, attributes.values).compactMap { property, value in
      value.map { (property.name, $0.json) }
    }
    return given.isEmpty ? .string(string) : .members([("string", .string(string))] + given)
  }
}

extension Datum {
  fileprivate var json: JSONOutput {
    switch self {
    case .null: .null
    case .bool(let flag): .bool(flag)
    case .number(let number): .number(number)
    case .string(let text): .string(text)
    case .color(let color): Value.color(color).json
    case .spelled(_, let meaning): meaning.json
    case .list(let items): .array(items.map(\.json))
    case .object(let members): .members(members.map { ($0.key, $0.value.json) })
    }
  }
}
