/// A gradient's stop, as the channel `stops` holds it.
struct StopNumbers {
  private static var count: Int { 5 }

  var location: Double
  let rgb: [Double]
  let alpha: Double

  /// The stop at an index, among the numbers of all of them.
  init(_ numbers: [Double], at index: Int) {
    let first = index * Self.count
    location = numbers[first]
    rgb = Array(numbers[first + 1...first + 3])
    alpha = numbers[first + 4]
  }

  static func all(in numbers: [Double]) -> [StopNumbers] {
    (0..<numbers.count / count).map { StopNumbers(numbers, at: $0) }
  }
}
