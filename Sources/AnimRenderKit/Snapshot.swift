import Drawing
import Layers
import PixelKernels
import Raster

extension Scene {
  /// Makes the display list for any time. Keep it: it holds what never changes.
  package func displayLists() -> @Sendable (Double) -> DisplayList {
    let display = SceneDisplay(self)
    return { viewport.displayList(of: display.displayItems(at: $0), over: background(at: $0)) }
  }
}

extension DisplayList {
  package func rasterized(width: Int, height: Int) -> Bitmap {
    let rasterizer = Rasterizer(width: width, height: height)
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
