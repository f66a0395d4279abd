import Geometry

/// An animation that was made elsewhere, and is shown as a whole.
package protocol Movie: DisplaySource {
  /// It draws nothing outside this.
  var size: Point { get }
  /// One play, in seconds.
  var duration: Double { get }
}
