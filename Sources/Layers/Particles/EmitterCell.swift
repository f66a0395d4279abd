import Drawing
import Geometry

/// One kind of particle, at first with CAEmitterCell's defaults.
package struct EmitterCell: Sendable {
  /// Values that are uniform around a mean. The range is the full width.
  struct RandomRange {
    var mean = 0.0
    var range = 0.0

    /// Takes a number from 0 to 1.
    func value(_ random: Double) -> Double { mean + (random - 0.5) * range }
  }

  package var name: String?
  /// What a particle looks like. Its clock is the particle's age.
  package var contents: Layer?
  /// These are emitted by each living particle.
  package var cells: [EmitterCell] = []

  var isEnabled = true
  var birthRate = 0.0
  var beginTime = 0.0
  /// 0 means for ever.
  var duration = 0.0
  var lifetime = RandomRange()
  var velocity = RandomRange()
  var direction = RandomRange()
  var acceleration = Point.zero
  var scale = RandomRange(mean: 1)
  var scaleSpeed = 0.0
  var spin = RandomRange()
  var color: Color? = .white
  var colorRange = SIMD4<Double>.zero
  var colorSpeed = SIMD4<Double>.zero

  package init() {}

  /// Particles a second.
  var rate: Double { isEnabled && birthRate > 0 ? birthRate : 0 }

  /// When it stops emitting, on its layer's clock or as its parent particle's age.
  var end: Double { duration > 0 ? beginTime + duration : .infinity }

  /// The longest that a particle and all that descends from it can last.
  func longestLifespan(lifetimeFactor: Double) -> Double {
    max(0, (lifetime.mean + abs(lifetime.range) / 2) * lifetimeFactor)
      + (cells.map { $0.longestLifespan(lifetimeFactor: lifetimeFactor) }.max() ?? 0)
  }
}

extension EmitterCell {
  package struct CellProperty: Sendable {
    package let name: String
    package let kind: ValueKind
    package let help: String
    package let read: @Sendable (EmitterCell) -> Value
    package let write: @Sendable (Value, inout EmitterCell) -> Void

    fileprivate init<Stored: ValueConvertible>(
      _ name: String, _ field: WritableKeyPath<EmitterCell, Stored> & Sendable,
      as kind: ValueKind = Stored.kind, _ help: String
    ) {
      self.name = name
      self.kind = kind
      self.help = help
      read = { $0[keyPath: field].value }
      write = { value, cell in
        if let new = Stored(value: value) { cell[keyPath: field] = new }
      }
    }
  }

  /// The one declaration of each of a cell's properties.
  package static let table: [CellProperty] = [
    CellProperty("isEnabled", \.isEnabled, "Whether it emits."),
    CellProperty("birthRate", \.birthRate, "Particles a second."),
    CellProperty("beginTime", \.beginTime, as: .time, "When it starts to emit."),
    CellProperty("duration", \.duration, as: .time, "How long it emits; 0 is for ever."),
    CellProperty("lifetime", \.lifetime.mean, as: .time, "How long a particle lives."),
    CellProperty(
      "lifetimeRange", \.lifetime.range, as: .time,
      "The full width of the random spread of `lifetime`."),
    CellProperty("velocity", \.velocity.mean, "Points a second, at birth."),
    CellProperty(
      "velocityRange", \.velocity.range, "The full width of the random spread of `velocity`."),
    CellProperty("emissionLongitude", \.direction.mean, as: .angle, "The direction, clockwise."),
    CellProperty(
      "emissionRange", \.direction.range, as: .angle,
      "The full width of the random spread of `emissionLongitude`."),
    CellProperty("xAcceleration", \.acceleration.x, "Points a second, each second."),
    CellProperty("yAcceleration", \.acceleration.y, "Positive is down."),
    CellProperty("scale", \.scale.mean, "The scale at birth."),
    CellProperty("scaleRange", \.scale.range, "The full width of the random spread of `scale`."),
    CellProperty("scaleSpeed", \.scaleSpeed, "Added to the scale each second."),
    CellProperty("spin", \.spin.mean, as: .angle, "The turn each second."),
    CellProperty(
      "spinRange", \.spin.range, as: .angle, "The full width of the random spread of `spin`."),
    CellProperty("color", \.color, "Multiplies the contents."),
    CellProperty("redRange", \.colorRange.x, "The full width of red's spread."),
    CellProperty("greenRange", \.colorRange.y, "The full width of green's spread."),
    CellProperty("blueRange", \.colorRange.z, "The full width of blue's spread."),
    CellProperty("alphaRange", \.colorRange.w, "The full width of alpha's spread."),
    CellProperty("redSpeed", \.colorSpeed.x, "Added to red each second."),
    CellProperty("greenSpeed", \.colorSpeed.y, "Added to green each second."),
    CellProperty("blueSpeed", \.colorSpeed.z, "Added to blue each second."),
    CellProperty("alphaSpeed", \.colorSpeed.w, "Added to alpha each second."),
  ]
}

extension [EmitterCell] {
  /// A cell that is not there reads as the defaults, so that a cell's key path can be read from a blank state.
  subscript(cell index: Int) -> EmitterCell {
    get { index < count ? self[index] : EmitterCell() }
    set { if index < count { self[index] = newValue } }
  }
}

extension Property {
  /// Every key path into some cells, such as `emitterCells.spark.birthRate`.
  package static func all(of cells: [EmitterCell]) -> [Property] {
    func properties(of cells: [EmitterCell], inside outer: EmitterCell.Address?) -> [Property] {
      cells.enumerated().flatMap { index, cell -> [Property] in
        guard let name = cell.name else { return [] }
        let address = EmitterCell.Address(index: index, name: name, inside: outer)
        return EmitterCell.table.map(address.property) + properties(of: cell.cells, inside: address)
      }
    }
    return properties(of: cells, inside: nil)
  }
}

extension EmitterCell {
  /// Where a cell is among those of a layer.
  package struct Address {
    /// The start of its key paths.
    private let prefix: String
    private let path: WritableKeyPath<LayerState, EmitterCell>

    /// - Parameter outer: The cell that holds it; nil for one of the layer's own.
    package init(index: Int, name: String, inside outer: Address?) {
      prefix = "\(outer?.prefix ?? "")emitterCells.\(name)."
      let list = outer?.path.appending(path: \.cells) ?? \LayerState.emission.cells
      path = list.appending(path: \.[cell: index])
    }

    package func property(for field: CellProperty) -> Property {
      // The key path is sendable, but `appending` returns a type that does not say so.
      nonisolated(unsafe) let path = path
      return Property(
        name: prefix + field.name, alias: nil, kind: field.kind, help: field.help, owner: .emitter,
        isAnimatable: true, components: .of(property: prefix + field.name, mask: 1),
        read: { field.read($0[keyPath: path]) },
        write: { value, state in field.write(value, &state[keyPath: path]) })
    }
  }
}
