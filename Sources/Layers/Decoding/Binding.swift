import Assets
import Diagnostics
import Drawing
import Errors
import Expressions
import Geometry
import JSONSource
import PortableMath
import Text

/// An expression that gives a property's value, and is evaluated afresh for every frame.
package final class Binding: Sendable {
  package let expression: Expression
  /// Its number among the scene's bindings, by which the scene's reader finds where it was written.
  package let origin: Int
  package let kind: ValueKind
  private let appearance: Appearance
  /// Where to look for the file that it names, in this order. There are none if it can name no file.
  private let stores: [AssetStore]
  /// If it gives a text.
  private let runResources: RunResources?

  package init(
    _ expression: Expression, origin: Int, kind: ValueKind, appearance: Appearance,
    stores: [AssetStore], runResources: RunResources?
  ) {
    self.runResources = runResources
    self.expression = expression
    self.origin = origin
    self.kind = kind
    self.appearance = appearance
    self.stores = stores
  }

  package var namesFiles: Bool { !stores.isEmpty && kind != .text }

  package func value(_ scope: Scope) throws(ExpressionError) -> Value {
    let datum = try expression.value(in: scope)
    let runs = expression.givesRuns(datum) ? runResources : nil
    if runs == nil, let value = Value(live: datum, as: kind) { return value }
    if kind == .font || kind == .image, let files = stores.first?.shared.live {
      do throws(Failure) {
        if kind == .font { return .font(try files.font(datum.text, in: stores)) }
        return .image(datum == .null ? nil : try files.image(datum.text, in: stores))
      } catch {
        throw ExpressionError(at: 0, error.message)
      }
    }
    let log = DecodingLog(appearance: appearance)
    if let files = stores.first?.shared.live {
      log.findImage = { [stores] name throws(Failure) in try files.image(name, in: stores) }
    }
    let nowhere = JSON(content: .null, range: 0..<0)
    let decoder = ValueDecoder(datum, label: "this", json: nowhere, isData: true, log: log)
    let decoded = if let runs { decoder.runs(using: runs) } else { decoder.value(of: kind) }
    guard let value = decoded, !log.entries.contains(where: { $0.severity == .error }) else {
      throw ExpressionError(at: 0, log.entries.first?.message ?? "this has no value")
    }
    return value
  }
}

extension Value {
  /// The result of a live expression, if it already has the form of the kind. A spring may carry it out of
  /// the range that a written value must lie in, so it is clamped and not refused.
  package init?(live datum: Datum, as kind: ValueKind) {
    let value: Value? =
      switch kind {
      case .number, .angle, .time, .layerSide: datum.number.map(Value.number)
      case .count: datum.number.map { .number(max(0, $0)) }
      case .weight: datum.number.map { .number($0.clamped(to: 1...1000)) }
      case .point, .size, .layerSize:
        datum.numbers.flatMap { $0.count == 2 ? .pair(Point($0[0], $0[1])) : nil }
      case .rect:
        datum.numbers.flatMap { $0.count == 4 ? .rect(Rect($0[0], $0[1], $0[2], $0[3])) : nil }
      case .color: datum.color.map(Value.color)
      case .colors:
        datum.list.flatMap {
          $0.allSatisfy { $0.color != nil } ? .colors($0.compactMap(\.color)) : nil
        }
      case .locations: datum.numbers.map(Value.locations)
      case .text:
        Optional(datum.text).flatMap {
          $0.utf8.count <= Limits.textBytes ? .text(StyledText($0)) : nil
        }
      case .param(let declared): datum.converted(like: declared).map(Value.datum)
      default: nil
      }
    guard let value else { return nil }
    self = value
  }
}
