import Locales
import PortableMath

/// A spreadsheet's number format, such as `$#,##0.00` or `0%`. It is written with a point and
/// commas, whatever separators take their places.
struct NumberPattern {
  private let before: Substring
  private let after: Substring
  private let leastDigits: Int
  private let groupSize: Int?
  private let decimals: ClosedRange<Int>

  init?(_ pattern: String) {
    guard let first = pattern.firstIndex(where: "#0".contains) else { return nil }
    let start = pattern[..<first].last == "." ? pattern.index(before: first) : first
    var body = pattern[start...].prefix(while: "#0,.".contains)
    while body.last == "." || body.last == "," { body.removeLast() }
    before = pattern[..<start]
    after = pattern[body.endIndex...]
    let whole = body.prefix { $0 != "." }
    let fraction = body.dropFirst(whole.count + 1).prefix(15)
    leastDigits = min(100, whole.count { $0 == "0" })
    groupSize = whole.lastIndex(of: ",").map { whole[$0...].count - 1 }.flatMap {
      $0 > 0 ? $0 : nil
    }
    decimals = fraction.count { $0 == "0" }...fraction.count
  }

  /// Halves round away from zero.
  func text(for number: Double, separators: NumberSeparators) -> String {
    let percent = before.contains("%") || after.contains("%") ? 2 : 0
    let scaled = (0..<decimals.upperBound + percent).reduce(abs(number)) { value, _ in value * 10 }
    guard scaled < 9e18 else { return before + number.shortDescription + after }
    // 1.005 is stored a hair too low, and should still round up.
    let units = Int((scaled * (1 + 1e-15)).rounded())
    var digits = Array(String(units))
    digits =
      repeatElement("0", count: max(0, decimals.upperBound + leastDigits - digits.count)) + digits
    var whole = Array(digits.dropLast(decimals.upperBound))
    var fraction = digits.suffix(decimals.upperBound)
    while fraction.count > decimals.lowerBound, fraction.last == "0" { fraction.removeLast() }
    if whole.isEmpty, fraction.isEmpty { whole = ["0"] }
    if let groupSize {
      for place in stride(from: whole.count - groupSize, to: 0, by: -groupSize) {
        whole.insert(separators.grouping, at: place)
      }
    }
    let sign = number < 0 && units > 0 ? "-" : ""
    let body = fraction.isEmpty ? whole : whole + [separators.decimal] + fraction
    return sign + before + String(body) + after
  }
}
