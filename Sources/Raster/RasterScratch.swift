import Errors
import PixelKernels

/// The memory that one thread draws with, on canvases of any size.
final class RasterScratch {
  let kernels: Kernels
  let painter: BandPainter
  let pictures: PictureCache
  var builder = EdgeBuilder()

  var deadline = Deadline.never {
    didSet {
      painter.deadline = deadline
      builder.deadline = deadline
    }
  }

  init(kernels: Kernels, pictures: PictureCache) {
    self.kernels = kernels
    painter = BandPainter(kernels: kernels, pictures: pictures)
    self.pictures = pictures
  }
}
