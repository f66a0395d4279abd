import Geometry
import JSONSource
import Layers
import PortableMath
import Posix
import SceneFormat
import Timing

/// One row of a scene's timeline: an animation, placed on the scene's clock.
package struct TimelineEntry: Sendable {
  package let layer: String
  /// Nil for a group.
  package let keyPath: String?
  package let key: String?
  /// How many groups enclose it. Inside one, the times are those of the group's first pass.
  package let depth: Int
  /// Not finite on a clock that is stopped.
  package let begin: Double
  /// Not finite if it never ends.
  package let end: Double
}

extension Scene {
  package var timeline: [TimelineEntry] {
    allLayers.flatMap { address in
      func entries(_ animations: [Animation], on clock: Clock, depth: Int) -> [TimelineEntry] {
        animations.flatMap { animation in
          let timing = animation.timing
          func entry(_ keyPath: String?) -> TimelineEntry {
            TimelineEntry(
              layer: address.path, keyPath: keyPath, key: animation.key, depth: depth,
              begin: clock.parentTime(atLocalTime: timing.clock.beginTime),
              end: clock.parentTime(atLocalTime: timing.endTime))
          }
          switch animation.effect {
          case .change(let change): return [entry(change.property.name)]
          case .group(let children):
            return [entry(nil)]
              + entries(children, on: clock.driving(timing.clock), depth: depth + 1)
          }
        }
      }
      return entries(address.layer.animations, on: address.clock, depth: 0)
    }
  }

  /// The on-screen values of one layer's key path.
  package func values(ofLayer name: String, keyPath: String, at times: [Double]) throws(Failure)
    -> [Value]
  {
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
    do {
      let property = try KeyPaths(of: address.layer.type, cells: address.layer.cells).property(
        named: keyPath)
      return times.map { property.read(presentation(of: address, at: $0)) }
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
    case .text(let text): .string(text)
    case .font(let font): font.map { .string($0.name) } ?? .null
    case .image(let image): image.map { .string($0.name) } ?? .null
    case .flag(let flag): .bool(flag)
    case .choice(let name): .string(name)
    }
  }
}
