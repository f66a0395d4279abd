import PortableMath

/// The character before a number's decimals. The other of the two may group its thousands.
enum DecimalMark: CaseIterable {
  case point, comma

  fileprivate var character: Unicode.Scalar { self == .point ? "." : "," }
  fileprivate var other: DecimalMark { self == .point ? .comma : .point }
}

/// A number as a spreadsheet shows it, such as `12,5`, `1,200.50`, `1 200` or `75%`.
struct SpreadsheetNumber {
  private let withPoint: Double?
  private let withComma: Double?

  /// Nil if it is a number with neither mark.
  init?(_ text: String) {
    guard text.utf8.count <= 100 else { return nil }
    withPoint = Self.value(of: text, mark: .point)
    withComma = Self.value(of: text, mark: .comma)
    if withPoint == nil, withComma == nil { return nil }
  }

  func value(with mark: DecimalMark) -> Double? { mark == .point ? withPoint : withComma }

  /// Nil if it depends on the mark, as `1,200` does.
  var certainValue: Double? {
    guard let withPoint, let withComma else { return withPoint ?? withComma }
    return withPoint == withComma ? withPoint : nil
  }

  /// Its decimal mark, if it is a number with only one of the two.
  var impliedMark: DecimalMark? { withPoint == nil ? .comma : withComma == nil ? .point : nil }

  private static func value(of text: String, mark: DecimalMark) -> Double? {
    var scalars = Array(text.unicodeScalars.map { $0 == "\u{2212}" ? "-" : $0 })[...]
    let isPercentage = scalars.last == "%"
    if isPercentage { scalars.removeLast() }
    while scalars.last?.properties.isWhitespace == true { scalars.removeLast() }
    while scalars.first?.properties.isWhitespace == true { scalars.removeFirst() }
    let sign = scalars.prefix(scalars.first == "-" || scalars.first == "+" ? 1 : 0)
    scalars = scalars.dropFirst(sign.count)

    let whole = scalars.prefix { $0 != mark.character }
    let groups = whole.split(omittingEmptySubsequences: false) {
      $0 == mark.other.character || $0 == "'" || $0 == "\u{2019}" || $0.properties.isWhitespace
    }
    let decimals = scalars.dropFirst(whole.count + 1)
    guard groups.count == 1 || areThousands(groups), !decimals.contains(".") else { return nil }
    var plain = Array(sign) + Array(groups.joined())
    if whole.count < scalars.count { plain += ["."] + Array(decimals) }
    return Double(decimal: String(String.UnicodeScalarView(plain))).map {
      isPercentage ? $0 / 100 : $0
    }
  }

  /// The last group has three digits. Those before it have three too, or two as in India.
  private static func areThousands(_ groups: [ArraySlice<Unicode.Scalar>]) -> Bool {
    let middle = Set(groups.dropFirst().dropLast().map(\.count))
    return groups.joined().allSatisfy { ("0"..."9").contains($0) } && groups.last?.count == 3
      && (1...3).contains(groups[0].count) && groups[0].first != "0"
      && (middle.isSubset(of: [3]) || middle == [2])
  }
}
