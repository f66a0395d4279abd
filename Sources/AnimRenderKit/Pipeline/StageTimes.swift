/// Seconds spent in each stage, summed over all threads.
package struct StageTimes: Sendable {
  /// From a time to a display list.
  package var evaluate = 0.0
  /// From a display list to pixels.
  package var rasterize = 0.0
  /// The encoder's work on every thread.
  package var convert = 0.0
  /// The encoder's work in frame order, and writing.
  package var write = 0.0

  package init() {}

  mutating func add(_ other: StageTimes) {
    evaluate += other.evaluate
    rasterize += other.rasterize
    convert += other.convert
    write += other.write
  }
}
