/// Where a value is written.
package struct LottieLocation: Sendable {
  /// The byte offset in the Lottie file, or in the file that gives a slot its value.
  package let offset: Int
  /// For a value from outside the Lottie file, its index in `LottieOptions.slots`.
  package let slotOverride: Int?
}

/// A value that a later message may have to point at.
package struct LottieLocated<Value: Sendable>: Sendable {
  package let value: Value
  package let location: LottieLocation
}

/// Something in the JSON that the model could not take as it was written.
///
/// Exporters leave much in a file that is never shown. So a problem stays with its layer, asset, font
/// or marker, and is reported only when that is used.
package struct LottieProblem: Sendable {
  package let isError: Bool
  package let message: String
  package let location: LottieLocation
}
