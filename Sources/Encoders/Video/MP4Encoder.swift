import Posix

/// H.264 in MP4, as browsers and QuickTime need it: yuv420p, BT.709, the index at the front.
package struct MP4Encoder: Encoder {
  package let limits = FormatLimits(needsEvenSides: true, needsOpaqueFrames: true)

  package init() {}

  package func encode(_ source: some FrameSource, to destination: some Destination) throws(Failure)
    -> [String]
  {
    let (clip, kernels) = (source.clip, source.kernels)
    let writer = try VideoWriter(
      clip: clip, file: destination.file(forFrame: clip.frames.lowerBound))
    try source.stream(
      FrameSelection(clip.frames), through: { YUVStage(clip: clip, kernels: kernels) },
      into: { _, picture throws(Failure) in try writer.append(picture)
      })
    try writer.finish()
    return []
  }
}
