import Drawing
import Encoders
import Errors
import Posix
import Raster

/// Draws frames on one thread, and hands each to that thread's part of the encoder.
struct FrameWorker<Processor: FrameProcessor> {
  let rasterizer: Rasterizer
  var processor: Processor
  let samples: Int
  var motionBlur: MotionBlurAccumulator?
  let prefetcher: RecordingPrefetcher?
  let displayList: (_ position: Int, _ shareOfFrame: Double) -> DisplayList
  var times = StageTimes()
  /// The position of the frame that is on the canvas; -1 before the first.
  var shown = -1

  mutating func produce(_ run: Range<Int>) -> Result<[Processor.Output], Failure> {
    var outputs: [Processor.Output] = []
    // A processor that compares frames must first see the one before the run.
    let needsPreviousFrame = Processor.comparesFrames && shown != run.lowerBound - 1
    let positions = run.lowerBound - (needsPreviousFrame ? 1 : 0)..<run.upperBound
    let began = monotonicSeconds()
    let videoFrames = prefetcher?.decodeFrames(
      of: run,
      shownIn: positions.lazy.flatMap { [samples, displayList] position in
        (0..<samples).map { displayList(position, Double($0) / Double(samples)) }
      })
    defer { withExtendedLifetime(videoFrames) {} }
    times.rasterize += monotonicSeconds() - began
    do {
      for position in positions {
        let frame = try render(position)
        let rasterized = monotonicSeconds()
        if position < run.lowerBound {
          processor.skip(frame)
        } else {
          outputs.append(try processor.process(frame))
        }
        shown = position
        times.convert += monotonicSeconds() - rasterized
      }
    } catch {
      return .failure(error)
    }
    let drawn = monotonicSeconds()
    // A processor that looks ahead answers a frame late, so its first output stands for no frame.
    if let last = processor.endSequence() { outputs = outputs.dropFirst() + [last] }
    times.convert += monotonicSeconds() - drawn
    return .success(outputs)
  }

  private mutating func render(_ position: Int) throws(Failure) -> RenderedFrame {
    var frame = try draw(position, at: 0)
    let whole = [frame.canvas.rect]
    guard let picture = motionBlur?.picture else {
      // A rasterizer may come from an earlier stream, whose canvas this processor has not seen.
      return shown < 0
        ? RenderedFrame(canvas: frame.canvas, damage: whole, list: frame.list) : frame
    }
    motionBlur?.add(frame.canvas)
    for sample in 1..<samples {
      frame = try draw(position, at: Double(sample) / Double(samples))
      motionBlur?.add(frame.canvas)
    }
    motionBlur?.resolve()
    return RenderedFrame(canvas: picture, damage: whole, list: frame.list)
  }

  private mutating func draw(_ position: Int, at share: Double) throws(Failure) -> RenderedFrame {
    let began = monotonicSeconds()
    let list = displayList(position, share)
    let evaluated = monotonicSeconds()
    let damage = rasterizer.draw(list)
    // Past its deadline a rasterizer leaves the canvas unfinished, which no encoder may see.
    try rasterizer.deadline.check()
    times.evaluate += evaluated - began
    times.rasterize += monotonicSeconds() - evaluated
    return RenderedFrame(canvas: rasterizer.canvas, damage: damage, list: list)
  }
}
