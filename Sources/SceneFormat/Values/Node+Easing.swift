import Timing

extension Node {
  func easing() -> Easing? {
    let wanted = #"a name such as "easeOut", [x1, y1, x2, y2] or {"spring": {...}}"#
    do {
      if let text = spelling() { return try Easing(text) }
      if json.elements != nil {
        guard let points = numbers(wanted, counts: 4...4) else { return nil }
        return .curve(try Easing.bezier(points))
      }
    } catch {
      return fail(error.message)
    }
    return Fields.read(self, as: wanted) {
      $0.require("spring", example: #"{"duration": 0.5, "bounce": 0.3}"#)?.spring()
    }
  }

  private func spring() -> Easing? {
    Fields.read(self) { fields in
      let forms = [
        fields.has("mass", "stiffness", "damping", "allowsOverdamping"),
        fields.has("duration", "bounce"),
        fields.has("response", "dampingFraction"), fields.has("dampingRatio"),
      ]
      let velocity = fields.take("initialVelocity")?.number() ?? 0
      let physical = Spring(
        mass: fields.take("mass")?.positiveNumber() ?? 1,
        stiffness: fields.take("stiffness")?.positiveNumber() ?? 100,
        damping: fields.take("damping")?.nonNegativeNumber() ?? 10,
        allowsOverdamping: fields.take("allowsOverdamping")?.flag() ?? false,
        initialVelocity: velocity)
      let perceptual = Spring(
        duration: fields.take("duration")?.positiveTime() ?? 0.5,
        bounce: fields.take("bounce")?.number("above -1 and at most 1") { $0 > -1 && $0 <= 1 } ?? 0,
        initialVelocity: velocity)
      let responsive = Spring(
        response: fields.take("response")?.positiveTime() ?? 0.5,
        dampingFraction: fields.take("dampingFraction")?.nonNegativeNumber() ?? 0.825,
        initialVelocity: velocity)
      let fitted = Easing.fittedSpring(
        dampingRatio: fields.take("dampingRatio")?.number("0.01 or more") { $0 >= 0.01 } ?? 1,
        initialVelocity: velocity)

      guard forms.count(where: { $0 }) <= 1 else {
        return fail(
          "this spring mixes forms; use one of {mass, stiffness, damping}, {duration, bounce}, "
            + #"{response, dampingFraction} and {dampingRatio}, which takes the animation's "duration""#
        )
      }
      if forms[3] { return afford(Cost.fit) ? fitted : nil }
      let spring = forms[1] ? perceptual : forms[2] ? responsive : physical
      // The end of a spring that creeps is searched for, a tenth of a second at a time.
      if spring.dampingRatio >= 1, !afford(Int(min(spring.settlingDuration, 10_000)) * 30) {
        return nil
      }
      return spring.value(at: 1).isFinite
        ? .spring(spring) : fail("this spring's numbers are too extreme to compute with")
    }
  }
}
