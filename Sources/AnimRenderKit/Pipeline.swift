import Drawing
import Encoders
import Errors
import PixelKernels
import Posix
import Raster
import Timing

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
    (evaluate, rasterize) = (evaluate + other.evaluate, rasterize + other.rasterize)
    (convert, write) = (convert + other.convert, write + other.write)
  }
}

/// Renders frames for an encoder, on several threads.
package struct Pipeline: FrameSource {
  package let clip: Clip
  private let options: Rasterizer.Options
  private let jobs: Int
  private let pool: WorkerPool
  private let samplesPerFrame: Int
  private let displayList: @Sendable (_ time: Double) -> DisplayList
  /// Told the share of the frames that has been consumed; returns whether to go on.
  private let progress: (Double) -> Bool
  private let totals = Monitor(StageTimes())
  /// From an earlier stream, with their memory and their blurred pictures.
  private let idleRasterizers = Monitor([Idle]())

  /// One thread has it at a time.
  private struct Idle: @unchecked Sendable {
    let rasterizer: Rasterizer
  }

  /// - Parameter pool: Where the threads beside the caller's come from, if they are shared.
  package init(
    clip: Clip, options: Rasterizer.Options, jobs: Int, pool: WorkerPool? = nil,
    samplesPerFrame: Int = 1, progress: @escaping (Double) -> Bool = { _ in true },
    displayList: @escaping @Sendable (Double) -> DisplayList
  ) {
    (self.clip, self.options, self.jobs) = (clip, options, jobs)
    self.pool = pool ?? WorkerPool(idle: jobs - 1)
    (self.samplesPerFrame, self.progress, self.displayList) = (
      samplesPerFrame, progress, displayList
    )
  }

  package var kernels: Kernels { options.kernels }
  var times: StageTimes { totals.update { $0 } }

  package func stream<Stage: FrameProcessor>(
    _ frames: FrameSelection, through makeStage: @escaping @Sendable () -> Stage,
    into consume: (Int, Stage.Output) throws(Failure) -> Void
  ) throws(Failure) {
    // Each run costs one more frame, the one before it. Long runs make that rare, but their outputs
    // wait in memory, so large frames get shorter ones.
    let longestRun =
      Stage.comparesFrames ? min(max((32 << 20) / (clip.width * clip.height), 2), 64) : 1
    let threads = max(1, min(jobs, Stage.comparesFrames ? frames.count / 2 : frames.count))
    let queue = RunQueue<Stage.Output>(
      count: frames.count, threads: threads, longestRun: longestRun, isFixed: Stage.keepsHistory)
    let makeWorker = { @Sendable [clip, options, samplesPerFrame, displayList, idleRasterizers] in
      Worker(
        rasterizer: idleRasterizers.update { $0.popLast() }?.rasterizer
          ?? Rasterizer(width: clip.width, height: clip.height, options: options),
        stage: makeStage(),
        samples: samplesPerFrame,
        exposure: samplesPerFrame > 1 ? Exposure(width: clip.width, height: clip.height) : nil,
        displayList: {
          displayList(clip.playback.time(ofFrame: frames.index($0), plus: $1))
        })
    }

    let retire = { @Sendable [totals, idleRasterizers] (worker: Worker<Stage>) in
      totals.update { $0.add(worker.times) }
      idleRasterizers.update { $0.append(Idle(rasterizer: worker.rasterizer)) }
    }

    let help = { @Sendable in
      var worker = makeWorker()
      while case .produce(let run) = queue.nextTask(isConsumer: false) {
        queue.finish(run, with: worker.produce(run))
      }
      retire(worker)
    }
    var helpers: [Thread] = []
    func hire() {
      while helpers.count < threads - 1, let helper = pool.start(help) { helpers.append(helper) }
    }
    hire()
    var worker = makeWorker()
    defer {
      queue.stop()
      for helper in helpers { helper.join() }
      retire(worker)
    }
    while true {
      switch queue.nextTask(isConsumer: true) {
      case .stop: return
      case .produce(let run): queue.finish(run, with: worker.produce(run))
      case .consume(let start, let result):
        let (began, outputs) = (monotonicSeconds(), try result.get())
        for (position, output) in zip(start..., outputs) {
          try consume(frames.index(position), output)
        }
        worker.times.write += monotonicSeconds() - began
        let done = start + outputs.count
        guard progress(frames.isSample ? 0 : Double(done) / Double(frames.count)) else {
          throw Failure.stopped
        }
        // Other renders may have finished in the meantime.
        if done < frames.count { hire() }
      }
    }
  }
}

/// One thread's canvas and stage.
private struct Worker<Stage: FrameProcessor> {
  let rasterizer: Rasterizer
  var stage: Stage
  let samples: Int
  var exposure: Exposure?
  let displayList: (_ position: Int, _ shareOfFrame: Double) -> DisplayList
  var times = StageTimes()
  /// The position on the canvas.
  var shown = -1

  mutating func produce(_ run: Range<Int>) -> Result<[Stage.Output], Failure> {
    var outputs: [Stage.Output] = []
    stage.resetHistory()
    let needsLeadIn = Stage.comparesFrames && shown != run.lowerBound - 1
    for position in run.lowerBound - (needsLeadIn ? 1 : 0)..<run.upperBound {
      let frame = render(position)
      let rasterized = monotonicSeconds()
      do {
        if position < run.lowerBound {
          stage.skip(frame)
        } else {
          outputs.append(try stage.process(frame))
        }
      } catch {
        return .failure(error)
      }
      shown = position
      times.convert += monotonicSeconds() - rasterized
    }
    return .success(outputs)
  }

  private mutating func render(_ position: Int) -> Frame {
    var frame = draw(position, at: 0)
    let whole = [PixelRect(columns: 0..<frame.canvas.width, rows: 0..<frame.canvas.height)]
    guard let picture = exposure?.picture else {
      // The stage has not seen what the canvas held before.
      return shown < 0 ? Frame(canvas: frame.canvas, damage: whole, list: frame.list) : frame
    }
    exposure?.add(frame.canvas)
    for sample in 1..<samples {
      frame = draw(position, at: Double(sample) / Double(samples))
      exposure?.add(frame.canvas)
    }
    exposure?.develop()
    return Frame(canvas: picture, damage: whole, list: frame.list)
  }

  private mutating func draw(_ position: Int, at share: Double) -> Frame {
    let began = monotonicSeconds()
    let list = displayList(position, share)
    let evaluated = monotonicSeconds()
    let damage = rasterizer.draw(list)
    times.evaluate += evaluated - began
    times.rasterize += monotonicSeconds() - evaluated
    return Frame(canvas: rasterizer.canvas, damage: damage, list: list)
  }
}
