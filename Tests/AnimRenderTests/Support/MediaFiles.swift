import Testing

/// A 100x100 SVG file.
func svg(_ elements: String) -> String {
  #"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">\#(elements)</svg>"#
}

extension Folder {
  /// Has ffmpeg write a file.
  /// - Parameter source: A graph of its filters, such as `testsrc2=d=1`.
  func make(_ name: String, from source: String, _ options: String = "") throws {
    try check(#"ffmpeg -v error -y -f lavfi -i "\#(source)" \#(options) '\#(name)'"#)
  }

  /// The exact frames of any input, on a clear background.
  func frames(of name: String, _ options: String = "", width: Int = 100, height: Int = 100) throws
    -> [Picture]
  {
    try frames(
      from: "animrender '\(name)' -o - --format rgba --background clear --strict \(options)",
      width: width, height: height)
  }

  /// Runs a line that must fail with some words.
  func expectFailure(
    of line: String, saying words: String, sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let outcome = try run(line)
    #expect(
      outcome.status == 1 && outcome.errors.contains(words), "\(line): \(outcome.errors)",
      sourceLocation: sourceLocation)
  }
}

extension Picture {
  /// The mean difference of the channels, in levels. A colour counts by its alpha.
  func meanDifference(from other: Picture) -> Double {
    guard pixels.count == other.pixels.count else { return 255 }
    func weighted(_ pixel: UInt32, _ shift: UInt32) -> Double {
      Double(pixel >> shift & 255) * (shift == 24 ? 1 : Double(pixel >> 24) / 255)
    }
    var sum = 0.0
    for (a, b) in zip(pixels, other.pixels) {
      for shift: UInt32 in [0, 8, 16, 24] { sum += abs(weighted(a, shift) - weighted(b, shift)) }
    }
    return sum / Double(4 * pixels.count)
  }
}
