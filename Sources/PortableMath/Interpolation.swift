extension Double {
  /// The value `amount` of the way to `other`: exact at 0 and 1, and when the two are equal.
  @inlinable package func lerp(to other: Double, by amount: Double) -> Double {
    amount == 1 ? other : self + (other - self) * amount
  }

  /// The nearest value in `range`. NaN gives the lower bound, so the result is safe to convert.
  @inlinable package func clamped(to range: ClosedRange<Double>) -> Double {
    self > range.lowerBound ? Swift.min(self, range.upperBound) : range.lowerBound
  }

}

extension [Double] {
  /// The last of `indices` whose element is at most `value`, or else the first. The elements must
  /// not fall.
  package func lastIndex(notAbove value: Double, in indices: Range<Int>) -> Int {
    var low = indices.lowerBound
    var high = indices.upperBound
    while high - low > 1 {
      let middle = (low + high) / 2
      if self[middle] <= value { low = middle } else { high = middle }
    }
    return low
  }
}
