import PortableMath

extension Double {
  /// Reads seconds from `300ms` or `1.5s`.
  package init?(time text: String) {
    self.init(text, units: ["ms": (1, 1000), "s": (1, 1)])
  }

  /// Reads radians from `90deg`, `0.25turn`, `100grad` or `1.57rad`.
  package init?(angle text: String) {
    self.init(
      text, units: ["deg": (.pi, 180), "turn": (2 * .pi, 1), "grad": (.pi, 200), "rad": (1, 1)])
  }

  /// Reads `50%` as 0.5.
  package init?(percentage text: Substring) {
    guard text.last == "%", let amount = Double(decimal: text.dropLast()) else { return nil }
    self = amount / 100
  }

  /// Units are ratios, so that `300ms` is exactly what `0.3` is.
  private init?(_ text: String, units: KeyValuePairs<String, (times: Double, over: Double)>) {
    let text = text.folded
    guard let (name, ratio) = units.first(where: { text.hasSuffix($0.key) }),
      let amount = Double(decimal: String(text.dropLast(name.count)).folded),
      (amount * ratio.times).isFinite
    else { return nil }
    self = amount / ratio.over * ratio.times
  }
}
