import Drawing
import Geometry

/// An emitter's particles in closed form. Nothing is simulated: a particle's birth follows from its
/// number, its traits from a hash of that, and its state from its age. So any frame stands alone.
final class ParticleSystem: Sendable {
  /// A cell's contents, and those of the cells inside it.
  private struct Kind {
    let node: LayerNode?
    let expansion: Int
    let openEnds: Int
    let kinds: [Kind]
    /// The cells inside it, at any depth.
    let descendants: Int

    init(_ cell: EmitterCell) {
      openEnds = cell.contents?.openEnds ?? 0
      node = cell.contents.map { LayerNode($0) }
      let kinds = cell.cells.map(Kind.init)
      (expansion, self.kinds) = (cell.contents?.expansion ?? 1, kinds)
      descendants = kinds.reduce(kinds.count) { $0 + $1.descendants }
    }
  }

  private typealias Sprite = (birth: Double, node: LayerNode, context: LayerContext)

  private let address: LayerAddress
  private let kinds: [Kind]
  private let log: BirthLog?
  /// If so, each particle takes the values that the layer had at its birth.
  private let isAnimated: Bool

  init(_ address: LayerAddress) {
    (self.address, kinds, log) = (address, address.layer.cells.map(Kind.init), BirthLog(address))
    let timeline = address.layer.timeline
    isAnimated =
      (timeline.changingProperties + timeline.settings.filter { $0.binding != nil }.map(\.property))
      .contains { $0.owner == .emitter }
  }

  func items(of state: LayerState, in context: LayerContext) -> [DisplayItem] {
    let (now, time) = (state.emission, context.moment.local)
    let schedules =
      log?.births(upTo: time)
      ?? now.cells.map { Births(of: $0, rateFactor: now.birthRate, lifetimeFactor: now.lifetime) }
    var sprites: [Sprite] = []
    let room = min(context.allowance, context.share)
    // Each cell is sure of an equal share, and may have whatever the others leave.
    let shares = zip(schedules, kinds).map { births, kind in
      let alive = births.count(at: time) - births.count(at: time - births.longestLine - 0.01) + 1
      let share = room / schedules.count
      return kind.kinds.isEmpty ? min(share, min(alive, share) * min(kind.expansion, share)) : share
    }
    var allowance = room - shares.reduce(0, +)
    for (index, births) in schedules.enumerated() {
      allowance += shares[index]
      Self.forEachRecent(of: births, at: time, allowance: &allowance) { number, birth, allowance in
        let emission =
          isAnimated ? address.emission(atLocalTime: birth) : now
        var dice = Dice(state: emission.seed.bitPattern).branch(index).branch(number)
        let source = Particle.Source(
          position: emission.origin(dice.roll(), dice.roll()), heading: emission.heading)
        let particle = Particle(
          emission.cells[index], of: emission, from: source, at: birth, dice: dice)
        add(particle, of: kinds[index], emission, at: time, allowance: &allowance, to: &sprites)
      }
    }

    let sense: Double = now.renderMode == .oldestLast ? -1 : 1
    var stack = LayerStack()
    let ranks = sprites.map { $0.birth * sense }
    for index in ranks.indices.sorted(by: { ranks[$0] < ranks[$1] }) {
      sprites[index].node.draw(in: sprites[index].context, into: &stack)
    }
    guard now.renderMode == .additive else { return stack.backToFront }
    return stack.backToFront.map {
      DisplayItem(id: $0.id, .group(Group([$0], blendMode: .plusLighter)))
    }
  }

  /// Adds a particle if it lives, and its descendants that do.
  private func add(
    _ particle: Particle, of kind: Kind, _ emission: Emission, at time: Double,
    allowance: inout Int, to sprites: inout [Sprite]
  ) {
    let age = max(0, time - particle.birth)
    if let node = kind.node, age < particle.lifetime - 1e-9, let context = particle.context(at: age)
    {
      sprites.append((particle.birth, node, context))
      sprites[sprites.count - 1].context.allowance = kind.expansion
      sprites[sprites.count - 1].context.share = kind.expansion / max(1, kind.openEnds)
      allowance -= kind.expansion - 1
    }
    // Each cell is asked, even if it emits nothing.
    allowance -= kind.descendants / 16
    for (index, cell) in particle.cell.cells.enumerated() {
      let births = Births(of: cell, rateFactor: 1, lifetimeFactor: emission.lifetime)
      Self.forEachRecent(of: births, at: age, until: particle.lifetime, allowance: &allowance) {
        number, delay, allowance in
        let child = Particle(
          cell, of: emission, from: particle.source(at: delay), at: particle.birth + delay,
          dice: particle.dice.branch(index).branch(number))
        add(child, of: kind.kinds[index], emission, at: time, allowance: &allowance, to: &sprites)
      }
    }
  }

  /// Visits the births that may still show, newest first, so that it is the oldest which a spent
  /// allowance leaves out.
  private static func forEachRecent(
    of births: Births, at time: Double, until end: Double = .infinity, allowance: inout Int,
    _ visit: (_ number: Int, _ birth: Double, _ allowance: inout Int) -> Void
  ) {
    var number = births.count(at: min(time, end))
    while number > 0, allowance > 0, case let birth = births.time(of: number),
      birth > time - births.longestLine - 0.01
    {
      allowance -= 1
      visit(number, birth, &allowance)
      number -= 1
    }
  }
}
