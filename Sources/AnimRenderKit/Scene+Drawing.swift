import Drawing
import Errors
import Layers
import PixelKernels
import Raster

extension Scene {
  /// A function from a time to its display list. Keep it, because it caches the layers that never change.
  package func displayLists()
    -> @Sendable (Double) -> (list: DisplayList, problems: [DrawingProblem])
  {
    let display = SceneDisplay(self)
    return { time in
      let (items, problems) = display.frame(at: time)
      return (viewport.displayList(of: items, over: background(at: time)), problems)
    }
  }
}

extension DisplayList {
  /// The picture is unfinished if the deadline has passed, so a caller that gives one must check it.
  package func rasterized(width: Int, height: Int, deadline: Deadline = .never) -> Bitmap {
    let rasterizer = Rasterizer(width: width, height: height)
    rasterizer.deadline = deadline
    rasterizer.draw(self)
    return rasterizer.canvas
  }
}

extension Bitmap {
  /// Rows from the top, tightly packed, with straight alpha.
  package var rgba: [UInt8] {
    Array(unsafeUninitializedCapacity: width * height * 4) { bytes, count in
      guard let first = UnsafeMutableRawPointer(bytes.baseAddress) else { return }
      let pixels = first.assumingMemoryBound(to: UInt32.self)
      for y in 0..<height { Kernels.fastest.unpremultiply(row(y), pixels + y * width, width) }
      count = width * height * 4
    }
  }
}
