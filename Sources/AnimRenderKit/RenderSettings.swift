import Encoders

/// How a scene is written, whatever the outputs are.
package struct RenderSettings: Sendable {
  package enum FrameExtent: Sendable {
    case whole
    /// One picture, at a time on the scene's clock.
    case moment(Double)
    /// Counted at each output's own frame rate.
    case frames(ClosedRange<Int>)
  }

  package var extent = FrameExtent.whole
  /// The colour that the output will be shown on, for formats with little or no alpha. It is text,
  /// which is read in the scene's appearance.
  package var matte: String?
  /// From 1 to 100; nil leaves it to each format.
  package var quality: Int?
  package var codec = VideoCodec.h264
  /// In bytes, for each output.
  package var sizeLimit: Int?
  /// How many moments are averaged in each frame.
  package var samplesPerFrame = 1
  /// Words for a GIF, PNG or WebP file to carry, by which it can be recognized later.
  package var comment: String?
  /// Whether warnings count as errors.
  package var isStrict = false

  package init() {}
}
